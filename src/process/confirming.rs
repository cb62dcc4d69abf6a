//! Has a child take over a search, where this process is the wrong place to go on.
//!
//! There are three reasons. The functions print on a failing input, so shrinking it here would flood the test's output.
//! A reference was abandoned before a failure, and may have left a cache half changed or a lock held. Or a reference is
//! too slow while it waits for something else, such as a pool, which abandoning the call would not stop.

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dissent_engine::work::locked;

use super::child::{self, Task};
use super::restarts::{Restarts, not_repeated, reach_is_unknown};
use super::{Call, Callee};
use crate::outcome::{Failure, Outcome};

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
    waiting_reference: Mutex<Option<WaitingReference>>,
    state: Mutex<State>,
}

/// A search has stopped for a reference that was too slow while it waited.
struct WaitingReference {
    /// The latest input that had failed by then.
    failed: Option<String>,
}

#[derive(Default)]
struct State {
    first: Option<FirstFailure>,
    /// The solvers whose panic a child has tried. Shrinking keeps to the place of a panic, so one try is enough.
    tried_solvers: Vec<Callee>,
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
        // A child that is to be restarted abandons no reference.
        if !self.is_enabled.load(Relaxed) || child::restart_of(call).is_some() {
            return false;
        }
        let state = &mut *locked(&self.state);
        match state.outcome {
            None => state.outcome = state.outcome_from_a_child(call, failed),
            // A pass of the children does not undo what another thread has seen here meanwhile.
            Some(Ok(_)) if failed.symptom != Symptom::BrokenReference => {
                state.outcome = Some(search_with_restarts(call, Some((failed.text)())));
            }
            Some(_) => {}
        }
        state.outcome.is_some()
    }

    /// Returns whether children can take the search over once it has stopped.
    pub(super) fn hand_over_a_waiting_reference(&self, call: &Call, failed: Option<String>) -> bool {
        let can_hand_over = self.is_enabled.load(Relaxed) && child::can_be_started(call);
        *locked(&self.waiting_reference) = can_hand_over.then_some(WaitingReference { failed });
        can_hand_over
    }

    /// The outcome of the search that has just stopped, if it was handed over.
    pub(super) fn take_outcome(&self, call: &Call) -> Option<Outcome> {
        let waiting = locked(&self.waiting_reference).take();
        let outcome = locked(&self.state).outcome.take();
        outcome.or_else(|| Some(search_with_restarts(call, waiting?.failed)))
    }
}

fn search_with_restarts(call: &Call, failed: Option<String>) -> Outcome {
    Restarts::new(call, true)
        .search(failed.clone())
        .unwrap_or_else(|| Err(reach_is_unknown(failed.as_deref())))
}

impl State {
    /// Notes a failure, and has a child confirm the first one if that is called for now.
    fn outcome_from_a_child(&mut self, call: &Call, failed: &FailedInput) -> Option<Outcome> {
        let FailedInput { symptom, text, prints } = *failed;
        let is_first = self.first.is_none();
        let may_be_due_to_abandoning = match symptom {
            Symptom::BrokenReference => Call::any_reference_was_abandoned(),
            Symptom::WrongAnswerOrHang => call.own_reference_was_abandoned(),
            Symptom::Panic(solver) => {
                call.own_reference_was_abandoned() && self.survives_in_a_child(call, solver, text)
            }
        };
        let first = self.first.get_or_insert_with(|| FirstFailure {
            input: text(),
            symptom,
            may_be_due_to_abandoning,
        });
        match symptom {
            _ if !may_be_due_to_abandoning => {
                (is_first && prints()).then(|| first.confirm_in_one_child(call))?
            }
            Symptom::Panic(_) if is_first => Some(Err(not_repeated(&first.input))),
            Symptom::WrongAnswerOrHang if is_first && !child::is_a_child() => {
                first.confirm_in_one_child(call)
            }
            // A single child would abandon the reference again, and so repeat the damage.
            _ => (!mem::replace(&mut self.has_tried_restarts, true))
                .then(|| first.confirm_with_restarts(call))?,
        }
    }

    /// Whether a solver that has panicked here for the first time does not do so in a child.
    fn survives_in_a_child(&mut self, call: &Call, solver: Callee, input: &dyn Fn() -> String) -> bool {
        if self.tried_solvers.contains(&solver) {
            return false;
        }
        self.tried_solvers.push(solver);
        matches!(child::outcome_of(call, &Task::Try(solver, input())), Some(Ok(_)))
    }
}

/// Each method returns `None` if the search is to go on in this process.
impl FirstFailure {
    fn confirm_in_one_child(&self, call: &Call) -> Option<Outcome> {
        match child::outcome_of(call, &Task::Confirm(self.input.clone(), None))? {
            Err(failure) if self.is_settled_by(&failure) => Some(Err(failure)),
            _ => self.may_be_due_to_abandoning.then(|| Err(not_repeated(&self.input))),
        }
    }

    fn confirm_with_restarts(&self, call: &Call) -> Option<Outcome> {
        let mut restarts = Restarts::new(call, false);
        match restarts.confirm(&self.input)? {
            Err(failure) if self.is_settled_by(&failure) => Some(Err(failure)),
            _ if !self.may_be_due_to_abandoning => None,
            _ if self.symptom == Symptom::BrokenReference => restarts.search(None),
            _ => Some(Err(not_repeated(&self.input))),
        }
    }

    /// A failure that is sound here outranks a child's doubt or error. A wrong answer on an input that the child's
    /// reference does not reach is one of those.
    fn is_settled_by(&self, of_a_child: &Failure) -> bool {
        of_a_child.found.is_some()
            || (self.may_be_due_to_abandoning && self.symptom != Symptom::BrokenReference)
    }
}
