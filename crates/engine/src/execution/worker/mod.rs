//! One thread of the loop: the executor that tries a strategy's inputs.

mod batch;
mod lookahead;
mod narrow;
mod unrepeated;
mod verdict;
mod whole;

use self::lookahead::Lookahead;
use super::failure_set::FailureSet;
use super::slowest::SlowestBatch;
use super::{Job, Tally};
use crate::space::Space;
use crate::strategy::{Batch, Executor, InputResult, Strategy, WholeInput};
use crate::work::FatalError;

pub struct Worker<'a, S: Space> {
    job: &'a Job<'a, S>,
    strategy: &'a dyn Strategy<S>,
    /// Those of the job's solvers that the strategy is for.
    solvers: &'a [usize],
    failure_set: &'a FailureSet<S>,
    /// One tally for each of the job's solvers.
    pub tallies: Vec<Tally>,
    pub slowest_batches: Vec<SlowestBatch<S>>,
    pub rejected: u64,
    /// For each solver, how many of its cases the monitor knows of.
    told: Vec<u64>,
}

impl<'a, S: Space> Worker<'a, S> {
    pub fn new(
        job: &'a Job<'a, S>,
        strategy: &'a dyn Strategy<S>,
        solvers: &'a [usize],
        failure_set: &'a FailureSet<S>,
    ) -> Self {
        let tallies = vec![Tally::default(); job.solvers.len()];
        let slowest_batches = job.solvers.iter().map(|_| SlowestBatch::default()).collect();
        let told = vec![0; job.solvers.len()];
        Self { job, strategy, solvers, failure_set, tallies, slowest_batches, rejected: 0, told }
    }

    pub fn tell_the_monitor(&mut self) {
        for &solver in self.solvers {
            let count = self.job.counted_cases(self.tallies[solver].total());
            if let new @ 1.. = count - std::mem::replace(&mut self.told[solver], count) {
                self.job.monitor.add_cases(solver, new);
            }
        }
    }

    /// Those of `solvers` whose failure at `number` could be new.
    fn wanted(&self, solvers: &[usize], number: u64) -> Vec<usize> {
        solvers.iter().copied().filter(|&solver| self.failure_set.wants(solver, number)).collect()
    }
}

impl<S: Space> Executor<S> for Worker<'_, S> {
    fn wants(&self, number: u64) -> bool {
        !self.wanted(self.solvers, number).is_empty()
    }

    fn is_cancelled(&self) -> bool {
        self.job.is_cancelled() || self.failure_set.has_error()
    }

    fn has_had_output(&self) -> bool {
        self.solvers.iter().all(|&solver| self.tallies[solver].has_printed)
    }

    fn try_whole(&mut self, whole: WholeInput<S>) -> Result<InputResult, FatalError> {
        self.judge_whole(&whole)
    }

    fn try_batches(
        &mut self,
        batches: &[Batch<S>],
        each: &mut dyn FnMut(&Batch<S>, InputResult),
    ) -> Result<(), FatalError> {
        let mut ahead = Lookahead::new(self.job, batches);
        for batch in batches {
            each(batch, self.judge_next(&mut ahead, self.solvers)?);
            if self.is_cancelled() {
                break;
            }
            if batch.pacing.deadline.has_passed() {
                // A hang may have used up the time.
                if ahead.skip_passed_batches() {
                    each(ahead.batch(), self.judge_next(&mut ahead, self.solvers)?);
                }
                break;
            }
        }
        Ok(())
    }
}
