//! Calls the user's functions on one input, and tells the watchdog which is running.

use std::cell::Cell;
use std::fmt::Debug;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dissent_engine::oracle::Role;
use dissent_engine::runner::Progress;
use dissent_engine::work::{Panic, catching_panic};

use super::out_of_reach::{OutOfReach, set_is_in_reference};
use super::{Judgement, Rules};
use crate::debug_text::hash_of;
use crate::process::Callee;

/// What a reference has made of an input.
pub enum Reply<A> {
    Answer(A),
    Panic(String),
    OutOfReach,
}

impl<A> Reply<A> {
    #[inline]
    pub fn of_reference(reference: impl FnOnce() -> A) -> Self {
        let outer = set_is_in_reference(true);
        let result = catching_panic(reference);
        set_is_in_reference(outer);
        match result {
            Ok(answer) => Self::Answer(answer),
            Err(panic) if panic.payload.is::<OutOfReach>() => Self::OutOfReach,
            Err(panic) => Self::Panic(panic.message),
        }
    }
}

pub struct Calls<'p> {
    pub(super) progress: &'p Progress,
    pub(super) at: usize,
    pub(super) has_reference: bool,
    pub(super) solvers: std::ops::Range<usize>,
    /// Whether the input is one of the few on which there is time for checks that print it.
    pub may_be_thorough: bool,
    /// Whether a hash of the right answer is wanted, to see if it ever changes.
    pub(super) hashes_answers: bool,
    /// This is set once the reference has given an answer that is no panic.
    pub(super) has_an_answer: &'p AtomicBool,
    /// The solver that was called last, whose answer is the one being compared or printed.
    pub(super) latest_solver: Cell<Option<usize>>,
}

impl Calls<'_> {
    #[inline]
    pub fn call<A>(&self, callee: Callee, function: impl FnOnce() -> A) -> Result<A, Panic> {
        self.begin(callee);
        catching_panic(function)
    }

    #[inline]
    pub fn reference<A>(&self, reference: impl FnOnce() -> A) -> Reply<A> {
        if !self.has_reference {
            return Reply::OutOfReach;
        }
        self.begin(Callee::Reference);
        let reply = Reply::of_reference(reference);
        self.begin(Callee::Checker);
        reply
    }

    /// Calls a solver, unless it is left out or a judge has failed already.
    #[inline]
    pub fn solver<A>(
        &self,
        place: usize,
        so_far: &Judgement,
        solver: impl FnOnce() -> A,
    ) -> Option<Result<A, Panic>> {
        let is_wanted = self.solvers.contains(&place) && !so_far.has_a_broken_judge();
        self.latest_solver.set(Some(place));
        is_wanted.then(|| self.call(Callee::Solver(place), solver))
    }

    /// The judgement before any solver has run.
    #[inline]
    pub fn judgement_of<A: Debug>(&self, expected: &Reply<A>, rules: Rules) -> Judgement {
        if matches!(expected, Reply::Answer(_)) && !self.has_an_answer.load(Relaxed) {
            self.has_an_answer.store(true, Relaxed);
        }
        match expected {
            Reply::Answer(answer) if self.hashes_answers => Judgement::Agreed(hash_of(answer)),
            Reply::Answer(_) => Judgement::Agreed(0),
            Reply::Panic(_) if rules.allows_panics => Judgement::Agreed(0),
            Reply::Panic(message) => Judgement::broken(Role::Reference, message),
            Reply::OutOfReach => Judgement::Unjudged,
        }
    }

    #[inline(always)]
    fn begin(&self, callee: Callee) {
        self.progress.begin(callee.call_on(self.at));
    }
}
