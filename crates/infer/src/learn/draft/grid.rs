//! Rows that are strings of one length.

use super::super::Generalization;
use super::super::tables::{Cell, Entry, TableId, Values};
use super::alphabet::Alphabet;
use super::names::NameKind;
use super::{Detail, Draft, Phrase};

impl Draft<'_, '_> {
    pub fn grid(&mut self, table: TableId, block: &[Entry]) -> Option<Phrase> {
        let [Entry::Line(cells)] = block else { return None };
        let [Cell::Single(column)] = cells[..] else { return None };
        let Values::Tokens(rows, Some(width)) = &self.tables.columns[column].values else { return None };
        if self.detail == Detail::StructureOnly
            || width.terms.iter().any(|&term| self.tables.table_of(term) == table)
        {
            return None;
        }
        let grids: Vec<&[&str]> = self.tables.runs(table).into_iter().map(|run| &rows[run]).collect();
        let seen = Alphabet::of(rows, Generalization::Seen);
        let comes_once = |letter: char| {
            grids.iter().all(|grid| grid.iter().flat_map(|row| row.matches(letter)).take(2).count() == 1)
        };
        // In one or two grids of letters, some letter is bound to come just once.
        let could_be_marks = grids.len() > 2 || seen.letters.iter().any(|letter| !letter.is_alphanumeric());
        let mut marks =
            Alphabet { letters: seen.letters.iter().copied().filter(|&it| comes_once(it)).collect() };
        if !could_be_marks || marks.letters.len() == seen.letters.len() {
            marks.letters.clear();
        }
        let mut alphabet = Alphabet::of(rows, self.generalization);
        alphabet.letters.retain(|letter| !marks.letters.contains(letter));
        let once =
            if marks.letters.is_empty() { String::new() } else { format!(" once({})", marks.written()) };
        let height = self.size(table);
        let width = self.written(width);
        let name = self.names.give(column, NameKind::Grid);
        Some(Phrase::plain(format!("{name}: grid({height}, {width}, {}){once}", alphabet.written())))
    }
}
