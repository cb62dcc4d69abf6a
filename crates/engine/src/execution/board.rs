//! The failures that a strategy's threads have met. Of those that are alike, the lowest number wins.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::Instant;

use super::Extent;
use crate::diagnostic::Diagnostic;
use crate::oracle::Fault;
use crate::runner::Kind;
use crate::space::Space;
use crate::strategy::Origin;
use crate::work::locked;

/// A number that is higher than the number of any input.
const NEVER: u64 = u64::MAX;

/// An input that has failed once.
pub struct Suspect<S: Space> {
    /// The solver that was being tried, even if the fault is a judge's.
    pub solver: usize,
    /// The solver that it disagreed with, where nothing could judge.
    pub peer: Option<usize>,
    pub cases: Vec<S::Case>,
    pub fault: Fault,
    pub origin: Origin,
    /// The input that it is a part of, if that was too large to judge.
    pub cut_from: Option<Extent>,
    pub found_at: Instant,
}

impl<S: Space> Suspect<S> {
    pub fn new(solver: usize, cases: Vec<S::Case>, fault: Fault, origin: Origin) -> Self {
        Self { solver, peer: None, cases, fault, origin, cut_from: None, found_at: Instant::now() }
    }
}

/// Which further failures are of interest once a solver has failed.
#[derive(Clone, Copy, PartialEq)]
pub enum Appetite {
    None,
    WrongAnswer,
    EachKind,
}

impl Appetite {
    fn wants(self, kind: Kind, after: Kind) -> bool {
        kind != after && (self == Self::EachKind || (self == Self::WrongAnswer && kind == Kind::WrongAnswer))
    }
}

pub struct Board<S: Space> {
    appetite: Appetite,
    numbered: Mutex<Vec<(u64, Suspect<S>)>>,
    /// From this input number on, no failure of any solver is of interest.
    closed_from: AtomicU64,
    trouble: OnceLock<Diagnostic>,
}

impl<S: Space> Board<S> {
    /// Starts with the failures of `earlier` strategies, which come before any new one.
    pub fn new(earlier: Vec<Suspect<S>>, appetite: Appetite) -> Self {
        let numbered = Mutex::new(earlier.into_iter().map(|suspect| (0, suspect)).collect());
        Self { appetite, numbered, closed_from: NEVER.into(), trouble: OnceLock::new() }
    }

    pub fn record(&self, number: u64, suspect: Suspect<S>) {
        // A run that was under way may have had its time cut short since, and a time-out of such a run does not count.
        let is_too_late = suspect.fault.is_solvers() && self.is_closed_at(number);
        if !is_too_late && !self.has_by(number, |earlier| self.repeats(earlier, &suspect)) {
            locked(&self.numbered).push((number, suspect));
        }
    }

    pub fn close_from(&self, number: u64) {
        self.closed_from.fetch_min(number, Relaxed);
    }

    /// Whether a failure of `solver` with `kind` at `number` is known already.
    pub fn knows(&self, solver: usize, kind: Kind, number: u64) -> bool {
        let is_alike = |suspect: &Suspect<S>| {
            suspect.solver == solver
                && suspect.fault.is_solvers()
                && !self.appetite.wants(kind, suspect.fault.kind)
        };
        self.is_closed_at(number) || self.has_by(number, is_alike)
    }

    /// Whether any failure of `solver` at `number` could be new.
    pub fn wants(&self, solver: usize, number: u64) -> bool {
        // A judge that broke while this solver was tried also ends the solver's search, unless the run is to keep
        // going.
        if self.appetite == Appetite::None {
            return !self.is_closed_at(number) && !self.has_by(number, |suspect| suspect.solver == solver);
        }
        Kind::ALL.iter().any(|&kind| !self.knows(solver, kind, number))
    }

    /// Stops all threads. Only the first error is kept, since each thread is likely to meet the same one.
    pub fn call_off(&self, trouble: Diagnostic) {
        _ = self.trouble.set(trouble);
    }

    pub fn has_trouble(&self) -> bool {
        self.trouble.get().is_some()
    }

    pub fn trouble(&self) -> Option<Diagnostic> {
        self.trouble.get().cloned()
    }

    /// The failures that no similar one precedes, in the order of their input numbers.
    pub fn into_winners(self) -> Vec<Suspect<S>> {
        let mut numbered = std::mem::take(&mut *locked(&self.numbered));
        numbered.sort_by_key(|&(number, _)| number);
        let mut winners: Vec<Suspect<S>> = Vec::new();
        for (_, suspect) in numbered {
            if !winners.iter().any(|earlier| self.repeats(earlier, &suspect)) {
                winners.push(suspect);
            }
        }
        winners
    }

    fn is_closed_at(&self, number: u64) -> bool {
        number >= self.closed_from.load(Relaxed)
    }

    /// Whether a failure that `matches` has been met at or before `number`.
    fn has_by(&self, number: u64, matches: impl Fn(&Suspect<S>) -> bool) -> bool {
        locked(&self.numbered).iter().any(|(at, suspect)| *at <= number && matches(suspect))
    }

    /// Whether `later` adds nothing to `earlier`. A broken judge is reported once, whoever was being tried.
    fn repeats(&self, earlier: &Suspect<S>, later: &Suspect<S>) -> bool {
        if earlier.fault.role != later.fault.role {
            return false;
        }
        let is_another_kind_wanted = self.appetite.wants(later.fault.kind, earlier.fault.kind);
        !later.fault.is_solvers() || (earlier.solver == later.solver && !is_another_kind_wanted)
    }
}
