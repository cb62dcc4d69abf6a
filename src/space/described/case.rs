//! One case of a description.

use super::language::{Description, Sort};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Case {
    /// For each variable, its values in order of appearance.
    pub(super) columns: Vec<Vec<i128>>,
    /// What it adds to each of the file's sums.
    pub(super) loads: Vec<i128>,
}

impl Case {
    /// The values of all its counts and lengths.
    pub(super) fn counts(&self, description: &Description) -> impl Iterator<Item = i128> {
        description.all(Sort::Count).flat_map(|id| self.columns[id].iter().copied())
    }

    /// The largest count or length, and at least 1.
    pub(super) fn size(&self, description: &Description) -> usize {
        self.counts(description).fold(1, i128::max) as usize
    }

    pub(super) fn value_count(&self) -> usize {
        self.columns.iter().map(Vec::len).sum()
    }

    /// The number of bits in its largest value, and at least 1.
    pub(super) fn magnitude(&self) -> u32 {
        let largest = self.columns.iter().flatten().map(|value| value.unsigned_abs()).fold(1, u128::max);
        largest.ilog2() + 1
    }

    /// Whether it is within what the reference is said to handle.
    pub(super) fn is_small(&self, description: &Description) -> bool {
        description.variables.iter().zip(&self.columns).all(|(variable, column)| match variable.small {
            Some(most) => column.iter().all(|value| value.abs() <= most),
            None => true,
        })
    }
}
