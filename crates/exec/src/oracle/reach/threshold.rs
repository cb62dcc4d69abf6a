//! The largest amount of one thing, such as a case's size, that a reference is asked about.
//!
//! One slow run only keeps far larger cases away, on which a naive program may print anything. A second lowers the
//! threshold, and quick runs near it raise it again.

/// This many quick runs at least as large as a slow one show that its size was not the reason.
const QUICK_RUNS_TO_CLEAR: u32 = 3;
/// This many quick runs near a threshold raise it. Each time it is lowered, the number doubles.
const QUICK_RUNS_TO_ADVANCE: u32 = 8;

/// A step up adds the amount divided by `STEP_DIVISOR`.
#[derive(Default)]
pub struct Threshold<const STEP_DIVISOR: usize> {
    most: Option<usize>,
    pub largest_quick: usize,
    /// A slow run that no second one has confirmed yet.
    slow_once: Option<usize>,
    quick_beyond_slow: u32,
    quick_near_threshold: u32,
    times_lowered: u32,
}

impl<const STEP_DIVISOR: usize> Threshold<STEP_DIVISOR> {
    /// About the largest amount that is still covered, if larger ones have been slow.
    pub fn end(&self) -> Option<usize> {
        Some(self.most.or(self.slow_once)?.min(self.largest_quick))
    }

    /// Lets the threshold rise as quickly as if it had never been lowered.
    pub fn forget_lowerings(&mut self) {
        self.times_lowered = 0;
    }

    pub fn forget_slow_runs(&mut self) {
        *self = Self { largest_quick: self.largest_quick, ..Self::default() };
    }

    pub fn covers(&self, amount: usize) -> bool {
        let is_near_slow = self.slow_once.is_none_or(|slow_once| amount <= Self::a_step_above(slow_once));
        is_near_slow && self.most.is_none_or(|most| amount <= most)
    }

    pub fn note_slow(&mut self, amount: usize) {
        // Another thread has lowered the threshold since this run began.
        if self.most.is_some_and(|most| amount > most) {
            return;
        }
        self.quick_beyond_slow = 0;
        let Some(earlier) = self.slow_once.replace(amount) else { return };
        let larger = earlier.max(amount);
        // Where the quick runs end far below, the threshold is more likely halfway there, on a scale of ratios.
        let halfway =
            Some(self.largest_quick).filter(|&quick| quick > 0).map(|it| it.saturating_mul(larger).isqrt());
        self.most = Some((larger - larger.div_ceil(4)).min(halfway.unwrap_or(usize::MAX)));
        self.slow_once = Some(earlier.min(amount)).filter(|&smaller| self.covers(smaller));
        self.quick_near_threshold = 0;
        self.times_lowered += 1;
    }

    pub fn note_quick(&mut self, amount: usize) {
        self.largest_quick = self.largest_quick.max(amount);
        if self.slow_once.is_some_and(|slow_once| amount >= slow_once) {
            self.quick_beyond_slow += 1;
            if self.quick_beyond_slow == QUICK_RUNS_TO_CLEAR {
                self.slow_once = None;
            }
        }
        let Some(most) = self.most.filter(|&most| 2 * amount >= most) else { return };
        self.quick_near_threshold += 1;
        if self.quick_near_threshold >= QUICK_RUNS_TO_ADVANCE << self.times_lowered.min(16) {
            self.most = Some(Self::a_step_above(most));
            self.quick_near_threshold = 0;
        }
    }

    fn a_step_above(amount: usize) -> usize {
        amount + amount / STEP_DIVISOR + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_run_draws_no_line_and_is_forgotten() {
        let mut threshold = Threshold::<4>::default();
        threshold.note_slow(10);
        assert_eq!([12, 20].map(|amount| threshold.covers(amount)), [true, false]);
        (0..QUICK_RUNS_TO_CLEAR).for_each(|_| threshold.note_quick(12));
        assert!(threshold.covers(1000));
        threshold.note_slow(10);
        assert_eq!(threshold.most, None);
    }

    #[test]
    fn a_line_is_drawn_nearer_where_the_quick_runs_end_far_below() {
        let mut threshold = Threshold::<4>::default();
        threshold.note_quick(100);
        (0..2).for_each(|_| threshold.note_slow(10_000));
        assert_eq!(threshold.most, Some(1_000));
    }

    #[test]
    fn two_slow_runs_draw_a_line_that_quick_ones_push_out_again() {
        let mut threshold = Threshold::<4>::default();
        threshold.note_slow(20);
        threshold.note_slow(16);
        assert_eq!(threshold.most, Some(15));
        (0..2 * QUICK_RUNS_TO_ADVANCE).for_each(|_| threshold.note_quick(2));
        assert_eq!(threshold.most, Some(15));
        (0..2 * QUICK_RUNS_TO_ADVANCE).for_each(|_| threshold.note_quick(12));
        assert_eq!(threshold.most, Some(19));
    }
}
