//! Learns how far a reference reaches, when the problem file does not say.
//!
//! There is a threshold for sizes, and one for the magnitude of each variable.
//!
//! At first even a short run counts as slow, so that a search has its evidence before it spends time on reaching further.

mod threshold;
mod values;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dissent_engine::space::TINY_SIZE;
use dissent_engine::work::locked;

use self::threshold::Threshold;
use self::values::ValueThresholds;
use super::overflow::OverflowSigns;

/// A reference that is slow on a case this small is slow in the values, not in their number.
pub const SMALL_SIZE: usize = TINY_SIZE;
const SIZE_STEP_DIVISOR: usize = 4;

/// The reference is held to the first of these times until it has answered so many cases, and then to the second.
const SLOW_AT_FIRST: Duration = Duration::from_millis(10);
const OPENING_CASES: usize = 1_000;
pub const SLOW_LATER: Duration = Duration::from_millis(100);
/// Each kind of try beyond the thresholds may waste one part in this many of the time, and this much at the start.
const SHARE_OF_TRIES: u32 = 5;
const FIRST_TIME_FOR_TRIES: Duration = Duration::from_millis(500);

/// A longer pause between two cases that are worth a try has gone to something else, such as the limit files.
const LONGEST_PAUSE: Duration = Duration::from_millis(300);

/// How large a case is.
#[derive(Default)]
pub struct Measure {
    pub size: usize,
    /// The number of bits in the largest value of each variable.
    pub magnitudes: Vec<usize>,
}

impl Measure {
    pub fn magnitude(&self) -> usize {
        self.magnitudes.iter().copied().max().unwrap_or(0)
    }

    /// The larger of the two in each respect.
    pub fn joined(mut self, other: Self) -> Self {
        self.magnitudes.resize(self.magnitudes.len().max(other.magnitudes.len()), 0);
        self.magnitudes.iter_mut().zip(other.magnitudes).for_each(|(own, other)| *own = other.max(*own));
        Self { size: self.size.max(other.size), ..self }
    }
}

#[derive(Default)]
pub struct Reach {
    size: Mutex<Threshold<SIZE_STEP_DIVISOR>>,
    values: Mutex<ValueThresholds>,
    quick_cases: AtomicUsize,
    tries: [Mutex<TimeForTries>; 2],
    pub overflow_signs: OverflowSigns,
}

/// Why the reference is asked about a case beyond its reach.
#[derive(Clone, Copy, PartialEq)]
pub enum TryKind {
    /// Only the case's values are large, and the reference may be quick on them all the same.
    Short,
    /// A solver has taken long on the case, and that time would be lost if nothing judged it.
    AfterASlowRun,
}

#[derive(Default)]
struct TimeForTries {
    searched: Duration,
    last_asked: Option<Instant>,
    wasted: Duration,
}

impl Reach {
    pub fn covers_size(&self, size: usize) -> bool {
        locked(&self.size).covers(size)
    }

    pub fn covers(&self, case: &Measure) -> bool {
        self.covers_size(case.size) && locked(&self.values).covers(&case.magnitudes)
    }

    /// Whether a case of a small size is beyond reach by its values. A reference that counts from `a` to `b` is still quick if both
    /// are huge, so such a case is worth a short try.
    pub fn is_worth_a_try(&self, case: &Measure) -> bool {
        !locked(&self.values).covers(&case.magnitudes)
    }

    pub fn has_time_for_a_try(&self, kind: TryKind) -> bool {
        let tries = &mut *locked(&self.tries[kind as usize]);
        let previous = tries.last_asked.replace(Instant::now());
        tries.searched += previous.map_or(Duration::ZERO, |previous| previous.elapsed().min(LONGEST_PAUSE));
        tries.wasted < FIRST_TIME_FOR_TRIES + tries.searched / SHARE_OF_TRIES
    }

    pub fn note_a_failed_try(&self, kind: TryKind, took: Duration) {
        locked(&self.tries[kind as usize]).wasted += took;
    }

    /// About the largest value that the reference is still asked about, if larger ones have been too slow for it.
    pub fn largest_value(&self) -> Option<f64> {
        locked(&self.values).end().map(|bits| 2f64.powi(bits as i32))
    }

    /// Whether the reference has been too slow for something.
    pub fn has_an_end(&self) -> bool {
        locked(&self.size).end().is_some() || locked(&self.values).end().is_some()
    }

    /// Whether the reference has been quick on something as large. The variables are taken together, since a position in a
    /// limit file is often one bit above any that was drawn.
    pub fn was_quick_at(&self, case: &Measure) -> bool {
        case.size <= locked(&self.size).largest_quick
            && case.magnitude() <= locked(&self.values).largest_quick()
    }

    /// The time from which a run on a case of a common size is slow.
    pub fn slow_time(&self) -> Duration {
        if self.quick_cases.load(Relaxed) < OPENING_CASES { SLOW_AT_FIRST } else { SLOW_LATER }
    }

    /// Notes a quick run on some cases, by the largest of them.
    pub fn note_quick(&self, largest: &Measure, cases: usize) {
        let before = self.quick_cases.fetch_add(cases, Relaxed);
        locked(&self.size).note_quick(largest.size);
        locked(&self.values).note_quick(&largest.magnitudes);
        if before < OPENING_CASES && before + cases >= OPENING_CASES {
            locked(&self.size).forget_lowerings();
            locked(&self.values).forget_lowerings();
        }
    }

    /// A size that has been quick before is not the reason if some value has never been so large.
    pub fn note_slow(&self, case: &Measure) {
        let was_size_quick = case.size <= locked(&self.size).largest_quick;
        if case.size <= SMALL_SIZE
            || (was_size_quick && locked(&self.values).has_a_value_never_quick(&case.magnitudes))
        {
            locked(&self.values).note_slow(&case.magnitudes);
        } else {
            locked(&self.size).note_slow(case.size);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn case(size: usize, magnitudes: &[usize]) -> Measure {
        Measure { size, magnitudes: magnitudes.to_vec() }
    }

    #[test]
    fn a_reference_that_is_slow_in_one_variable_is_still_asked_about_large_values_of_another() {
        for size in [1, SMALL_SIZE + 3] {
            let reach = Reach::default();
            reach.note_quick(&case(size, &[4, 30]), 1);
            [30, 2, 30].into_iter().for_each(|weight| reach.note_slow(&case(size, &[17, weight])));
            assert_eq!([[4, 30], [17, 2]].map(|it| reach.covers(&case(size, &it))), [true, false]);
        }
    }

    #[test]
    fn a_variable_that_was_only_slow_beside_another_is_cleared_once_that_is_slow_alone() {
        let reach = Reach::default();
        (0..2).for_each(|_| reach.note_slow(&case(1, &[30, 57])));
        assert!(!reach.covers(&case(1, &[2, 57])));
        reach.note_slow(&case(1, &[20, 2]));
        assert!(!reach.covers(&case(1, &[2, 57])));
        reach.note_slow(&case(1, &[19, 2]));
        assert_eq!([[2, 57], [30, 2]].map(|it| reach.covers(&case(1, &it))), [true, false]);
    }

    #[test]
    fn a_reference_gets_more_time_once_it_has_answered_enough_cases() {
        let reach = Reach::default();
        reach.note_quick(&Measure::default(), OPENING_CASES - 1);
        assert_eq!(reach.slow_time(), SLOW_AT_FIRST);
        reach.note_quick(&Measure::default(), 1);
        assert_eq!(reach.slow_time(), SLOW_LATER);
    }

    #[test]
    fn the_largest_value_is_the_thresholds_and_not_that_of_one_quick_run() {
        let reach = Reach::default();
        reach.note_quick(&case(1, &[56]), 1);
        assert_eq!(reach.largest_value(), None);
        (0..2).for_each(|_| reach.note_slow(&case(1, &[40])));
        assert_eq!(reach.largest_value(), Some(2f64.powi(30)));
    }
}
