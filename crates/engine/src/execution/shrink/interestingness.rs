//! The interestingness test: runs one solver on candidates, within a budget, to see which of them fail like the
//! original.

use std::cell::{Cell, LazyCell, RefCell};
use std::collections::HashMap;
use std::ops::ControlFlow;

use super::limits::{MOST_RUNS, MOST_TIME, TIME_WITH_SHORTER_LIMITS, time_for};
use super::runs::{CandidateRuns, RunResult};
use crate::execution::Job;
use crate::execution::legality::beyond_the_examples;
use crate::oracle::{Basis, Failure, JudgingLevel, NotPassed};
use crate::runner::{FailureKind, Mode, TimeoutPolicy};
use crate::space::{Space, read_each, scramble, write_all};
use crate::work::{Budget, Deadline, interrupted};

pub struct InterestingnessTest<'a, S: Space> {
    job: &'a Job<'a, S>,
    solver: usize,
    peer: Option<usize>,
    /// The failure of the last candidate that failed, which is the smallest so far.
    failure: RefCell<Failure>,
    /// Whether each input that was tried failed, by its hash.
    tried: RefCell<HashMap<blake3::Hash, bool>>,
    /// What has come of the inputs that were run before the shrinker asked for them.
    run_ahead: RefCell<HashMap<blake3::Hash, RunResult>>,
    runs: Cell<u64>,
    deadline: Cell<Deadline>,
    timeout: TimeoutPolicy,
    mode: Mode,
    /// Whether an input within the examples has failed, where legality is guessed. Candidates then have to stay within.
    keeps_to_examples: Cell<bool>,
}

impl<'a, S: Space> InterestingnessTest<'a, S> {
    /// The test for `failure`, which was seen on the text `input`.
    pub fn new(
        job: &'a Job<'a, S>,
        solver: usize,
        peer: Option<usize>,
        failure: &Failure,
        input: &str,
    ) -> Self {
        Self::with(job, solver, peer, failure, is_within_examples(job, input))
    }

    fn afresh(&self) -> Self {
        Self::with(self.job, self.solver, self.peer, &self.failure(), self.keeps_to_examples.get())
    }

    fn with(
        job: &'a Job<'a, S>,
        solver: usize,
        peer: Option<usize>,
        failure: &Failure,
        keeps_to_examples: bool,
    ) -> Self {
        Self {
            keeps_to_examples: keeps_to_examples.into(),
            job,
            solver,
            peer,
            failure: RefCell::new(failure.clone()),
            tried: RefCell::default(),
            run_ahead: RefCell::default(),
            runs: Cell::new(0),
            deadline: job.budget.deadline(time_for(job.runner(solver), failure.kind)).into(),
            timeout: TimeoutPolicy::PerCase,
            mode: Mode::Isolated,
        }
    }

    /// For a time-out, yields a copy of this test for each of the solver's shorter limits. Each copy's time starts when
    /// it is yielded.
    pub(super) fn with_shorter_limits(&self) -> impl Iterator<Item = Self> {
        let failure = self.failure();
        let limits = if failure.kind == FailureKind::Timeout {
            self.job.runner(self.solver).shorter_limits()
        } else {
            &[]
        };
        limits.iter().map(move |&limit| Self {
            deadline: self.job.budget.deadline(TIME_WITH_SHORTER_LIMITS).into(),
            timeout: TimeoutPolicy::Within(limit),
            ..self.afresh()
        })
    }

    /// A copy of this test that makes speculative runs. There is none for a broken limit, which only isolated runs
    /// measure.
    pub(super) fn speculative(&self) -> Option<Self> {
        let failure = self.failure();
        let is_worth_it = matches!(failure.kind, FailureKind::WrongAnswer | FailureKind::Crash)
            && self.job.can_speculate(&[self.solver]);
        (is_worth_it && !self.doubts_speculation()).then(|| Self { mode: Mode::Speculative, ..self.afresh() })
    }

    /// Whether an isolated run has contradicted a speculative one. Speculation may then pass the very candidates that a
    /// shrink needs.
    pub(super) fn doubts_speculation(&self) -> bool {
        let solvers = [Some(self.solver), self.peer].into_iter().flatten();
        solvers
            .filter_map(|solver| self.job.runner(solver).warm_status())
            .any(|warm_status| warm_status.has_differed)
    }

    /// Goes on from where `other` has come to, as if it had made those runs itself.
    pub(super) fn take_over_from(&self, other: &Self, runs_before: u64, is_confirmed: bool) {
        if !is_confirmed {
            self.failure.replace(other.failure());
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

    pub fn failure(&self) -> Failure {
        self.failure.borrow().clone()
    }

    pub fn runs(&self) -> u64 {
        self.runs.get()
    }

    pub fn is_spent(&self) -> bool {
        interrupted() || self.runs() >= MOST_RUNS || self.deadline.get().has_passed()
    }

    /// Whether a candidate is legal and fails like the original. No input is run twice.
    pub fn fails(&self, cases: &[S::Case]) -> bool {
        let NewCandidate { hash, is_legal, is_within } = match self.look_up(cases) {
            ControlFlow::Break(failed) => return failed,
            ControlFlow::Continue(candidate) => candidate,
        };
        let failed = is_legal && {
            let known = self.run_ahead.borrow_mut().remove(&hash);
            let verdict = known.unwrap_or_else(|| self.candidate_runs().verdict(cases));
            self.counts(verdict, |new, old| new.is_same_as(old) && !self.seems_illegal(cases, new))
        };
        self.tried.borrow_mut().insert(hash, failed);
        self.keeps_to_examples.set(self.keeps_to_examples.get() || (failed && is_within));
        failed
    }

    /// Breaks with the result, if the candidate has been tried.
    fn look_up(&self, cases: &[S::Case]) -> ControlFlow<bool, NewCandidate> {
        let own_hash = self.space().capabilities().round_trip.and_then(|round_trip| {
            cases.iter().try_fold(1, |hash, case| Some(scramble(hash) ^ round_trip.hash_if_legal(case)?))
        });
        let text = LazyCell::new(|| write_all(self.space(), cases));
        let hash = match own_hash {
            Some(hash) => blake3::hash(&hash.to_le_bytes()),
            None => blake3::hash(text.as_bytes()),
        };
        if let Some(&failed) = self.tried.borrow().get(&hash) {
            return ControlFlow::Break(failed);
        }
        let is_within = own_hash.is_none() && is_within_examples(self.job, &text);
        let is_legal = own_hash.is_some()
            || ((is_within || !self.keeps_to_examples.get())
                && read_each(self.space(), text.as_bytes(), |_| ControlFlow::Continue(())).is_ok());
        ControlFlow::Continue(NewCandidate { hash, is_legal, is_within })
    }

    /// Whether many inputs can be run in one round.
    pub(super) fn has_rounds(&self) -> bool {
        self.mode == Mode::Speculative && self.peer.is_none()
    }

    /// How many candidates can be run at once. A time-out is measured alone, and a run beside a peer changes what the
    /// reference is asked later.
    pub(super) fn runs_at_once(&self) -> usize {
        let is_timed = self.failure.borrow().kind == FailureKind::Timeout;
        if is_timed || self.peer.is_some() { 1 } else { self.job.runs_at_once }
    }

    pub(super) fn has_result_for(&self, cases: &[S::Case]) -> bool {
        self.look_up(cases)
            .continue_value()
            .is_none_or(|it| !it.is_legal || self.run_ahead.borrow().contains_key(&it.hash))
    }

    /// Runs some inputs that are about to be tried, in the way that `run` does. One without a result is run again when it
    /// is asked for.
    pub(super) fn run_ahead<'c>(
        &self,
        inputs: impl Iterator<Item = &'c [S::Case]>,
        run: impl Fn(&CandidateRuns<'a, S>, &[&[S::Case]]) -> Vec<Option<RunResult>>,
    ) where
        S::Case: 'c,
    {
        let mut hashes = Vec::new();
        let mut new = Vec::new();
        for cases in inputs {
            if let ControlFlow::Continue(NewCandidate { hash, is_legal: true, .. }) = self.look_up(cases)
                && !hashes.contains(&hash)
            {
                hashes.push(hash);
                new.push(cases);
            }
        }
        let verdicts = hashes.into_iter().zip(run(&self.candidate_runs(), &new));
        self.run_ahead.borrow_mut().extend(verdicts.filter_map(|(hash, verdict)| Some((hash, verdict?))));
    }

    /// Runs an input that is about to be tried, and is known to be legal, while its judge answers it.
    pub(super) fn run_beside_the_judge(&self, cases: &[S::Case]) {
        if self.runs_at_once() > 1 && self.failure.borrow().is_wrong_answer() {
            self.run_ahead([cases].into_iter(), |runs, inputs| {
                inputs.iter().map(|cases| Some(runs.verdict_beside_the_judge(cases))).collect()
            });
        }
    }

    /// Whether an input fails in a new run with the same kind. One bug in memory may die in several ways.
    pub fn fails_again(&self, cases: &[S::Case]) -> bool {
        self.counts(self.candidate_runs().verdict(cases), Failure::is_like)
    }

    /// Whether an input fails in each of several new runs, made side by side. Beyond the `budget`, no more are begun.
    pub fn fails_each_time(&self, cases: &[S::Case], runs: usize, budget: Budget) -> bool {
        let candidate_runs = self.candidate_runs();
        let all = Vec::from_iter(0..runs);
        all.chunks(self.runs_at_once()).take_while(|wave| wave[0] == 0 || !budget.is_spent()).all(|wave| {
            let verdicts = self.job.side_by_side(wave, |_| candidate_runs.verdict(cases));
            verdicts.into_iter().all(|verdict| self.counts(verdict, Failure::is_like))
        })
    }

    /// Counts a run, and returns whether it has failed like the latest failure, which it then replaces.
    fn counts(&self, verdict: RunResult, is_alike: impl Fn(&Failure, &Failure) -> bool) -> bool {
        self.runs.set(self.runs() + 1);
        let mut latest = self.failure.borrow_mut();
        match verdict {
            Err(NotPassed::Failed(failure)) if is_alike(&failure, &latest) => {
                *latest = *failure;
                true
            }
            _ => false,
        }
    }

    /// A solver's crash shows without the reference, which is then asked only whether it crashes too.
    fn seems_illegal(&self, cases: &[S::Case], failure: &Failure) -> bool {
        !failure.needs_judging()
            && self.job.oracle.legality().edited.treats_a_crash_as_rejection()
            && self.job.trial(cases, JudgingLevel::Quick, Mode::Speculative).is_err()
    }

    /// Whether an input does not fail in any way.
    pub fn passes(&self, cases: &[S::Case]) -> bool {
        self.runs.set(self.runs() + 1);
        CandidateRuns { needs_judging: true, ..self.candidate_runs() }.verdict(cases).is_ok()
    }

    fn candidate_runs(&self) -> CandidateRuns<'a, S> {
        let Self { job, solver, peer, timeout, mode, .. } = *self;
        CandidateRuns {
            job,
            solver,
            peer,
            timeout,
            mode,
            needs_judging: self.failure.borrow().needs_judging(),
        }
    }
}

/// A candidate that has not been tried yet.
struct NewCandidate {
    hash: blake3::Hash,
    is_legal: bool,
    /// Whether it is within the examples, where legality is guessed.
    is_within: bool,
}

/// This is false wherever inputs are not generated from a guess, since nothing then has to keep to the examples.
fn is_within_examples<S: Space>(job: &Job<S>, input: &str) -> bool {
    job.oracle.legality().generated == Basis::Guessed && beyond_the_examples(job, input).is_none()
}
