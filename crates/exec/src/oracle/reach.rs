//! Learns how far a reference reaches, when the problem file does not say.
//!
//! There is a threshold for sizes and one for the magnitudes of values. One slow run only keeps far larger cases away,
//! on which a naive program may print anything. A second lowers the threshold, and quick runs near it raise it again.
//!
//! At first even a short run counts as slow, so that a search has its evidence before it spends time on reaching further.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use dissent_engine::space::TINY_SIZE;
use dissent_engine::work::locked;

use super::overflow::OverflowSigns;

/// A reference that is slow on a case this small is slow in the values, not in their number.
const SMALL_SIZE: usize = TINY_SIZE;
/// This many quick runs at least as large as a slow one show that its size was not the reason.
const QUICK_RUNS_TO_CLEAR: u32 = 3;
/// This many quick runs near a threshold raise it. Each time it is lowered, the number doubles.
const QUICK_RUNS_TO_ADVANCE: u32 = 8;

/// The reference is held to the first of these times until it has answered so many cases, and then to the second.
const SLOW_AT_FIRST: Duration = Duration::from_millis(10);
const OPENING_CASES: usize = 1_000;
pub const SLOW_LATER: Duration = Duration::from_millis(100);
/// Tries beyond the thresholds may waste one part in this many of the time, and this much at the start.
const SHARE_OF_TRIES: u32 = 5;
const FIRST_TIME_FOR_TRIES: Duration = Duration::from_millis(500);

/// How large a case is.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    pub size: usize,
    /// The number of bits in the case's largest value.
    pub magnitude: usize,
}

#[derive(Default)]
pub struct Reach {
    size: Mutex<Threshold>,
    magnitude: Mutex<Threshold>,
    quick_cases: AtomicUsize,
    first_try: OnceLock<Instant>,
    wasted_on_tries: Mutex<Duration>,
    pub overflow_signs: OverflowSigns,
}

impl Reach {
    pub fn covers(&self, case: Measure) -> bool {
        locked(&self.size).covers(case.size) && locked(&self.magnitude).covers(case.magnitude)
    }

    /// Whether a case is beyond reach only by its values. A reference that counts from `a` to `b` is still quick if both
    /// are huge, so such a case is worth a short try.
    pub fn is_worth_a_try(&self, case: Measure) -> bool {
        case.size <= SMALL_SIZE && !locked(&self.magnitude).covers(case.magnitude)
    }

    pub fn has_time_for_a_try(&self) -> bool {
        let since_the_first = self.first_try.get_or_init(Instant::now).elapsed();
        *locked(&self.wasted_on_tries) < FIRST_TIME_FOR_TRIES + since_the_first / SHARE_OF_TRIES
    }

    pub fn note_a_failed_try(&self, took: Duration) {
        *locked(&self.wasted_on_tries) += took;
    }

    /// About the largest value that the reference is still asked about, if larger ones have been too slow for it.
    pub fn largest_value(&self) -> Option<f64> {
        let magnitude = locked(&self.magnitude);
        let bits = magnitude.most.or(magnitude.slow_once)?.min(magnitude.largest_quick);
        Some(2f64.powi(bits as i32))
    }

    /// Whether the reference has been too slow for something.
    pub fn has_an_end(&self) -> bool {
        !self.covers(Measure { size: usize::MAX, magnitude: usize::MAX })
    }

    /// Whether the reference has been quick on something as large.
    pub fn was_quick_at(&self, case: Measure) -> bool {
        case.size <= locked(&self.size).largest_quick
            && case.magnitude <= locked(&self.magnitude).largest_quick
    }

    /// The time from which a run on a case of a common size is slow.
    pub fn slow_time(&self) -> Duration {
        if self.quick_cases.load(Relaxed) < OPENING_CASES { SLOW_AT_FIRST } else { SLOW_LATER }
    }

    /// Notes a quick run on some cases, by the largest of them.
    pub fn note_quick(&self, largest: Measure, cases: usize) {
        let before = self.quick_cases.fetch_add(cases, Relaxed);
        let ends_the_opening = before < OPENING_CASES && before + cases >= OPENING_CASES;
        for (threshold, amount) in [(&self.size, largest.size), (&self.magnitude, largest.magnitude)] {
            let mut threshold = locked(threshold);
            threshold.note_quick(amount);
            if ends_the_opening {
                threshold.times_lowered = 0;
            }
        }
    }

    pub fn note_slow(&self, case: Measure) {
        if case.size <= SMALL_SIZE {
            locked(&self.magnitude).note_slow(case.magnitude);
        } else {
            locked(&self.size).note_slow(case.size);
        }
    }
}

#[derive(Default)]
struct Threshold {
    most: Option<usize>,
    largest_quick: usize,
    /// A slow run that no second one has confirmed yet.
    slow_once: Option<usize>,
    quick_beyond_slow: u32,
    quick_near_threshold: u32,
    times_lowered: u32,
}

impl Threshold {
    fn covers(&self, amount: usize) -> bool {
        let is_near_slow = self.slow_once.is_none_or(|slow_once| amount <= a_little_above(slow_once));
        is_near_slow && self.most.is_none_or(|most| amount <= most)
    }

    fn note_slow(&mut self, amount: usize) {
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

    fn note_quick(&mut self, amount: usize) {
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
            self.most = Some(a_little_above(most));
            self.quick_near_threshold = 0;
        }
    }
}

fn a_little_above(amount: usize) -> usize {
    amount + amount / 4 + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_run_draws_no_line_and_is_forgotten() {
        let mut threshold = Threshold::default();
        threshold.note_slow(10);
        assert_eq!([12, 20].map(|amount| threshold.covers(amount)), [true, false]);
        (0..QUICK_RUNS_TO_CLEAR).for_each(|_| threshold.note_quick(12));
        assert!(threshold.covers(1000));
        threshold.note_slow(10);
        assert_eq!(threshold.most, None);
    }

    #[test]
    fn a_line_is_drawn_nearer_where_the_quick_runs_end_far_below() {
        let mut threshold = Threshold::default();
        threshold.note_quick(100);
        (0..2).for_each(|_| threshold.note_slow(10_000));
        assert_eq!(threshold.most, Some(1_000));
    }

    #[test]
    fn a_reference_gets_more_time_once_it_has_answered_enough_cases() {
        let reach = Reach::default();
        reach.note_quick(Measure::default(), OPENING_CASES - 1);
        assert_eq!(reach.slow_time(), SLOW_AT_FIRST);
        reach.note_quick(Measure::default(), 1);
        assert_eq!(reach.slow_time(), SLOW_LATER);
    }

    #[test]
    fn the_largest_value_is_the_thresholds_and_not_that_of_one_quick_run() {
        let reach = Reach::default();
        reach.note_quick(Measure { size: 1, magnitude: 56 }, 1);
        assert_eq!(reach.largest_value(), None);
        (0..2).for_each(|_| reach.note_slow(Measure { size: 1, magnitude: 40 }));
        assert_eq!(reach.largest_value(), Some(2f64.powi(30)));
    }

    #[test]
    fn two_slow_runs_draw_a_line_that_quick_ones_push_out_again() {
        let mut threshold = Threshold::default();
        threshold.note_slow(20);
        threshold.note_slow(16);
        assert_eq!(threshold.most, Some(15));
        (0..2 * QUICK_RUNS_TO_ADVANCE).for_each(|_| threshold.note_quick(2));
        assert_eq!(threshold.most, Some(15));
        (0..2 * QUICK_RUNS_TO_ADVANCE).for_each(|_| threshold.note_quick(12));
        assert_eq!(threshold.most, Some(19));
    }
}
