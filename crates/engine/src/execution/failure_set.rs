//! The failures that a strategy's threads have met. Of those that are alike, the lowest number wins.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use super::Extent;
use crate::diagnostic::Diagnostic;
use crate::oracle::Failure;
use crate::runner::FailureKind;
use crate::space::Space;
use crate::strategy::Origin;
use crate::work::locked;

/// A number that is higher than the number of any input.
const NEVER: u64 = u64::MAX;

/// An input that has failed once.
pub struct UnconfirmedFailure<S: Space> {
    /// The solver that was being tried, even if the failure is a judge's.
    pub solver: usize,
    /// The solver that it disagreed with, where nothing could judge.
    pub peer: Option<usize>,
    pub cases: Vec<S::Case>,
    pub failure: Failure,
    pub origin: Origin,
    /// The input that it is a part of, if that was too large to judge.
    pub cut_from: Option<Extent>,
    pub found_at: Instant,
}

impl<S: Space> UnconfirmedFailure<S> {
    pub fn new(solver: usize, cases: Vec<S::Case>, failure: Failure, origin: Origin) -> Self {
        Self { solver, peer: None, cases, failure, origin, cut_from: None, found_at: Instant::now() }
    }
}

/// Which further failures are of interest once a solver has failed.
#[derive(Clone, Copy, PartialEq)]
pub enum KeepGoingPolicy {
    None,
    WrongAnswer,
    EachKind,
}

impl KeepGoingPolicy {
    fn wants(self, kind: FailureKind, after: FailureKind) -> bool {
        kind != after
            && (self == Self::EachKind || (self == Self::WrongAnswer && kind == FailureKind::WrongAnswer))
    }
}

pub struct FailureSet<S: Space> {
    policy: KeepGoingPolicy,
    numbered: Mutex<Vec<(u64, UnconfirmedFailure<S>)>>,
    /// From this input number on, no failure of any solver is of interest.
    closed_from: AtomicU64,
    error: OnceLock<Diagnostic>,
}

impl<S: Space> FailureSet<S> {
    /// Starts with the failures of `earlier` strategies, which come before any new one.
    pub fn new(earlier: Vec<UnconfirmedFailure<S>>, policy: KeepGoingPolicy) -> Self {
        let numbered = Mutex::new(earlier.into_iter().map(|unconfirmed| (0, unconfirmed)).collect());
        Self { policy, numbered, closed_from: NEVER.into(), error: OnceLock::new() }
    }

    pub fn record(&self, number: u64, unconfirmed: UnconfirmedFailure<S>) {
        // A run that was under way may have had its time cut short since, and a time-out of such a run does not count.
        let is_too_late = unconfirmed.failure.is_solver_failure() && self.is_closed_at(number);
        if !is_too_late && !self.has_by(number, |earlier| self.repeats(earlier, &unconfirmed)) {
            locked(&self.numbered).push((number, unconfirmed));
        }
    }

    pub fn close_from(&self, number: u64) {
        self.closed_from.fetch_min(number, Relaxed);
    }

    /// Whether a failure of `solver` with `kind` at `number` is known already.
    pub fn knows(&self, solver: usize, kind: FailureKind, number: u64) -> bool {
        let is_alike = |unconfirmed: &UnconfirmedFailure<S>| {
            unconfirmed.solver == solver
                && unconfirmed.failure.is_solver_failure()
                && !self.policy.wants(kind, unconfirmed.failure.kind)
        };
        self.is_closed_at(number) || self.has_by(number, is_alike)
    }

    /// Whether any failure of `solver` at `number` could be new.
    pub fn wants(&self, solver: usize, number: u64) -> bool {
        // A judge that broke while this solver was tried also ends the solver's search, unless the run is to keep
        // going.
        if self.policy == KeepGoingPolicy::None {
            return !self.is_closed_at(number)
                && !self.has_by(number, |unconfirmed| unconfirmed.solver == solver);
        }
        FailureKind::ALL.iter().any(|&kind| !self.knows(solver, kind, number))
    }

    /// Stops all threads. Only the first error is kept, since each thread is likely to meet the same one.
    pub fn cancel(&self, error: Diagnostic) {
        _ = self.error.set(error);
    }

    pub fn has_error(&self) -> bool {
        self.error.get().is_some()
    }

    pub fn error(&self) -> Option<Diagnostic> {
        self.error.get().cloned()
    }

    /// The failures that no similar one precedes, in the order of their input numbers.
    pub fn into_failures(self) -> Vec<UnconfirmedFailure<S>> {
        let mut numbered = std::mem::take(&mut *locked(&self.numbered));
        numbered.sort_by_key(|&(number, _)| number);
        let mut winners: Vec<UnconfirmedFailure<S>> = Vec::new();
        for (_, unconfirmed) in numbered {
            if !winners.iter().any(|earlier| self.repeats(earlier, &unconfirmed)) {
                winners.push(unconfirmed);
            }
        }
        winners
    }

    fn is_closed_at(&self, number: u64) -> bool {
        number >= self.closed_from.load(Relaxed)
    }

    /// Whether a failure that `matches` has been met at or before `number`.
    fn has_by(&self, number: u64, matches: impl Fn(&UnconfirmedFailure<S>) -> bool) -> bool {
        locked(&self.numbered).iter().any(|(at, unconfirmed)| *at <= number && matches(unconfirmed))
    }

    /// Whether `later` adds nothing to `earlier`. A broken judge is reported once, whoever was being tried.
    fn repeats(&self, earlier: &UnconfirmedFailure<S>, later: &UnconfirmedFailure<S>) -> bool {
        if earlier.failure.role != later.failure.role {
            return false;
        }
        let is_another_kind_wanted = self.policy.wants(later.failure.kind, earlier.failure.kind);
        !later.failure.is_solver_failure() || (earlier.solver == later.solver && !is_another_kind_wanted)
    }
}
