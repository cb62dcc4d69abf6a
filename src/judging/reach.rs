//! Finds out how far a reference reaches, where it is right but far too slow on large inputs.
//!
//! A call that takes too long is abandoned, and the reference is not asked about any input that is at least as large.
//! Once that has happened, later calls get much less time, so that the search soon stays below where it is slow.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use dissent_engine::runner::CAN_ABANDON;
use dissent_engine::space::Input;
use dissent_engine::text::clipped;
use dissent_engine::work::{CpuClock, Quickest, locked};

use super::size::Size;
use crate::process::is_too_slow_in_a_fork;
use crate::recorded::{Recorded, Recording, input_in};

/// A cubic reference in a debug build answers an ordinary input within the first of these times.
const FIRST_LIMIT: Duration = Duration::from_secs(1);
const LATER_LIMIT: Duration = Duration::from_millis(20);
/// An input that was judged within one limit has to be judged again when it is confirmed, and when it is replayed.
const FACTOR_AFTER_A_FAILURE: u32 = 3;
const LIMIT_FOR_A_SAVED_INPUT: Duration = Duration::from_secs(5);
/// A reference that is slow on every input gets this many times as long as its quickest call.
const FACTOR: u32 = 10;
/// The search gets the time of abandoned calls back, up to this much in all.
const MOST_GIVEN_BACK: Duration = Duration::from_secs(10);
const SHOWN_WIDTH: usize = 100;

/// An input on which the reference was abandoned after some time.
struct Bound {
    size: Size,
    time: Duration,
    input: String,
}

pub struct Reach {
    /// A limit that the user has set takes the place of both of ours.
    time_limit: Option<Duration>,
    quickest: Quickest,
    bounds: Mutex<Vec<Bound>>,
    has_bounds: AtomicBool,
    /// The longest that it has taken to judge an input that fails.
    time_of_a_failure: Mutex<Option<Duration>>,
    is_unlimited: AtomicBool,
    clock: OnceLock<&'static CpuClock>,
}

impl Reach {
    pub fn new(time_limit: Option<Duration>) -> Self {
        Self {
            time_limit,
            quickest: Quickest::default(),
            bounds: Mutex::default(),
            has_bounds: false.into(),
            time_of_a_failure: Mutex::default(),
            is_unlimited: (!CAN_ABANDON).into(),
            clock: OnceLock::new(),
        }
    }

    /// Turns the limits off, so that the reference answers every input however long that takes.
    pub fn lift_limits(&self) {
        self.is_unlimited.store(true, Relaxed);
    }

    pub fn give_time_back_to(&self, clock: Option<&'static CpuClock>) {
        _ = clock.map(|clock| self.clock.set(clock));
    }

    pub fn note_time(&self, took: Duration) {
        self.quickest.note(took);
    }

    pub fn note_failure(&self, took: Duration) {
        let longest = &mut *locked(&self.time_of_a_failure);
        *longest = Some(took.min(FIRST_LIMIT)).max(*longest);
    }

    #[inline]
    pub fn excludes(&self, space: &Recorded, case: &Recording) -> bool {
        self.has_bounds.load(Relaxed) && self.is_beyond_a_bound(space, case)
    }

    /// Whether a call that has taken this much CPU time is to be abandoned. If so, its input becomes a bound. A call that
    /// only waits says nothing of its input, since it may be waiting for a pool that an earlier one has left busy.
    pub fn gives_up_after(&self, cpu: Duration, space: &Recorded, case: &Recording) -> bool {
        cpu >= self.limit_for(case) && self.adds_a_bound(cpu, space, case)
    }

    /// Whether a call that has taken too much memory is to be abandoned.
    pub fn gives_up(&self, space: &Recorded, case: &Recording) -> bool {
        self.adds_a_bound(Duration::MAX, space, case)
    }

    /// Tries a call of the reference in a fork, where stopping it leaves nothing behind. If it is too slow, its input
    /// becomes a bound.
    pub fn gives_up_in_a_fork(&self, reference: impl FnOnce(), space: &Recorded, case: &Recording) -> bool {
        let limit = self.limit_for(case);
        !self.is_unlimited.load(Relaxed)
            && is_too_slow_in_a_fork(reference, limit)
            && self.adds_a_bound(limit, space, case)
    }

    pub fn warning(&self) -> Option<String> {
        let bounds = locked(&self.bounds);
        let smallest = bounds.iter().min_by_key(|bound| (bound.size.choices, bound.input.len()))?;
        Some(format!(
            "the reference was too slow for {} and was not asked about larger inputs; `dissent::out_of_reach()` in it \
             says more exactly how far it reaches, and saves time",
            smallest.input
        ))
    }

    fn limit_for(&self, case: &Recording) -> Duration {
        let own_limit = match case {
            Recording::Saved(..) => LIMIT_FOR_A_SAVED_INPUT,
            _ if self.has_bounds.load(Relaxed) => LATER_LIMIT,
            _ => FIRST_LIMIT,
        };
        let own_limit =
            own_limit.max(FACTOR_AFTER_A_FAILURE * locked(&self.time_of_a_failure).unwrap_or_default());
        // The user's limit is for real time, and must not be the one to end the call.
        self.time_limit.map_or(own_limit.max(FACTOR * self.quickest.get()), |limit| limit / 2)
    }

    fn adds_a_bound(&self, time: Duration, space: &Recorded, case: &Recording) -> bool {
        let Some(size) = size_of(space, case).filter(|_| !self.is_unlimited.load(Relaxed)) else {
            return false;
        };
        if size.is_tiny() {
            return false;
        }
        let input = clipped(&input_in(Input::single(space, case).text()), SHOWN_WIDTH);
        let mut bounds = locked(&self.bounds);
        let given_back = bounds.iter().fold(time, |sum, bound| sum.saturating_add(bound.time));
        if let Some(clock) = self.clock.get().filter(|_| given_back <= MOST_GIVEN_BACK) {
            clock.leave_out(time);
        }
        bounds.push(Bound { size, time, input });
        // A long case is an extra, and only says that such cases should not be made.
        if !space.long_cases.note(case, time.min(FIRST_LIMIT)) {
            self.has_bounds.store(true, Relaxed);
        }
        true
    }

    fn is_beyond_a_bound(&self, space: &Recorded, case: &Recording) -> bool {
        let Some(size) = size_of(space, case) else { return false };
        // A bound says nothing if this call would get much more time than that one had.
        let least_time = self.limit_for(case) / 2;
        locked(&self.bounds).iter().any(|bound| bound.time >= least_time && size.is_at_least(&bound.size))
    }
}

/// An example has no size here, since it has to be judged.
fn size_of(space: &Recorded, case: &Recording) -> Option<Size> {
    Some(Size::of(&space.trace_of(case)?))
}
