//! Where a case's values come from: chance, a file, or another case.

use super::Misfit;
use crate::space::described::language::{Edge, Interval, OneOf, Value, Word};

pub trait Source {
    /// Whether asking again may give another value.
    const IS_RANDOM: bool = false;
    /// Whether a file of the fewest cases has to fit even if it is this one case over again.
    const MAY_FILL_A_FILE: bool = Self::IS_RANDOM;
    /// Whether the values are known to obey the rules across rows.
    const IS_LEGAL: bool = false;

    fn value(&mut self, value: &Value, range: Interval, row: Row) -> Result<i128, Misfit>;

    /// Appends its letters, by their places in the alphabet.
    fn word(
        &mut self,
        word: &Word,
        length: Interval,
        row: Row,
        letters: &mut Vec<i128>,
    ) -> Result<(), Misfit>;

    fn edge(&mut self, edge: &Edge, vertices: Interval, row: Row) -> Result<[i128; 2], Misfit>;

    /// Chooses a branch, and takes its tags.
    fn branch(&mut self, one_of: &OneOf, row: Row) -> Result<usize, Misfit>;

    fn literal(&mut self, _text: &str) -> Result<(), Misfit> {
        Ok(())
    }

    fn newline(&mut self) {}
}

/// The place of an item in the innermost repeat.
#[derive(Debug, Clone, Copy)]
pub struct Row {
    /// Different for each pass through a repeat.
    pub pass: usize,
    pub position: usize,
    pub count: usize,
    /// The product of the counts of all the repeats around it.
    pub breadth: usize,
    pub is_retry: bool,
}

impl Row {
    /// That of an item outside all repeats.
    pub const OUTSIDE: Self = Self { pass: 0, position: 0, count: 1, breadth: 1, is_retry: false };

    pub fn is_in_a_repeat(self) -> bool {
        self.pass != Self::OUTSIDE.pass
    }
}
