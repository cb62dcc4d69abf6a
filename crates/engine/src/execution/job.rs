//! What the engine works with.

use std::sync::LazyLock;

use super::Counts;
use super::trial::Trial;
use crate::oracle::{JudgingLevel, NotPassed, SharedOracle};
use crate::runner::{Mode, Runner, Solver, TimeoutPolicy};
use crate::space::{Input, Space};
use crate::store::Corpus;
use crate::work::{Budget, Monitor, interrupted, on_threads};

/// Some solvers of one problem, their judge, and where their failures are kept.
pub struct Job<'a, S: Space> {
    pub space: &'a S,
    pub oracle: SharedOracle<'a, S>,
    /// Elsewhere in the engine, a solver is its place in this list.
    pub solvers: &'a [Solver<'a, S>],
    pub corpus: &'a Corpus,
    pub monitor: &'a Monitor,
    pub budget: Budget,
    /// Whether to look for one finding of each kind for each solver, and not just for its first.
    pub keep_going: bool,
    /// How many runs may be made at once outside a strategy, as in confirming and shrinking.
    pub runs_at_once: usize,
}

impl<'a, S: Space> Job<'a, S> {
    /// A job for one solver, with no display of progress.
    pub fn of_one(
        space: &'a S,
        oracle: SharedOracle<'a, S>,
        solver: &'a Solver<'a, S>,
        corpus: &'a Corpus,
    ) -> Self {
        static UNSEEN: LazyLock<Monitor> = LazyLock::new(Monitor::default);
        let solvers = std::slice::from_ref(solver);
        Self {
            space,
            oracle,
            solvers,
            corpus,
            monitor: &UNSEEN,
            budget: Budget::default(),
            keep_going: false,
            runs_at_once: 1,
        }
    }

    /// Whether Ctrl-C or the monitor has ended the search.
    pub fn is_cancelled(&self) -> bool {
        interrupted() || self.monitor.is_cancelled()
    }

    pub fn all_solvers(&self) -> Vec<usize> {
        (0..self.solvers.len()).collect()
    }

    /// How many cases count toward a pass: the judged ones, or without a reference all that were run.
    pub fn counted_cases(&self, counts: Counts) -> u64 {
        if self.oracle.has_reference() { counts.judged() } else { counts.all() }
    }

    /// Does `work` on each item, and keeps the order. With one run at a time, it stays on this thread and its stack.
    pub(crate) fn side_by_side<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> T + Sync,
    ) -> Vec<T> {
        match self.runs_at_once {
            1 => items.iter().map(work).collect(),
            threads => on_threads(threads, items, work),
        }
    }

    pub(super) fn runner(&self, solver: usize) -> &'a dyn Runner<S> {
        &*self.solvers[solver].runner
    }

    pub fn runners(&self, solvers: &[usize]) -> Vec<&'a dyn Runner<S>> {
        solvers.iter().map(|&solver| self.runner(solver)).collect()
    }

    pub(super) fn can_speculate(&self, solvers: &[usize]) -> bool {
        // Every solver is asked, so that each can say later why it was not kept warm.
        solvers
            .iter()
            .fold(self.oracle.can_speculate(), |any, &solver| any | self.runner(solver).can_speculate())
    }

    pub(super) fn name(&self, solver: usize) -> &'a str {
        &self.solvers[solver].name
    }

    pub(super) fn trial<'t>(
        &'t self,
        cases: &'t [S::Case],
        level: JudgingLevel,
        mode: Mode,
    ) -> Result<Trial<'t, S>, NotPassed> {
        Trial::new(self.oracle, Input::new(self.space, cases), level, mode)
    }

    /// Like [`trial`](Self::trial), but where nothing judges, the answers of `peer` are expected.
    pub(super) fn trial_with_peer<'t>(
        &'t self,
        cases: &'t [S::Case],
        level: JudgingLevel,
        mode: Mode,
        peer: Option<usize>,
    ) -> Result<Trial<'t, S>, NotPassed> {
        let mut trial = self.trial(cases, level, mode)?;
        if let Some(peer) = peer {
            trial.or_ask(|trial| trial.verdict(self.runner(peer), TimeoutPolicy::PerCase, mode));
        }
        Ok(trial)
    }

    /// The verdict on one solver and one input, with the full time limit.
    pub(super) fn verdict(
        &self,
        solver: usize,
        cases: &[S::Case],
        level: JudgingLevel,
    ) -> Result<(), NotPassed> {
        self.trial(cases, level, Mode::Isolated)?
            .verdict(self.runner(solver), TimeoutPolicy::PerCase, Mode::Isolated)
            .map(drop)
    }
}
