//! Where a case's values come from: chance, a file, or another case.

use super::WalkError;
use crate::language::{Edge, Interval, Known, OneOf, Repeat, Value, Word};

pub trait Source {
    /// Whether asking again may give another value.
    const IS_RANDOM: bool = false;
    const ROOM: Room = if Self::IS_RANDOM { Room::BesideFillers } else { Room::Whole };
    /// Whether the values are known to obey every rule.
    const IS_LEGAL: bool = false;

    fn value(&mut self, value: &Value, range: Interval, at: At) -> Result<i128, WalkError>;

    /// Appends a word's letters, by their places in the alphabet.
    fn word(
        &mut self,
        word: &Word,
        length: Interval,
        at: At,
        letters: &mut Vec<i128>,
    ) -> Result<(), WalkError>;

    fn edge(&mut self, edge: &Edge, vertices: Interval, at: At) -> Result<[i128; 2], WalkError>;

    /// Chooses a branch, and takes its tags.
    fn branch(&mut self, one_of: &OneOf, at: At) -> Result<usize, WalkError>;

    /// Called before the first of a repeat's rows.
    fn begin(&mut self, _repeat: &Repeat, _rows: usize, _known: &Known) -> Result<(), WalkError> {
        Ok(())
    }

    fn end(&mut self, _repeat: &Repeat) {}

    fn literal(&mut self, _text: &str) -> Result<(), WalkError> {
        Ok(())
    }

    fn glue(&mut self) {}

    fn newline(&mut self) -> Result<(), WalkError> {
        Ok(())
    }
}

/// How much of each sum one case may take, where a file needs several.
pub enum Room {
    /// The case comes with others of its own.
    Whole,
    /// What fillers leave, if they make up the rest of the file.
    BesideFillers,
}

/// A point within a case.
#[derive(Clone, Copy)]
pub struct At<'a> {
    pub row: Row,
    pub known: &'a Known<'a>,
}

/// The place of an item in the innermost repeat.
#[derive(Debug, Clone, Copy)]
pub struct Row {
    /// A number that is different for each pass through a repeat.
    pub pass: usize,
    pub position: usize,
    pub count: usize,
    /// The product of the counts of all the repeats around it.
    pub breadth: usize,
    /// How often this row has been rejected.
    pub retries: usize,
}

impl Row {
    /// The row of an item outside all repeats.
    pub const OUTSIDE: Self = Self { pass: 0, position: 0, count: 1, breadth: 1, retries: 0 };

    pub fn is_in_a_repeat(self) -> bool {
        self.pass != Self::OUTSIDE.pass
    }

    pub fn is_retry(self) -> bool {
        self.retries > 0
    }
}
