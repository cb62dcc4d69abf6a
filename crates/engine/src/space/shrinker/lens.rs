//! Shrinking a case by the moves of another form of it.

use super::{Shrinker, Weight};

impl<C: Clone> Shrinker<'_, C> {
    /// Shrinks through another form. `seen` is the best case in the other form, and `back` leads from there to this
    /// one.
    ///
    /// The other form's weight is the finer, so a step is kept even where this one's stays the same.
    #[doc(hidden)]
    pub fn through<D: Clone>(
        &mut self,
        seen: D,
        weigh: &dyn Fn(&D) -> Weight,
        back: impl Fn(&D) -> C,
        moves: impl Fn(&mut Shrinker<D>),
    ) {
        let weight_before = self.weight.clone();
        let is_spent = self.is_spent;
        let fails = &mut |other: &D| {
            let candidate = back(other);
            let weight = (self.weigh)(&candidate);
            let is_kept = weight <= weight_before && (self.fails)(&candidate);
            if is_kept {
                self.best = candidate;
                self.weight = weight;
            }
            is_kept
        };
        Shrinker::run(seen, weigh, fails, is_spent, moves);
    }
}
