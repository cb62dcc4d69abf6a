//! A file that is nothing but a list of independent cases.

use super::super::Generalization;
use super::super::formula::ITSELF;
use super::super::tables::{Cell, Entry, Role, Size, TableId};
use super::limits::{Span, spelled};
use super::{Detail, Draft, Phrase, nested};

/// Statements bound the sum of the sizes where the cases could otherwise hold more than this.
const MOST_UNSUMMED: i128 = 1_000_000;

impl Draft<'_, '_> {
    /// The `cases` line, if there should be one. To shrink one input there is no need to know that its cases are
    /// independent, so that is not risked.
    pub fn cases(&mut self, entries: &[Entry]) -> Option<Vec<Phrase>> {
        if self.generalization == Generalization::Seen || self.detail == Detail::StructureOnly {
            return None;
        }
        let (count, table, block, ending) = match entries {
            [Entry::Line(cells), Entry::Repeat(table, block)] if cells.len() == 1 => {
                (cells[0].single()?, *table, block, None)
            }
            [Entry::Let(count), Entry::Repeat(table, block)] => {
                (*count, *table, block, Some("eof".to_owned()))
            }
            [Entry::Let(count), Entry::Repeat(table, block), Entry::Terminator(text)] => {
                (*count, *table, block, Some(format!("\"{text}\"")))
            }
            _ => return None,
        };
        let size = self.tables.tables[table].size.and_then(Size::formula)?;
        if !size.is(ITSELF) || self.tables.uses(count) > 1 || !self.is_a_case(table, block) {
            return None;
        }
        self.outside_the_case = Some(table);
        let lines = self.block(block);
        let head = match ending {
            Some(ending) => Phrase::plain(format!("cases until {ending}")),
            None => {
                // Cases are independent, so one of them alone is as legal as several.
                let limits = self.limits(count);
                let limits = Span { low: limits.low.min(1), ..limits };
                let seen = Span::of(self.tables.integers(count));
                let text = format!("cases t: {}{}", limits.written(), self.sum_limit(table, limits.high));
                Phrase::guessed(text, format!("t {}", seen.shown()))
            }
        };
        Some(nested(head, lines))
    }

    /// Rows of one plain line may as well be the items of a single case, and as such they are always safe.
    fn is_a_case(&self, table: TableId, block: &[Entry]) -> bool {
        let has_array = |entry: &Entry| matches!(entry, Entry::Line(cells) if cells.iter().any(|cell| matches!(cell, Cell::Array(_))));
        let parts = block.iter().filter(|entry| !matches!(entry, Entry::Let(_))).count();
        let uses_index = self.tables.tables[table].index.is_some_and(|index| self.tables.uses(index) > 0);
        let has_own_size = (0..self.tables.columns.len())
            .any(|column| self.tables.table_of(column) == table && self.tables.uses(column) > 0);
        parts > 1 && !uses_index && (has_own_size || !block.iter().all(has_array))
    }

    fn sum_limit(&self, table: TableId, most_cases: i128) -> String {
        let is_size = |column: &&usize| {
            let own = &self.tables.columns[**column];
            own.table == table && own.role == Role::Written && self.tables.is_count(**column)
        };
        let limit = |&column: &usize| {
            let sums =
                self.tables.runs(table).into_iter().map(|run| self.tables.integers(column)[run].iter().sum());
            let most = self.highest[&column];
            let is_kept = sums.max().is_some_and(|sum: i128| sum <= most);
            let name = self.names.of(column).filter(|_| is_kept && most * most_cases > MOST_UNSUMMED)?;
            Some(format!(", sum({name}) <= {}", spelled(most)))
        };
        self.highest.keys().filter(is_size).filter_map(limit).collect()
    }
}
