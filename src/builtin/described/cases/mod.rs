//! The cases of a description: generated, read, written and shrunk by one walk over it.

mod generate_v1;
mod read;
mod rules;
mod shrink;
mod stored;
mod walk;

pub use generate_v1::{generate, witness};
pub use read::read;
pub use shrink::{moves, weight};
pub use stored::{is_unambiguous, write};

use super::language::{Description, Sort};

/// One case: for each variable, its values in order of appearance.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Record {
    columns: Vec<Vec<i128>>,
    /// What it adds to each of the file's sums.
    pub loads: Vec<i128>,
}

impl Record {
    /// The largest count or length.
    pub fn size(&self, description: &Description) -> usize {
        description.all(Sort::Count).flat_map(|id| &self.columns[id]).fold(1, |most, &count| count.max(most))
            as usize
    }

    pub fn value_count(&self) -> usize {
        self.columns.iter().map(Vec::len).sum()
    }

    /// The number of bits in its largest value.
    pub fn magnitude(&self) -> u32 {
        self.columns
            .iter()
            .flatten()
            .fold(0, |bits, value| bits | value.unsigned_abs())
            .checked_ilog2()
            .unwrap_or(0)
            + 1
    }

    /// Whether it is within what the reference is said to handle.
    pub fn is_small(&self, description: &Description) -> bool {
        let limits = description.variables.iter().map(|variable| variable.small);
        limits
            .zip(&self.columns)
            .all(|(small, column)| small.is_none_or(|most| column.iter().all(|value| value.abs() <= most)))
    }
}
