//! Narrows a failed batch down to one case, or to a sequence of cases none of whose parts fails.

use std::time::Duration;

use super::Worker;
use crate::execution::board::Suspect;
use crate::oracle::{Effort, Fault, Stop};
use crate::runner::{Kind, batch_time};
use crate::space::Space;
use crate::strategy::{Batch, Tried};
use crate::work::{Halt, interrupted};

/// A failed batch is split this many ways; with a time-out, each level costs a wait.
const PARTS: usize = 8;
/// Memory that runs out only over more cases than this is a slow leak, and no case's fault.
const SHORT_SEQUENCE: usize = 16;

impl<S: Space> Worker<'_, S> {
    /// Tries the parts of a failed `batch` on `solvers`.
    pub(super) fn narrow(
        &mut self,
        batch: &Batch<S>,
        solvers: &[usize],
        suspect: Suspect<S>,
    ) -> Result<Tried, Halt> {
        if batch.is_single() {
            return Ok(self.record_batch(batch, suspect));
        }
        let is_news = !self.board.knows(suspect.solver, suspect.fault.kind, batch.number());
        let start = self.job.budget.now();
        let parts = self.hunt_in_parts(batch, solvers, &suspect, is_news)?;
        if parts == Tried::Settled || !is_news || is_only_the_sum(&suspect.fault, batch.cases.len()) {
            return Ok(parts);
        }
        Ok(parts.and(if suspect.fault.kind == Kind::Timeout {
            self.confirm_hang(batch, suspect, self.job.budget.since(start))?
        } else if suspect.fault.is_proposed {
            self.record_if_it_fails_again(batch, suspect)?
        } else {
            self.record_batch(batch, suspect)
        }))
    }

    /// Judges each part, for as long as the strategy's time and some `grace` last.
    pub(super) fn split(
        &mut self,
        batch: &Batch<S>,
        solvers: &[usize],
        grace: Duration,
    ) -> Result<Tried, Halt> {
        let mut tried = Tried::Passed;
        for part in batch.parts(PARTS) {
            let must_give_up = batch.pacing.deadline.has_passed_by(grace) || self.board.has_trouble();
            // After Ctrl-C the runner is left to stop, so that the batch is kept as an unconfirmed failure.
            if must_give_up && !interrupted() {
                return Ok(Tried::Settled);
            }
            match self.judge_batch(&part, solvers) {
                Err(Halt::Interrupted) if tried == Tried::Settled => break,
                result => tried = tried.and(result?),
            }
        }
        Ok(tried)
    }

    fn hunt_in_parts(
        &mut self,
        batch: &Batch<S>,
        solvers: &[usize],
        suspect: &Suspect<S>,
        is_news: bool,
    ) -> Result<Tried, Halt> {
        let is_slow = suspect.fault.kind == Kind::Timeout;
        // The end of the strategy's time ends the search for a slow case, but never the search for a sure failure.
        let grace = match (is_news, is_slow) {
            (false, _) => Duration::ZERO,
            (true, true) => self.longest_time_limit(),
            (true, false) => Duration::MAX,
        };
        // The peer has passed these cases once, and runs again only to be compared with.
        let peers_tally = suspect.peer.map(|peer| (peer, self.tallies[peer].clone()));
        let tried = self.split(batch, solvers, grace);
        if let Some((peer, tally)) = peers_tally {
            self.tallies[peer] = tally;
        }
        match tried {
            // Ctrl-C leaves the whole batch as the best finding so far.
            Err(Halt::Interrupted) if !is_slow => Ok(Tried::Unjudged),
            tried => tried,
        }
    }

    /// A slow batch is no time-out. Only if its parts were quick may the solver hang on the sequence.
    fn confirm_hang(
        &self,
        batch: &Batch<S>,
        suspect: Suspect<S>,
        parts_took: Duration,
    ) -> Result<Tried, Halt> {
        // A part may well have been run without a fast path.
        let startup = batch.pacing.startup.max(self.job.runner(suspect.solver).startup());
        let quick_parts_take = 3 * batch_time(startup) + PARTS as u32 * startup;
        if parts_took > quick_parts_take {
            return Ok(Tried::Passed);
        }
        self.record_if_it_fails_again(batch, suspect)
    }

    fn record_if_it_fails_again(&self, batch: &Batch<S>, suspect: Suspect<S>) -> Result<Tried, Halt> {
        match self.job.verdict(suspect.solver, &batch.cases, Effort::Thorough) {
            Ok(()) | Err(Stop::Rejected) => Ok(Tried::Passed),
            Err(Stop::Fault(fault)) => Ok(self.record_batch(batch, Suspect { fault: *fault, ..suspect })),
            Err(Stop::Halt(halt)) => Err(halt),
        }
    }

    fn record_batch(&self, batch: &Batch<S>, suspect: Suspect<S>) -> Tried {
        // With a broken judge, no later result of the search could be trusted.
        if !suspect.fault.is_solvers() {
            self.board.close_from(batch.number());
        }
        self.board.record(batch.number(), suspect);
        Tried::Settled
    }

    fn longest_time_limit(&self) -> Duration {
        self.solvers
            .iter()
            .filter_map(|&solver| self.job.runner(solver).time_limit())
            .max()
            .unwrap_or_default()
    }
}

/// Whether a fault that no part of a batch has comes only of there being so many cases.
fn is_only_the_sum(fault: &Fault, cases: usize) -> bool {
    match fault.kind {
        Kind::Memory => cases > SHORT_SEQUENCE,
        // With no expected output to go by, the output limit does not grow with the batch.
        Kind::OutputLimit => fault.expected.is_none(),
        Kind::WrongAnswer | Kind::Crash | Kind::Timeout => false,
    }
}
