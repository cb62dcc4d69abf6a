//! The interestingness test: runs one solver on candidates, within a budget, to see which of them fail like the
//! original.

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use super::limits::{HASTY_TIME, MOST_RUNS, MOST_TIME, time_for};
use super::proposed::passing;
use crate::execution::Job;
use crate::oracle::{Basis, Effort, Fault, Stop};
use crate::runner::{Kind, Mode, Patience};
use crate::space::{Input, Space, read_each, write_all};
use crate::work::{Budget, Deadline, interrupted};

pub struct Retrial<'a, S: Space> {
    job: &'a Job<'a, S>,
    solver: usize,
    peer: Option<usize>,
    /// The fault of the last candidate that failed, which is the smallest so far.
    fault: RefCell<Fault>,
    /// Whether each input that was tried failed, by its hash.
    tried: RefCell<HashMap<blake3::Hash, bool>>,
    /// Inputs that have passed a speculative run before the shrinker asked for them.
    foreseen: RefCell<HashSet<blake3::Hash>>,
    runs: Cell<u64>,
    deadline: Cell<Deadline>,
    patience: Patience,
    mode: Mode,
}

impl<'a, S: Space> Retrial<'a, S> {
    pub fn new(job: &'a Job<'a, S>, solver: usize, peer: Option<usize>, fault: &Fault) -> Self {
        Self {
            job,
            solver,
            peer,
            fault: RefCell::new(fault.clone()),
            tried: RefCell::default(),
            foreseen: RefCell::default(),
            runs: Cell::new(0),
            deadline: job.budget.deadline(time_for(job.runner(solver), fault.kind)).into(),
            patience: Patience::Full,
            mode: Mode::Isolated,
        }
    }

    /// For a time-out, yields a copy of this test for each of the solver's shorter limits. Each copy's time starts when
    /// it is yielded.
    pub(super) fn in_haste(&self) -> impl Iterator<Item = Self> {
        let fault = self.fault();
        let limits =
            if fault.kind == Kind::Timeout { self.job.runner(self.solver).shorter_limits() } else { &[] };
        limits.iter().map(move |&limit| Self {
            deadline: self.job.budget.deadline(HASTY_TIME).into(),
            patience: Patience::Within(limit),
            ..Self::new(self.job, self.solver, self.peer, &fault)
        })
    }

    /// A copy of this test that makes speculative runs. There is none for a broken limit, which only isolated runs
    /// measure.
    pub(super) fn by_proposals(&self) -> Option<Self> {
        let fault = self.fault();
        let is_worth_it =
            matches!(fault.kind, Kind::WrongAnswer | Kind::Crash) && self.job.can_speculate(&[self.solver]);
        (is_worth_it && !self.doubts_proposals())
            .then(|| Self { mode: Mode::Speculative, ..Self::new(self.job, self.solver, self.peer, &fault) })
    }

    /// Whether an isolated run has contradicted a speculative one. Speculation may then pass the very candidates that a
    /// shrink needs.
    pub(super) fn doubts_proposals(&self) -> bool {
        let solvers = [Some(self.solver), self.peer].into_iter().flatten();
        solvers.filter_map(|solver| self.job.runner(solver).route()).any(|route| route.has_differed)
    }

    /// Goes on from where `other` has come to, as if it had made those runs itself.
    pub(super) fn take_over_from(&self, other: &Self, runs_before: u64, is_confirmed: bool) {
        if !is_confirmed {
            self.fault.replace(other.fault());
        }
        self.runs.set(runs_before + other.runs());
        self.deadline.set(other.deadline.get());
    }

    /// Restarts the time for shrinking, after an attempt that came to nothing.
    pub(super) fn start_clock_again(&self) {
        self.deadline.set(self.job.budget.deadline(MOST_TIME));
    }

    pub(super) fn forget_runs(&self) {
        self.runs.set(0);
    }

    pub(super) fn count_runs_of(&self, other: &Self) {
        self.runs.set(self.runs() + other.runs());
    }

    pub fn space(&self) -> &'a S {
        self.job.space
    }

    pub fn budget(&self) -> Budget {
        self.job.budget
    }

    pub fn fault(&self) -> Fault {
        self.fault.borrow().clone()
    }

    pub fn runs(&self) -> u64 {
        self.runs.get()
    }

    pub fn is_spent(&self) -> bool {
        interrupted() || self.runs() >= MOST_RUNS || self.deadline.get().has_passed()
    }

    /// Whether a candidate is legal and fails like the original. No input is run twice.
    pub fn fails(&self, cases: &[S::Case]) -> bool {
        let text = write_all(self.space(), cases);
        let hash = blake3::hash(text.as_bytes());
        if let Some(&failed) = self.tried.borrow().get(&hash) {
            return failed;
        }
        let is_legal = read_each(self.space(), text.as_bytes(), |_| ControlFlow::Continue(())).is_ok();
        drop(text);
        let has_passed = is_legal && self.foreseen.borrow_mut().remove(&hash);
        self.runs.set(self.runs() + u64::from(has_passed));
        let failed = is_legal
            && !has_passed
            && self.fails_with(cases, |new, old| new.is_same_as(old) && !self.seems_illegal(cases, new));
        self.tried.borrow_mut().insert(hash, failed);
        failed
    }

    pub(super) fn can_foresee(&self) -> bool {
        self.mode == Mode::Speculative && self.peer.is_none()
    }

    /// Runs some legal inputs that are about to be tried, in one round. Most will pass.
    pub(super) fn foresee(&self, mut inputs: Vec<Input<S>>) {
        let hash = |input: &Input<S>| blake3::hash(input.text().as_bytes());
        let mut seen = HashSet::new();
        inputs.retain(|input| {
            let hash = hash(input);
            !self.tried.borrow().contains_key(&hash) && seen.insert(hash)
        });
        let effort = if self.fault.borrow().needs_judging() { Effort::Thorough } else { Effort::Unjudged };
        self.foreseen.replace(passing(self.job, self.solver, inputs, effort).iter().map(hash).collect());
    }

    /// Whether an input fails in a new run with the same kind. One bug in memory may die in several ways.
    pub fn fails_again(&self, cases: &[S::Case]) -> bool {
        self.fails_with(cases, Fault::is_like)
    }

    fn fails_with(&self, cases: &[S::Case], counts: impl Fn(&Fault, &Fault) -> bool) -> bool {
        let mut latest = self.fault.borrow_mut();
        match self.verdict(cases, latest.needs_judging()) {
            Err(Stop::Fault(fault)) if counts(&fault, &latest) => {
                *latest = *fault;
                true
            }
            _ => false,
        }
    }

    /// A solver's crash shows without the reference, which is then asked only whether it crashes too.
    fn seems_illegal(&self, cases: &[S::Case], fault: &Fault) -> bool {
        !fault.needs_judging()
            && self.job.oracle.legality().edited == Basis::Guessed
            && self.job.trial(cases, Effort::Quick, Mode::Speculative).is_err()
    }

    /// Whether an input does not fail in any way.
    pub fn passes(&self, cases: &[S::Case]) -> bool {
        self.verdict(cases, true).is_ok()
    }

    fn verdict(&self, cases: &[S::Case], needs_judging: bool) -> Result<(), Stop> {
        let job = self.job;
        self.runs.set(self.runs() + 1);
        let effort = match (needs_judging, self.peer) {
            (false, _) => Effort::Unjudged,
            (true, Some(_)) => Effort::Quick,
            (true, None) => Effort::Thorough,
        };
        let mut trial = job.trial(cases, effort, self.mode)?;
        if let Some(peer) = self.peer.filter(|_| needs_judging) {
            trial.or_ask(|trial| trial.verdict(job.runner(peer), Patience::Full, self.mode));
        }
        trial.verdict(job.runner(self.solver), self.patience, self.mode).map(drop)
    }
}
