//! Rules across the values of an array or the rows of a repeat: sorted, distinct, a permutation.

use std::cmp::Ordering::{Equal, Greater, Less};

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use super::super::Generalization;
use super::super::generalization::{Evidence, coin_tosses};
use super::super::tables::{ColumnId, Entry, TableId};
use super::limits::Span;
use super::{Detail, Draft, Phrase};

impl Draft<'_, '_> {
    /// The words after a range. A descent has no word, and is added to `conditions`.
    pub fn order(&mut self, column: ColumnId, name: &str, conditions: &mut Vec<String>) -> String {
        let values = self.tables.integers(column);
        let mut runs: Vec<&[i128]> = self.runs_of(column).into_iter().map(|run| &values[run]).collect();
        let steps = |order| {
            runs.iter().flat_map(|run| run.windows(2)).filter(|it| it[0].cmp(&it[1]) == order).count()
        };
        let [ascents, ties, descents] = [Less, Equal, Greater].map(steps);
        let is_distinct =
            ties == 0 && (ascents.min(descents) == 0 || runs.iter().all(|run| are_distinct(run)));
        if self.generalization == Generalization::Rounded {
            // `1 2 3 4 5` is what people type for any five numbers.
            runs.retain(|run| run.windows(2).any(|pair| (pair[1] - pair[0]).abs() != 1));
        }
        let telling_steps = runs.iter().map(|run| run.len() - 1).sum::<usize>().min(ascents + descents);
        let is_monotone =
            self.generalization.believes(coin_tosses(telling_steps.saturating_sub(self.typed_in_order())));
        let width = Span::of(values).width();
        let near_misses: Evidence = runs.iter().map(|run| pairs(run.len()) / self.room(run, width)).sum();
        let is_distinct =
            is_distinct && self.generalization.believes(near_misses / self.distinct_evidence_factor());
        let index = self.tables.tables[self.tables.table_of(column)].index.filter(|_| self.is_array(column));
        if let Some(index) = index.filter(|_| is_monotone && ascents == 0) {
            let i = self.mention(index);
            let order = if is_distinct { "<" } else { "<=" };
            conditions.push(format!("({i} == 1 or {name}[{i}] {order} {name}[{i}-1])"));
            return String::new();
        }
        let words = [(is_distinct, " distinct"), (is_monotone && descents == 0, " sorted")];
        words.into_iter().filter(|&(holds, _)| holds).map(|(_, word)| word).collect()
    }

    pub fn permutation(&self, column: ColumnId) -> Option<Phrase> {
        let values = self.tables.integers(column);
        let runs = self.runs_of(column);
        let first =
            Some(Span::of(values).low).filter(|first| matches!(first, 0 | 1) && !values.is_empty())?;
        let mut runs = runs.into_iter().map(|run| &values[run]);
        let is_shuffled = runs.clone().any(|run| !run.is_sorted());
        let evidence = runs.clone().map(|run| run.len() as f64 - 1.0).sum();
        let is_one = |run: &[i128]| Span::of(run).high < first + run.len() as i128 && are_distinct(run);
        let text = if first == 0 { "permutation from(0)" } else { "permutation" };
        (is_shuffled && self.generalization.believes(evidence) && runs.all(is_one))
            .then(|| Phrase::plain(text))
    }

    /// Whether strings are distinct by rule, where there could be `variety` different ones.
    pub fn are_distinct_strings(&self, column: ColumnId, strings: &[&str], variety: f64) -> bool {
        let runs = self.runs_of(column);
        let near_misses: Evidence = runs.iter().map(|run| pairs(run.len()) / variety).sum();
        self.generalization.believes(near_misses / self.distinct_evidence_factor())
            && runs.into_iter().all(|run| are_distinct(&strings[run]))
    }

    /// Whether whole rows are distinct, as points are. That is not stated where one field alone is distinct, or the
    /// rows are edges.
    pub fn has_distinct_rows(&self, table: TableId, block: &[Entry]) -> bool {
        let [Entry::Line(cells)] = block else { return false };
        let columns: Option<Vec<ColumnId>> = cells.iter().map(|cell| cell.single()).collect();
        let Some(columns @ [_, _, ..]) = columns.as_deref() else { return false };
        let values: Vec<&[i128]> = columns.iter().map(|&column| self.tables.integers(column)).collect();
        let runs = self.runs_of(columns[0]);
        let is_key = |values: &&[i128]| runs.iter().all(|run| are_distinct(&values[run.clone()]));
        if values.iter().any(|values| values.is_empty() || is_key(values))
            || columns.iter().any(|column| self.graphs.contains_key(column))
        {
            return false;
        }
        let variety =
            |run: &Range<usize>| values.iter().map(|it| Span::of(&it[run.clone()]).width()).product::<f64>();
        let near_misses: Evidence = runs.iter().map(|run| pairs(run.len()) / variety(run)).sum();
        let row = |row: usize| values.iter().map(|values| values[row]).collect::<Vec<i128>>();
        self.generalization.believes(near_misses / self.distinct_evidence_factor())
            && self.tables.runs(table).into_iter().all(|run| are_distinct(&run.map(row).collect::<Vec<_>>()))
    }

    /// A column's runs. There are none where a rule cannot be stated: outside a repeat, across cases, or in a `oneof`.
    fn runs_of(&self, column: ColumnId) -> Vec<Range<usize>> {
        let table = self.tables.table_of(column);
        let can_have_rules = self.detail == Detail::Full
            && self.tables.tables[table].size.is_some()
            && self.outside_the_case != Some(table)
            && !self.tables.is_header(column);
        if can_have_rules { self.tables.runs(table) } else { Vec::new() }
    }

    /// How many values a run could have drawn on.
    fn room(&self, run: &[i128], overall: f64) -> f64 {
        if run.len() > 2 { Span::of(run).width() } else { overall }
    }

    /// This many steps in one direction are put down to how people type samples.
    fn typed_in_order(&self) -> usize {
        if self.generalization == Generalization::Rounded { 6 } else { 0 }
    }

    /// People avoid repeating themselves in samples, so it takes this many times the evidence.
    fn distinct_evidence_factor(&self) -> f64 {
        if self.generalization == Generalization::Rounded { 5.0 } else { 1.0 }
    }
}

fn pairs(count: usize) -> f64 {
    (count * count.saturating_sub(1) / 2) as f64
}

fn are_distinct<T: Hash + Eq>(values: &[T]) -> bool {
    let mut seen = HashSet::with_capacity(values.len());
    values.iter().all(|value| seen.insert(value))
}
