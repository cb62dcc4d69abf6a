//! Deletes elements: lowers a count, drops the rows that it no longer covers, and renumbers whatever
//! points past them. The result may be illegal; a repair comes next.

mod cutter;
mod vertices;

use std::ops::Range;

use self::cutter::Cutter;
use super::Slot;
use crate::space::described::Case;
use crate::space::described::language::Description;

pub struct Cut {
    pub(super) count: Slot,
    /// The elements to delete, counted from 0.
    pub span: Range<usize>,
    /// The same for a use of the count within another: the columns, where `span` is the rows.
    pub inner: Range<usize>,
    /// Whether pointers follow their elements and a deleted vertex merges into a neighbour. If not,
    /// values stay as they are and a deleted vertex takes its edges with it.
    pub renumbers: bool,
}

impl Cut {
    /// The columns that are left.
    pub fn applied_to(&self, description: &Description, case: &Case) -> Vec<Vec<i128>> {
        // The number of edges is read before the edges are, so it takes a first run to learn it.
        let (columns, knocks) = Cutter::new(description, case, self, Vec::new()).run();
        if knocks.is_empty() {
            return columns;
        }
        let (columns, _) = Cutter::new(description, case, self, knocks).run();
        columns
    }

    /// Elements are numbered from `first`. A pointer to a deleted one moves to the next that stays.
    fn renumbered(&self, pointer: i128, first: i128) -> i128 {
        let past_start = pointer - first - self.span.start as i128;
        let deleted_before = past_start.clamp(0, self.span.len() as i128);
        pointer - deleted_before
    }
}
