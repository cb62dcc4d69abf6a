//! Judges a batch once, and compares each solver with the result. A failure goes on to be narrowed down.

use std::time::Duration;

use super::Worker;
use super::lookahead::{Lookahead, Speculation, SpeculativeRuns};
use super::verdict::SolverRun;
use crate::execution::failure_set::UnconfirmedFailure;
use crate::execution::trial::Trial;
use crate::oracle::{Failure, NotPassed};
use crate::runner::{FailureKind, TimeoutPolicy};
use crate::space::Space;
use crate::strategy::{Batch, InputResult, Observation};
use crate::work::FatalError;

impl<'a, S: Space> Worker<'a, S> {
    pub(super) fn judge_batch(
        &mut self,
        batch: &Batch<S>,
        solvers: &[usize],
    ) -> Result<InputResult, FatalError> {
        self.judge_next(&mut Lookahead::new(self.job, std::slice::from_ref(batch)), solvers)
    }

    pub(super) fn judge_next<'t>(
        &mut self,
        ahead: &mut Lookahead<'t, S>,
        solvers: &[usize],
    ) -> Result<InputResult, FatalError>
    where
        'a: 't,
    {
        let batch = ahead.batch();
        let solvers = self.wanted(solvers, batch.number());
        let Some(&last) = solvers.last() else {
            ahead.skip();
            return Ok(InputResult::Stopped);
        };
        // One case that is out of reach would leave all the others unjudged.
        if let Some([near, far]) = batch.divided(|case| self.job.oracle.within_reach(self.job.space, case)) {
            ahead.skip();
            return Ok(self.judge_batch(&near, &solvers)?.and(self.judge_batch(&far, &solvers)?));
        }
        let Speculation { trial, speculative_runs } =
            ahead.take(&solvers, |batch, solver| self.timeout(batch, solver));
        match trial {
            Ok(trial) => {
                self.strategy.learn(Observation::Expected(&trial.input, &trial.expected));
                self.run_solvers(batch, &solvers, trial, speculative_runs)
            }
            Err(NotPassed::Rejected) => self.leave_out_illegal_cases(batch, &solvers),
            Err(not_passed)
                if batch.origin.may_be_edited()
                    && self.job.oracle.legality().refutes_an_edit(&not_passed) =>
            {
                self.leave_out_illegal_cases(batch, &solvers)
            }
            Err(NotPassed::Failed(failure)) => {
                self.narrow(batch, &solvers, unconfirmed(batch, last, *failure))
            }
            Err(NotPassed::Fatal(fatal)) => Err(fatal),
        }
    }

    /// Where nothing is known of the right output, the first solver to pass is a peer for the others.
    fn run_solvers<'t>(
        &mut self,
        batch: &'t Batch<S>,
        solvers: &[usize],
        mut trial: Trial<'t, S>,
        mut speculative_runs: SpeculativeRuns<S>,
    ) -> Result<InputResult, FatalError>
    where
        'a: 't,
    {
        let mut tried = InputResult::Passed;
        let mut peer = None;
        for &solver in solvers {
            let timeout = self.timeout(batch, solver);
            let speculative_run =
                speculative_runs.iter_mut().find(|(asked, _)| *asked == solver).and_then(|(_, it)| it.take());
            match self.verdict(batch, &mut trial, SolverRun { solver, timeout, speculative_run, peer }) {
                Ok(output) => {
                    self.tallies[solver].count(&trial);
                    // Agreeing with a peer does not count as being judged.
                    self.tallies[solver].note_output(&trial, &output, trial.is_judged() && peer.is_none());
                    tried = tried.and(InputResult::passing(trial.is_judged()));
                    if let Some(cpu) = output.cpu {
                        self.slowest_batches[solver].note(
                            self.job.space,
                            batch,
                            cpu,
                            &mut self.tallies[solver],
                        );
                    }
                    if trial.expect_peers_answers(output.answers) {
                        peer = Some(solver);
                    }
                }
                Err(NotPassed::Failed(failure)) if self.is_old_wrong_answer(batch, solver, &failure) => {
                    self.tallies[solver].count(&trial);
                    tried = InputResult::Stopped;
                }
                Err(NotPassed::Failed(failure)) => {
                    // A larger batch is counted as its parts, and a run whose time was cut short shows nothing.
                    if batch.is_single() && (failure.is_wrong_answer() || timeout != TimeoutPolicy::Minimal) {
                        self.tallies[solver].count(&trial);
                    }
                    let peer = peer.filter(|_| failure.is_wrong_answer());
                    let involved: Vec<usize> = peer.into_iter().chain([solver]).collect();
                    let unconfirmed = UnconfirmedFailure { peer, ..unconfirmed(batch, solver, *failure) };
                    tried = tried.and(self.narrow(batch, &involved, unconfirmed)?);
                }
                // The validator's isolated run contradicts its speculative one.
                Err(NotPassed::Rejected) => {
                    return Ok(tried.and(self.leave_out_illegal_cases(batch, solvers)?));
                }
                Err(NotPassed::Fatal(fatal)) => return Err(fatal),
            }
        }
        Ok(tried)
    }

    fn leave_out_illegal_cases(
        &mut self,
        batch: &Batch<S>,
        solvers: &[usize],
    ) -> Result<InputResult, FatalError> {
        if !batch.is_single() {
            return self.split(batch, solvers, Duration::ZERO);
        }
        self.rejected += 1;
        self.strategy.learn(Observation::Rejected);
        Ok(InputResult::Rejected)
    }

    fn timeout(&self, batch: &Batch<S>, solver: usize) -> TimeoutPolicy {
        if self.failure_set.knows(solver, FailureKind::Timeout, batch.number()) {
            TimeoutPolicy::Minimal
        } else if batch.is_single() {
            TimeoutPolicy::PerCase
        } else {
            TimeoutPolicy::Brief
        }
    }

    /// A batch with a known wrong answer ran to its end, so it hides no failure of another kind.
    fn is_old_wrong_answer(&self, batch: &Batch<S>, solver: usize, failure: &Failure) -> bool {
        failure.is_wrong_answer() && self.failure_set.knows(solver, failure.kind, batch.number())
    }
}

fn unconfirmed<S: Space>(batch: &Batch<S>, solver: usize, failure: Failure) -> UnconfirmedFailure<S> {
    UnconfirmedFailure::new(solver, batch.cases.clone(), failure, batch.origin.clone())
}
