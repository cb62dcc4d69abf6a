//! Moves integers together that constrain each other. One at a time, `a` can fall only to just above `b`, and then `b`
//! a little, for as many rounds as they are large.
//!
//! A problem's moves lend the shrinker one field at a time. So they are run once more for each joint move, and in that
//! run nothing is tried: each integer that takes part only moves in a copy of the best case.

use super::{Shrinker, TRY_ALL_WITHIN};

/// An integer is slow if a round moves it by less than one part in this many of its distance from the target.
const CREEPING: u128 = 8;

/// An integer that is still far from its target.
#[derive(Clone, Copy)]
pub struct Straggler {
    value: i128,
    target: i128,
    /// How far it moved in the last round.
    step: u128,
}

pub struct Leap<C> {
    candidate: C,
    stragglers: Vec<Straggler>,
    steps: u128,
}

impl Straggler {
    pub fn new(before: i128, value: i128, target: i128) -> Option<Self> {
        let (step, way) = (before.abs_diff(value), value.abs_diff(target));
        (way > TRY_ALL_WITHIN && step < way / CREEPING).then_some(Self { value, target, step })
    }

    fn steps_left(&self) -> u128 {
        self.value.abs_diff(self.target) / self.step
    }
}

impl<C> Leap<C> {
    /// Where an integer moves to, and in which case, if it takes part.
    pub fn landing(&mut self, value: i128, target: i128) -> Option<(&mut C, i128)> {
        let straggler = self
            .stragglers
            .iter()
            .find(|straggler| (straggler.value, straggler.target) == (value, target))?;
        let distance = (straggler.step * self.steps) as i128;
        Some((&mut self.candidate, if value > target { value - distance } else { value + distance }))
    }
}

impl<C: Clone> Shrinker<'_, C> {
    /// Runs one round of `moves`, and then the longest joint move that still fails.
    #[doc(hidden)]
    pub fn with_leaps(&mut self, moves: impl Fn(&mut Self)) {
        let before = self.weight.clone();
        self.stragglers.clear();
        moves(self);
        let mut stragglers = std::mem::take(&mut self.stragglers);
        // Integers that must change together gain nothing at all, and show only once all else has stalled.
        if self.weight == before {
            stragglers.iter_mut().for_each(|straggler| straggler.step = 1);
        }
        stragglers.retain(|straggler| straggler.step > 0);
        let Some(most) = stragglers.iter().map(Straggler::steps_left).min().filter(|_| stragglers.len() > 1)
        else {
            return;
        };
        let start = self.best.clone();
        let lands = |shrinker: &mut Self, steps| shrinker.leap(&start, &stragglers, steps, &moves);
        if lands(self, most) || !lands(self, 1) {
            return;
        }
        let (mut kept, mut refused) = (1, most);
        while refused - kept > 1 {
            let middle = kept.midpoint(refused);
            if lands(self, middle) { kept = middle } else { refused = middle }
        }
    }

    fn leap(&mut self, start: &C, stragglers: &[Straggler], steps: u128, moves: impl Fn(&mut Self)) -> bool {
        let best = std::mem::replace(&mut self.best, start.clone());
        self.leap = Some(Leap { candidate: start.clone(), stragglers: stragglers.into(), steps });
        moves(self);
        self.best = best;
        let landed = self.leap.take().map(|leap| leap.candidate);
        self.offer(|_| landed)
    }
}
