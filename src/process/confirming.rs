//! Has a child confirm and shrink a failing input, where this process is the wrong place for that.
//!
//! There are two reasons. The functions print on that input, so shrinking it here would flood the test's output. Or a
//! reference was abandoned earlier, and may have left a cache half changed or a lock held.

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dissent_engine::text::labelled;
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_engine::work::locked;

use super::Call;
use super::child::{self, SlowReference, Task};
use crate::outcome::Outcome;
use crate::recorded::input_in;

const NOT_REPEATED: &str = "a function failed on this input, and that did not happen again in a new process";
const WHAT_SETTLES_IT: &str = "the reference had been stopped on an earlier input for being too slow, which may have \
                               left its state half changed; have it call `dissent::out_of_reach()` on large inputs";

/// What has gone wrong on an input, from what is surest to be a bug to what is least so.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FailureClass {
    /// A solver or a checker has panicked or crashed, which is not the reference's doing.
    Crash,
    WrongAnswerOrHang,
    /// The reference has panicked, hung or crashed.
    BrokenReference,
}

pub struct FailedInput<'a> {
    pub class: FailureClass,
    /// Writes the case.
    pub text: &'a dyn Fn() -> String,
    /// Finds out whether the functions print on it.
    pub prints: &'a dyn Fn() -> bool,
}

/// How a search that was handed to a child has ended.
pub enum Ending {
    Decided(Outcome),
    Undecided(Doubt),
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
    has_asked_for_forks: bool,
    ending: Option<Ending>,
}

struct FirstFailure {
    input: String,
    class: FailureClass,
    may_be_due_to_abandoning: bool,
}

impl Confirming {
    /// Asks a child if this failure calls for one, and returns whether the search has ended there. Any other thread
    /// that has a failure meanwhile waits here.
    pub(super) fn hand_over_if_needed(&self, call: &Call, failed: &FailedInput) -> bool {
        if !self.is_enabled.load(Relaxed) || child::slow_reference() == SlowReference::TriedInForks {
            return false;
        }
        let state = &mut *locked(&self.state);
        if state.ending.is_none()
            && let Some(slow_reference) = state.child_for(call, failed)
        {
            state.ending = state.first.as_ref().and_then(|first| first.confirm(call, slow_reference));
        }
        state.ending.is_some()
    }

    pub(super) fn take_ending(&self) -> Option<Ending> {
        locked(&self.state).ending.take()
    }
}

impl State {
    /// Notes a failure. If a child is to confirm the first one now, it returns how that child treats its reference.
    fn child_for(&mut self, call: &Call, failed: &FailedInput) -> Option<SlowReference> {
        let FailedInput { class, text, prints } = *failed;
        let may_be_due_to_abandoning = match class {
            FailureClass::Crash => false,
            FailureClass::WrongAnswerOrHang => call.own_reference_was_abandoned(),
            FailureClass::BrokenReference => Call::any_reference_was_abandoned(),
        };
        let is_first = self.first.is_none();
        self.first.get_or_insert_with(|| FirstFailure { input: text(), class, may_be_due_to_abandoning });
        // What abandoning has done to the reference here, or to shrinking, it would do again in the child.
        if may_be_due_to_abandoning && (class == FailureClass::BrokenReference || !is_first) {
            return (!mem::replace(&mut self.has_asked_for_forks, true))
                .then_some(SlowReference::TriedInForks);
        }
        (is_first && (may_be_due_to_abandoning || prints())).then_some(SlowReference::Abandoned)
    }
}

impl FirstFailure {
    /// It is `None` if the search is to go on in this process.
    fn confirm(&self, call: &Call, slow_reference: SlowReference) -> Option<Ending> {
        match child::outcome_of(call, &Task::Confirm(self.input.clone(), slow_reference))? {
            Err(failure) if failure.found.is_some() => Some(Ending::Decided(Err(failure))),
            _ if !self.may_be_due_to_abandoning => None,
            _ if self.class == FailureClass::BrokenReference => {
                child::outcome_of(call, &Task::Run(slow_reference)).map(Ending::Decided)
            }
            // The solver may be the one that keeps state, so this is no pass either.
            _ => {
                let evidence = labelled("input", &input_in(&self.input)) + &labelled("note", WHAT_SETTLES_IT);
                Some(Ending::Undecided(Doubt::new(DoubtKind::Judge, format!("{NOT_REPEATED}\n{evidence}"))))
            }
        }
    }
}
