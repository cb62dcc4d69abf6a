//! Judges one solver on one batch. A pass may rest on speculative runs, and a new failure is run again in isolation.

use std::time::Duration;

use super::Worker;
use crate::execution::trial::Trial;
use crate::oracle::{Failure, JudgingLevel, NotPassed};
use crate::runner::{Mode, Outcome, Output, TimeoutPolicy};
use crate::space::Space;
use crate::strategy::Batch;

/// A solver that is quicker than this makes so many runs that an unjudged one is no loss.
const SLOW_RUN: Duration = Duration::from_millis(10);

/// One solver's run on a batch.
pub struct SolverRun<S: Space> {
    pub solver: usize,
    pub timeout: TimeoutPolicy,
    pub speculative_run: Option<Outcome<S::Answer>>,
    /// The solver whose answers the trial expects, where nothing judges.
    pub peer: Option<usize>,
}

impl<'a, S: Space> Worker<'a, S> {
    /// A speculative trial is set up again in isolation before any solver can fail it.
    pub(super) fn verdict<'t>(
        &mut self,
        batch: &'t Batch<S>,
        trial: &mut Trial<'t, S>,
        solver_run: SolverRun<S>,
    ) -> Result<Output<S::Answer>, NotPassed>
    where
        'a: 't,
    {
        let SolverRun { solver, timeout, speculative_run, peer } = solver_run;
        if let Some(outcome) = &speculative_run {
            self.judge_a_slow_run(batch, trial, solver, outcome)?;
        }
        let speculative = speculative_run.map(|outcome| trial.verdict_on(outcome));
        let speculative_failure = match speculative {
            Some(Ok(output)) => {
                self.slowest_batches[solver].note_for_later(batch, output.cpu.unwrap_or_default());
                // This solver's answers may be what later solvers are compared with.
                if !trial.is_judged() {
                    trial.mode = Mode::Speculative;
                }
                return Ok(Output { cpu: None, ..output });
            }
            Some(Err(NotPassed::Failed(failure))) if self.needs_no_isolated_run(batch, solver, &failure) => {
                return Err(NotPassed::Failed(Failure { is_speculative: true, ..*failure }.into()));
            }
            Some(Err(NotPassed::Failed(failure))) if failure.is_solver_failure() => {
                self.repeat_speculatively(trial, solver, *failure)
            }
            _ => return self.run_in_isolation(batch, trial, solver, timeout, peer),
        };
        // A solver that uses randomness may need several tries to fail again.
        for _ in 1..self.job.runner(solver).runs_to_confirm() {
            self.run_in_isolation(batch, trial, solver, timeout, peer)?;
        }
        let output = self.run_in_isolation(batch, trial, solver, timeout, peer)?;
        match self.is_flaky(&batch.cases, solver, peer, &speculative_failure) {
            true => Err(speculative_failure.failure.into()),
            false => Ok(output),
        }
    }

    fn run_in_isolation<'t>(
        &self,
        batch: &'t Batch<S>,
        trial: &mut Trial<'t, S>,
        solver: usize,
        timeout: TimeoutPolicy,
        peer: Option<usize>,
    ) -> Result<Output<S::Answer>, NotPassed>
    where
        'a: 't,
    {
        let outcome = trial.run(self.job.runner(solver), timeout);
        self.judge_a_slow_run(batch, trial, solver, &outcome)?;
        let outcome = match outcome {
            Ok(output) if trial.mode == Mode::Speculative && trial.accepts(&output.answers) => {
                return Ok(output);
            }
            outcome => outcome,
        };
        if trial.mode == Mode::Speculative {
            // The reference's reach may have been lowered since it judged this input.
            let level = if trial.is_judged() && peer.is_none() {
                JudgingLevel::Thorough
            } else {
                JudgingLevel::Quick
            };
            *trial = self.job.trial_with_peer(&batch.cases, level, Mode::Isolated, peer)?;
        }
        trial.verdict_on(outcome)
    }

    /// A slow solver makes few runs, so the oracle is asked again before one of them goes unjudged.
    fn judge_a_slow_run<'t>(
        &self,
        batch: &'t Batch<S>,
        trial: &mut Trial<'t, S>,
        solver: usize,
        outcome: &Outcome<S::Answer>,
    ) -> Result<(), NotPassed>
    where
        'a: 't,
    {
        let (Ok(Output { cpu: Some(cpu), .. }), [case]) = (outcome, &batch.cases[..]) else { return Ok(()) };
        let took = cpu.saturating_sub(2 * self.job.runner(solver).startup());
        if took < SLOW_RUN || trial.is_judged() || self.job.oracle.within_reach(self.job.space, case) {
            return Ok(());
        }
        match self.job.trial(&batch.cases, JudgingLevel::AfterASlowRun(took), Mode::Isolated) {
            Ok(again) if again.is_judged() => *trial = again,
            // A judge's failure is left to the runs that are made to confirm one.
            Ok(_) | Err(NotPassed::Failed(_)) => {}
            Err(not_passed) => return Err(not_passed),
        }
        Ok(())
    }

    /// Whether an isolated run is needless, because the failure is known already or the batch's parts are tried next.
    fn needs_no_isolated_run(&self, batch: &Batch<S>, solver: usize, failure: &Failure) -> bool {
        let will_be_split = !batch.is_single() && !failure.is_disputed();
        failure.is_solver_failure()
            && (will_be_split || self.failure_set.knows(solver, failure.kind, batch.number()))
    }
}
