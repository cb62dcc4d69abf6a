//! Deletes elements: lowers a count, drops the rows that it no longer covers, and renumbers whatever
//! points past them. The result may be illegal; a repair comes next.

mod cutter;
mod vertices;

use self::cutter::Cutter;
use super::Slot;
use crate::Case;
use crate::language::Description;

pub struct Cut<'a> {
    pub(super) count: Slot,
    /// The elements to delete, counted from 0 and in order.
    pub gone: &'a [usize],
    /// As many elements for a use of the count within another: the columns, where `gone` are the rows.
    pub inner: &'a [usize],
    pub deletion: Deletion,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Deletion {
    /// Values stay as they are, and a deleted vertex takes its edges with it.
    Plain,
    /// Pointers follow their elements, and a deleted vertex merges into a neighbour.
    Renumbering,
    /// Like `Renumbering`, and a deleted row adds its numbers and its lists to the row before it.
    Merging,
}

impl Cut<'_> {
    /// The columns that are left.
    pub fn applied_to(&self, description: &Description, case: &Case) -> Vec<Vec<i128>> {
        // The number of edges is read before the edges are, so it takes a first run to learn it.
        let (columns, dependent_cuts) = Cutter::new(description, case, self, Vec::new()).run();
        if dependent_cuts.is_empty() {
            return columns;
        }
        let (columns, _) = Cutter::new(description, case, self, dependent_cuts).run();
        columns
    }

    fn renumbers(&self) -> bool {
        self.deletion != Deletion::Plain
    }

    /// Elements are numbered from `first`. A pointer to a deleted one moves to the next that stays.
    fn renumbered(&self, pointer: i128, first: i128) -> i128 {
        pointer - self.gone.partition_point(|&element| (element as i128) < pointer - first) as i128
    }
}
