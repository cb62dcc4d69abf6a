//! Has a child confirm and shrink a failing input, where this process is the wrong place for that.
//!
//! There are two reasons. The functions print on that input, so shrinking it here would flood the test's output. Or a
//! reference was abandoned earlier, and may have left a cache half changed or a lock held.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dissent_engine::text::labelled;
use dissent_engine::verdict::Verdict;
use dissent_engine::work::locked;

use super::Call;
use super::child::{self, Task};
use crate::outcome::{Failure, Outcome};
use crate::recorded::input_in;

const NOT_REPEATED: &str = "undecided: the answers differed on this input, but do not in a new process";
const WHAT_SETTLES_IT: &str = "the reference had been stopped on an earlier input for being too slow, which may have \
                               left its state half changed; have it call `dissent::out_of_reach()` on large inputs";

/// What has gone wrong on an input.
#[derive(Clone, Copy, PartialEq)]
pub enum Symptom {
    /// The reference has panicked, hung or crashed.
    BrokenReference,
    WrongAnswer,
    /// A solver or a checker has panicked, which is not the reference's doing.
    OtherPanic,
}

pub struct FailedCall<'a> {
    pub symptom: Symptom,
    /// Writes the case.
    pub input: &'a dyn Fn() -> String,
    /// Finds out whether the functions print on it.
    pub prints: &'a dyn Fn() -> bool,
}

#[derive(Default)]
pub struct Confirming {
    /// Only a search asks a child. A repro or a fuzzer's input is judged where it is.
    pub(super) is_enabled: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    first: Option<FirstFailure>,
    has_asked_with_forks: bool,
    outcome: Option<Outcome>,
}

struct FirstFailure {
    input: String,
    symptom: Symptom,
    /// Whether an abandoned reference may be its cause.
    is_suspect: bool,
}

impl Confirming {
    /// Any other thread that has a failure meanwhile waits here for the child.
    pub(super) fn is_done_by_a_child(&self, call: &Call, failed: &FailedCall) -> bool {
        if !self.is_enabled.load(Relaxed) || child::tries_the_reference_in_forks() {
            return false;
        }
        let State { first, has_asked_with_forks, outcome } = &mut *locked(&self.state);
        let is_suspect = match failed.symptom {
            Symptom::BrokenReference => Call::any_reference_was_abandoned(),
            Symptom::WrongAnswer => call.own_reference_was_abandoned(),
            Symptom::OtherPanic => false,
        };
        let is_first = first.is_none();
        let symptom = failed.symptom;
        let first =
            first.get_or_insert_with(|| FirstFailure { input: (failed.input)(), symptom, is_suspect });
        // A reference that has not come through being abandoned must not be abandoned in the child too.
        let with_forks = is_suspect && symptom == Symptom::BrokenReference;
        let is_needed = match with_forks {
            true => !std::mem::replace(has_asked_with_forks, true),
            false => is_first && (is_suspect || (failed.prints)()),
        };
        if is_needed && outcome.is_none() {
            *outcome = first.outcome_in_a_child(call, with_forks);
        }
        outcome.is_some()
    }

    pub(super) fn take_outcome(&self) -> Option<Outcome> {
        locked(&self.state).outcome.take()
    }
}

impl FirstFailure {
    /// It is `None` if the search is to go on in this process.
    fn outcome_in_a_child(&self, call: &Call, with_forks: bool) -> Option<Outcome> {
        match child::outcome_of(call, &Task::Confirm { input: self.input.clone(), with_forks })? {
            Err(failure) if failure.found.is_some() => Some(Err(failure)),
            _ if !self.is_suspect => None,
            _ if self.symptom == Symptom::BrokenReference => {
                child::outcome_of(call, &Task::Run { with_forks })
            }
            // The solver may be the one that keeps state, so this is no pass either.
            _ => {
                let evidence = labelled("input", &input_in(&self.input)) + &labelled("note", WHAT_SETTLES_IT);
                let report = format!("{NOT_REPEATED}\n{evidence}");
                Some(Err(Failure { verdict: Verdict::Undecided, report, found: None }))
            }
        }
    }
}
