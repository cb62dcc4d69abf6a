//! Has a child take over a search, where this process is the wrong place to go on.
//!
//! There are three reasons. The functions print on a failing input, so shrinking it here would flood the test's output.
//! A reference was abandoned before a failure, and may have left a cache half changed or a lock held. Or a reference is
//! too slow while it waits for something else, such as a pool, which abandoning the call would not stop.

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dissent_engine::work::locked;

use super::child::{self, OnSlowReference, Task};
use super::restarts::{Restarts, not_repeated, reach_is_unknown};
use super::{Call, Callee};
use crate::outcome::Outcome;

/// What has gone wrong on an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Symptom {
    /// This solver has panicked, which it takes no reference to see.
    Panic(Callee),
    WrongAnswerOrHang,
    /// The reference has panicked, hung or crashed.
    BrokenReference,
}

pub struct FailedInput<'a> {
    pub symptom: Symptom,
    /// Writes the case.
    pub text: &'a dyn Fn() -> String,
    /// Finds out whether the functions print on it.
    pub prints: &'a dyn Fn() -> bool,
}

#[derive(Default)]
pub struct Confirming {
    /// Only a search asks a child. A repro or a fuzzer's input is judged where it is.
    pub(super) is_enabled: AtomicBool,
    /// The watchdog sets this, and must not wait for the lock on the state.
    has_a_waiting_reference: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    first: Option<FirstFailure>,
    has_tried_restarts: bool,
    /// How the search has ended, if a child has taken it over.
    outcome: Option<Outcome>,
}

struct FirstFailure {
    input: String,
    symptom: Symptom,
    may_be_due_to_abandoning: bool,
}

impl Confirming {
    /// Asks a child if this failure calls for one, and returns whether the search has ended there. Any other thread
    /// that has a failure meanwhile waits here.
    pub(super) fn hand_over_if_needed(&self, call: &Call, failed: &FailedInput) -> bool {
        if !self.is_enabled.load(Relaxed) {
            return false;
        }
        let state = &mut *locked(&self.state);
        if state.outcome.is_none() {
            state.outcome = state.outcome_from_a_child(call, failed);
        }
        state.outcome.is_some()
    }

    /// Returns whether children can take the search over once it has stopped.
    pub(super) fn hand_over_a_waiting_reference(&self, call: &Call) -> bool {
        let can_hand_over = self.is_enabled.load(Relaxed) && child::can_be_started(call);
        self.has_a_waiting_reference.store(can_hand_over, Relaxed);
        can_hand_over
    }

    pub(super) fn failed_input(&self) -> Option<String> {
        locked(&self.state).first.as_ref().map(|first| first.input.clone())
    }

    /// The outcome of the search that has just stopped, if it was handed over.
    pub(super) fn take_outcome(&self, call: &Call) -> Option<Outcome> {
        let state = &mut *locked(&self.state);
        if state.outcome.is_some() || !self.has_a_waiting_reference.swap(false, Relaxed) {
            return state.outcome.take();
        }
        let outcome = match &mut state.first {
            Some(first) => {
                first.may_be_due_to_abandoning = true;
                first.confirm_with_restarts(call)
            }
            None => Restarts::of(call).search(),
        };
        Some(outcome.unwrap_or_else(|| Err(reach_is_unknown())))
    }
}

impl State {
    /// Notes a failure, and has a child confirm the first one if that is called for now.
    fn outcome_from_a_child(&mut self, call: &Call, failed: &FailedInput) -> Option<Outcome> {
        let FailedInput { symptom, text, prints } = *failed;
        let is_first = self.first.is_none();
        let may_be_due_to_abandoning = match symptom {
            Symptom::BrokenReference => Call::any_reference_was_abandoned(),
            Symptom::WrongAnswerOrHang => call.own_reference_was_abandoned(),
            // Shrinking keeps to the place of the first panic, so the later ones need no check.
            Symptom::Panic(_) => is_first && call.own_reference_was_abandoned(),
        };
        let first = self.first.get_or_insert_with(|| FirstFailure {
            input: text(),
            symptom,
            may_be_due_to_abandoning,
        });
        match symptom {
            // Such a child abandons no reference. It only remembers how far shrinking has come, for the next one.
            _ if child::earlier_slow_inputs(call).is_some() => {
                if first.symptom == symptom {
                    first.input = text();
                }
                None
            }
            _ if !may_be_due_to_abandoning => {
                (is_first && prints()).then(|| first.confirm_in_one_child(call))?
            }
            Symptom::Panic(solver) => match child::outcome_of(call, &Task::Try(solver, first.input.clone()))?
            {
                Ok(_) => Some(Err(not_repeated(&first.input))),
                Err(_) => prints().then(|| first.confirm_in_one_child(call))?,
            },
            Symptom::WrongAnswerOrHang if is_first && !child::is_a_child() => {
                first.confirm_in_one_child(call)
            }
            // What abandoning has done to the reference here, or to shrinking, it would do again in a single child.
            _ => (!mem::replace(&mut self.has_tried_restarts, true))
                .then(|| first.confirm_with_restarts(call))?,
        }
    }
}

/// Each method returns `None` if the search is to go on in this process.
impl FirstFailure {
    fn confirm_in_one_child(&self, call: &Call) -> Option<Outcome> {
        match child::outcome_of(call, &Task::Confirm(self.input.clone(), OnSlowReference::Abandon))? {
            Err(failure) if failure.found.is_some() => Some(Err(failure)),
            _ => self.may_be_due_to_abandoning.then(|| Err(not_repeated(&self.input))),
        }
    }

    fn confirm_with_restarts(&self, call: &Call) -> Option<Outcome> {
        let mut restarts = Restarts::of(call);
        match restarts.confirm(&self.input)? {
            Err(failure) if failure.found.is_some() => Some(Err(failure)),
            _ if !self.may_be_due_to_abandoning => None,
            _ if self.symptom == Symptom::BrokenReference => restarts.search(),
            _ => Some(Err(not_repeated(&self.input))),
        }
    }
}
