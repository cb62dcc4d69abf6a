//! The cases whose lists are far longer than usual, past a buffer or a tree's node.
//!
//! They are an extra, which must not hold the search up or make a function that is only slow look as if it hung. So
//! each length comes only after shorter ones. Once a shorter input has been slow to judge, the solvers get the longer
//! ones without the reference, and once it has been slow even so, none is made.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use dissent_engine::space::SplitMix;
use dissent_engine::strategy::Plan;

use super::Recording;

/// One case in this many is long. They are rarer where nothing bounds their share of the time.
const RARITY_IF_TIMED: u64 = 8;
const RARITY: u64 = 64;
/// A long case has about this many elements, times 2 to the power of its level, which is one of these.
const SHORTEST: usize = 512;
const LEVELS: [u64; 8] = [0, 0, 0, 1, 1, 2, 3, 4];
/// The first level begins with this case, and each further one so many cases later. Most bugs show before, on an input
/// that is quicker to shrink.
const FIRST_INDEX: u64 = 1_024;
const CASES_OF_A_LEVEL: u64 = 768;
const MANY_CASES: u64 = 20_000;
/// After an input has taken this long, the next level could come near the time limit.
const SLOW: Duration = Duration::from_millis(100);

pub struct LongCases {
    /// The start of the search and its number of jobs, if it has no set number of cases.
    timed_search: OnceLock<(Instant, u32)>,
    nanoseconds_spent: AtomicU64,
    /// No case is this long or longer.
    too_long: AtomicUsize,
    /// The reference gets no case that is this long or longer.
    too_long_to_judge: AtomicUsize,
}

impl Default for LongCases {
    fn default() -> Self {
        Self {
            timed_search: OnceLock::new(),
            nanoseconds_spent: 0.into(),
            too_long: usize::MAX.into(),
            too_long_to_judge: usize::MAX.into(),
        }
    }
}

impl LongCases {
    pub fn begin(&self, plan: Plan) {
        if plan.cases.is_none() {
            _ = self.timed_search.set((Instant::now(), plan.jobs as u32));
        }
    }

    /// The length of the lists in the case with this number, if it is to be a long one.
    #[inline]
    pub fn length_at(&self, index: u64, random: &mut SplitMix) -> Option<usize> {
        let has_its_turn = index.is_multiple_of(RARITY)
            || (index.is_multiple_of(RARITY_IF_TIMED) && self.timed_search.get().is_some());
        if index < FIRST_INDEX || !has_its_turn {
            return None;
        }
        let level = random.pick(&LEVELS).min((index - FIRST_INDEX) / CASES_OF_A_LEVEL);
        let power = SHORTEST << level;
        let length = if random.one_in(2) {
            power - 1 + random.below(4)
        } else {
            power * 3 / 4 + random.below(power / 2)
        };
        (length < self.too_long.load(Relaxed) && !self.have_had_their_share(index)).then_some(length)
    }

    #[inline]
    pub fn is_too_long_to_judge(&self, case: &Recording) -> bool {
        case.long().is_some_and(|length| length >= self.too_long_to_judge.load(Relaxed))
    }

    /// Notes the time of a generated case that the reference was asked about. `long` is the length of a long one's lists.
    pub fn note_judged(&self, long: Option<usize>, took: Duration) {
        self.note(&self.too_long_to_judge, long, took);
    }

    /// Notes how long it took to make such a case, or to run only the solvers on it.
    pub fn note_unjudged(&self, long: Option<usize>, took: Duration) {
        self.note(&self.too_long, long, took);
    }

    fn note(&self, too_long: &AtomicUsize, long: Option<usize>, took: Duration) {
        if took >= SLOW {
            too_long.fetch_min(long.unwrap_or(0), Relaxed);
        }
        if long.is_some() {
            self.nanoseconds_spent.fetch_add(took.as_nanos() as u64, Relaxed);
        }
    }

    /// Long cases get a fifth of the time at first, and half once there have been many others.
    fn have_had_their_share(&self, index: u64) -> bool {
        let parts = if index < MANY_CASES { 5 } else { 2 };
        let spent = Duration::from_nanos(self.nanoseconds_spent.load(Relaxed));
        self.timed_search.get().is_some_and(|&(start, jobs)| parts * spent > start.elapsed() * jobs)
    }
}
