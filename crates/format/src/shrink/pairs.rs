//! The pass for values that are bound to each other, so that neither can change alone.

use dissent_engine::space::Shrinker;

use super::{Passes, Slot};
use crate::Case;
use crate::language::Sort;

/// Trying pairs is cheap only in a small case, and only for this many values.
const MOST_TO_PAIR: usize = 24;
const MOST_PAIRS: usize = 72;

impl Passes<'_> {
    pub(super) fn edit_pairs(&self, shrinker: &mut Shrinker<Case>) {
        if shrinker.best().value_count() > MOST_TO_PAIR {
            return;
        }
        let slots = self.slots(shrinker.best(), &[Sort::Number]);
        let pairs =
            slots.iter().enumerate().flat_map(|(at, &a)| slots[at + 1..].iter().map(move |&b| (a, b)));
        for (a, b) in pairs.take(MOST_PAIRS) {
            self.edit_pair(shrinker, a, b);
        }
    }

    /// Moves value from one slot to the other, or swaps them, or lowers both.
    fn edit_pair(&self, shrinker: &mut Shrinker<Case>, a: Slot, b: Slot) {
        self.divide_exactly(shrinker, &[a, b]);
        let (Some(x), Some(y)) = (a.value_in(shrinker.best()), b.value_in(shrinker.best())) else { return };
        let attempt = |shrinker: &mut Shrinker<Case>, x: i128, y: i128| {
            self.edit(shrinker, |columns| {
                a.set(columns, x);
                b.set(columns, y);
            })
        };
        let moved = self.description.variables[b.id].range.nearest(y + x - self.target(a.id)) - y;
        if attempt(shrinker, x - moved, y + moved) || (a.id == b.id && attempt(shrinker, y, x)) {
            return;
        }
        // One step shows whether a move is possible at all, and spares most bisections.
        if attempt(shrinker, x - x.signum(), y - y.signum()) {
            self.lower(shrinker, &[a, b]);
        } else if moved.abs() > 1 && attempt(shrinker, x - moved.signum(), y + moved.signum()) {
            shrinker.descend(x - moved.signum(), x - moved, |shrinker, less| {
                attempt(shrinker, less, y + x - less)
            });
        }
    }
}
