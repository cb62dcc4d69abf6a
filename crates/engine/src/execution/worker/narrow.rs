//! Narrows a failed batch down to one case, or to a sequence of cases none of whose parts fails.

use std::time::Duration;

use super::Worker;
use crate::execution::failure_set::UnconfirmedFailure;
use crate::oracle::{Failure, JudgingLevel, NotPassed, Role};
use crate::runner::{FailureKind, Mode, batch_time};
use crate::space::Space;
use crate::strategy::{Batch, InputResult};
use crate::work::{FatalError, interrupted};

/// A failed batch is split this many ways; with a time-out, each level costs a wait.
const PARTS: usize = 8;
/// Memory that runs out only over more cases than this is a slow leak, and no one case is to blame.
const SHORT_SEQUENCE: usize = 16;

impl<S: Space> Worker<'_, S> {
    /// Tries the parts of a failed `batch` on `solvers`.
    pub(super) fn narrow(
        &mut self,
        batch: &Batch<S>,
        solvers: &[usize],
        unconfirmed: UnconfirmedFailure<S>,
    ) -> Result<InputResult, FatalError> {
        if batch.is_single() {
            return Ok(self.record_batch(batch, unconfirmed));
        }
        let is_new = !self.failure_set.knows(unconfirmed.solver, unconfirmed.failure.kind, batch.number());
        let start = self.job.budget.now();
        let parts = self.search_parts(batch, solvers, &unconfirmed, is_new)?;
        let is_settled = parts == InputResult::Stopped && !self.has_run_out_of_time(batch, &unconfirmed);
        if is_settled || !is_new || is_due_to_batching(&unconfirmed.failure, batch.cases.len(), parts) {
            return Ok(parts);
        }
        Ok(parts.and(if unconfirmed.failure.kind == FailureKind::Timeout {
            self.confirm_hang(batch, unconfirmed, self.job.budget.since(start))?
        } else if unconfirmed.failure.is_speculative {
            self.confirm_speculative_failure(batch, unconfirmed)?
        } else {
            self.record_batch(batch, unconfirmed)
        }))
    }

    /// Judges each part, for as long as the strategy's time and some `grace` last.
    pub(super) fn split(
        &mut self,
        batch: &Batch<S>,
        solvers: &[usize],
        grace: Duration,
    ) -> Result<InputResult, FatalError> {
        let mut tried = InputResult::Passed;
        for part in batch.parts(PARTS) {
            let must_give_up = batch.pacing.deadline.has_passed_by(grace) || self.failure_set.has_error();
            // After Ctrl-C the runner is left to stop, so that the batch is kept as an unconfirmed failure.
            if must_give_up && !interrupted() {
                return Ok(InputResult::Stopped);
            }
            match self.judge_batch(&part, solvers) {
                Err(FatalError::Interrupted) if tried == InputResult::Stopped => break,
                result => tried = tried.and(result?),
            }
        }
        Ok(tried)
    }

    fn search_parts(
        &mut self,
        batch: &Batch<S>,
        solvers: &[usize],
        unconfirmed: &UnconfirmedFailure<S>,
        is_new: bool,
    ) -> Result<InputResult, FatalError> {
        let is_slow = unconfirmed.failure.kind == FailureKind::Timeout;
        let grace = match (is_new, is_slow) {
            (false, _) => Duration::ZERO,
            (true, true) => self.longest_time_limit(),
            (true, false) => self.grace_for_a_sure_failure(),
        };
        // The peer has passed these cases once, and runs again only to be compared with.
        let peers_tally = unconfirmed.peer.map(|peer| (peer, self.tallies[peer].clone()));
        let tried = self.split(batch, solvers, grace);
        if let Some((peer, tally)) = peers_tally {
            self.tallies[peer] = tally;
        }
        match tried {
            // Ctrl-C leaves the whole batch as the best finding so far.
            Err(FatalError::Interrupted) if !is_slow => Ok(InputResult::Unjudged),
            tried => tried,
        }
    }

    /// Narrowing may take half of the reserve, which leaves the other half for confirming and shrinking.
    fn grace_for_a_sure_failure(&self) -> Duration {
        self.job.budget.reserve_time().map_or(Duration::MAX, |reserve| reserve / 2)
    }

    /// Whether the time ended before any part of a batch was seen to fail. The whole batch is then the failing input.
    fn has_run_out_of_time(&self, batch: &Batch<S>, unconfirmed: &UnconfirmedFailure<S>) -> bool {
        let kind = unconfirmed.failure.kind;
        let last = batch.numbers.iter().copied().max().unwrap_or(0);
        kind != FailureKind::Timeout
            && batch.pacing.deadline.has_passed_by(self.grace_for_a_sure_failure())
            && !self.failure_set.knows(unconfirmed.solver, kind, last)
    }

    fn confirm_speculative_failure(
        &self,
        batch: &Batch<S>,
        unconfirmed: UnconfirmedFailure<S>,
    ) -> Result<InputResult, FatalError> {
        let UnconfirmedFailure { solver, peer, .. } = unconfirmed;
        let Ok(trial) = self.job.trial_with_peer(&batch.cases, JudgingLevel::Quick, Mode::Speculative, peer)
        else {
            return self.record_if_it_fails_again(batch, unconfirmed);
        };
        let speculative = self.repeat_speculatively(&trial, solver, unconfirmed.failure.clone());
        let failure = match self.job.verdict(solver, &batch.cases, JudgingLevel::Thorough) {
            Ok(()) if self.is_flaky(&batch.cases, solver, peer, &speculative) => speculative.failure,
            Ok(()) | Err(NotPassed::Rejected) => return Ok(InputResult::Passed),
            Err(NotPassed::Failed(failure)) => *failure,
            Err(NotPassed::Fatal(fatal)) => return Err(fatal),
        };
        Ok(self.record_batch(batch, UnconfirmedFailure { failure, ..unconfirmed }))
    }

    /// A slow batch is no time-out. Only if its parts were quick may the solver hang on the sequence.
    fn confirm_hang(
        &self,
        batch: &Batch<S>,
        unconfirmed: UnconfirmedFailure<S>,
        parts_took: Duration,
    ) -> Result<InputResult, FatalError> {
        // A part may well have been run in isolation.
        let startup = batch.pacing.startup.max(self.job.runner(unconfirmed.solver).startup());
        let quick_parts_take = 3 * batch_time(startup) + PARTS as u32 * startup;
        if parts_took > quick_parts_take {
            return Ok(InputResult::Passed);
        }
        self.record_if_it_fails_again(batch, unconfirmed)
    }

    fn record_if_it_fails_again(
        &self,
        batch: &Batch<S>,
        unconfirmed: UnconfirmedFailure<S>,
    ) -> Result<InputResult, FatalError> {
        match self.job.verdict(unconfirmed.solver, &batch.cases, JudgingLevel::Thorough) {
            Ok(()) | Err(NotPassed::Rejected) => Ok(InputResult::Passed),
            Err(NotPassed::Failed(failure)) => {
                Ok(self.record_batch(batch, UnconfirmedFailure { failure: *failure, ..unconfirmed }))
            }
            Err(NotPassed::Fatal(fatal)) => Err(fatal),
        }
    }

    fn record_batch(&self, batch: &Batch<S>, unconfirmed: UnconfirmedFailure<S>) -> InputResult {
        // With a broken judge, no later result of the search could be trusted.
        if !unconfirmed.failure.is_solver_failure() {
            self.failure_set.close_from(batch.number());
        }
        self.failure_set.record(batch.number(), unconfirmed);
        InputResult::Stopped
    }

    fn longest_time_limit(&self) -> Duration {
        self.solvers
            .iter()
            .filter_map(|&solver| self.job.runner(solver).time_limit())
            .max()
            .unwrap_or_default()
    }
}

/// Whether a failure that no part of a batch has comes only of running its cases together. So it is with a case that
/// is too much for the reference: it fails the batch, and goes unjudged as one of the `parts`.
fn is_due_to_batching(failure: &Failure, cases: usize, parts: InputResult) -> bool {
    match failure.kind {
        FailureKind::Memory if failure.role == Role::Reference && parts == InputResult::Unjudged => true,
        FailureKind::Memory => cases > SHORT_SEQUENCE,
        // With no expected output to go by, the output limit does not grow with the batch.
        FailureKind::OutputLimit => failure.expected.is_none(),
        FailureKind::WrongAnswer | FailureKind::Crash | FailureKind::Timeout => false,
    }
}
