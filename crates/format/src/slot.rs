//! Where one value of a case is kept.

use super::language::Id;
use crate::Case;

#[derive(Clone, Copy)]
pub struct Slot {
    pub id: Id,
    pub at: usize,
}

impl Slot {
    /// The value at this slot, unless shrinking has taken it away.
    pub fn value_in(self, case: &Case) -> Option<i128> {
        case.columns()[self.id].get(self.at).copied()
    }

    pub fn set(self, columns: &mut [Vec<i128>], value: i128) {
        if let Some(slot) = columns[self.id].get_mut(self.at) {
            *slot = value;
        }
    }
}
