//! Moves integers together that constrain each other. One at a time, `a` can fall only to just above `b`, and then `b`
//! a little, for as many rounds as they are large.
//!
//! A problem's moves lend the shrinker one field at a time. So they are run once more for each joint move, and in that
//! run nothing is tried: each integer that takes part only moves in a copy of the best case.

use super::{Shrinker, TRY_ALL_WITHIN};
use crate::space::bisect;

/// An integer is slow if a round moves it by less than one part in this many of its distance from the target.
const SLOW_PROGRESS: u128 = 8;

/// An integer that is still far from its target.
#[derive(Clone, Copy)]
pub struct SlowInteger {
    value: i128,
    target: i128,
    /// How far it moved in the last round.
    step: u128,
}

pub struct JointMove<C> {
    candidate: C,
    slow_integers: Vec<SlowInteger>,
    steps: u128,
}

impl SlowInteger {
    pub fn new(before: i128, value: i128, target: i128) -> Option<Self> {
        let step = before.abs_diff(value);
        let way = value.abs_diff(target);
        (way > TRY_ALL_WITHIN && step < way / SLOW_PROGRESS).then_some(Self { value, target, step })
    }

    fn steps_left(&self) -> u128 {
        self.value.abs_diff(self.target) / self.step
    }
}

impl<C> JointMove<C> {
    /// Where an integer moves to, and in which case, if it takes part.
    pub fn destination(&mut self, value: i128, target: i128) -> Option<(&mut C, i128)> {
        let slow_integer = self
            .slow_integers
            .iter()
            .find(|slow_integer| (slow_integer.value, slow_integer.target) == (value, target))?;
        let distance = (slow_integer.step * self.steps) as i128;
        Some((&mut self.candidate, if value > target { value - distance } else { value + distance }))
    }
}

impl<C: Clone> Shrinker<'_, C> {
    /// Runs one round of `moves`, and then the longest joint move that still fails.
    #[doc(hidden)]
    pub fn with_joint_moves(&mut self, moves: impl Fn(&mut Self)) {
        let before = self.weight.clone();
        self.slow_integers.clear();
        moves(self);
        let mut slow_integers = std::mem::take(&mut self.slow_integers);
        // Integers that must change together gain nothing at all, and show only once all else has stalled.
        if self.weight == before {
            slow_integers.iter_mut().for_each(|slow_integer| slow_integer.step = 1);
        }
        slow_integers.retain(|slow_integer| slow_integer.step > 0);
        let Some(most) =
            slow_integers.iter().map(SlowInteger::steps_left).min().filter(|_| slow_integers.len() > 1)
        else {
            return;
        };
        let start = self.best.clone();
        let lands = |shrinker: &mut Self, steps| shrinker.joint_move(&start, &slow_integers, steps, &moves);
        if lands(self, most) || !lands(self, 1) {
            return;
        }
        bisect(1, i128::try_from(most).unwrap_or(i128::MAX), |steps| lands(self, steps as u128));
    }

    fn joint_move(
        &mut self,
        start: &C,
        slow_integers: &[SlowInteger],
        steps: u128,
        moves: impl Fn(&mut Self),
    ) -> bool {
        let best = std::mem::replace(&mut self.best, start.clone());
        self.joint_move =
            Some(JointMove { candidate: start.clone(), slow_integers: slow_integers.into(), steps });
        moves(self);
        self.best = best;
        let landed = self.joint_move.take().map(|joint_move| joint_move.candidate);
        self.offer(|_| landed)
    }
}
