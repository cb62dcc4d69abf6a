//! Finds the case on which a solver is slowest, although most cases are timed only in batches.

use std::time::Duration;

use super::Worker;
use crate::runner::Patience;
use crate::space::Space;
use crate::strategy::{Batch, Origin};

/// The halves of the batch that took longest. The slowest case is likely to be in one of them.
pub struct Heaviest<S: Space> {
    cpu: Duration,
    halves: Vec<Batch<S>>,
}

impl<S: Space> Default for Heaviest<S> {
    fn default() -> Self {
        Self { cpu: Duration::ZERO, halves: Vec::new() }
    }
}

impl<S: Space> Worker<'_, S> {
    pub(super) fn time_case(&mut self, solver: usize, case: &S::Case, origin: &Origin, cpu: Duration) {
        self.tallies[solver].time(cpu, self.job.space.size(case), || origin.to_string());
    }

    pub(super) fn time_batch(&mut self, solver: usize, batch: &Batch<S>, cpu: Duration) {
        if let [case] = &batch.cases[..] {
            self.time_case(solver, case, &batch.origin, cpu);
        } else if cpu > self.heaviest[solver].cpu {
            self.heaviest[solver] = Heaviest { cpu, halves: batch.parts(2) };
        }
    }

    /// Follows the slower half of the heaviest batch down to one case, and times that alone.
    pub fn time_slowest_case(workers: &mut [Self], solver: usize) {
        let Some(worker) = workers.iter_mut().max_by_key(|worker| worker.heaviest[solver].cpu) else {
            return;
        };
        while !worker.heaviest[solver].halves.is_empty() {
            for half in std::mem::take(&mut worker.heaviest[solver]).halves {
                if let Some(cpu) = worker.time_again(solver, &half) {
                    worker.time_batch(solver, &half, cpu);
                }
            }
        }
    }

    fn time_again(&self, solver: usize, batch: &Batch<S>) -> Option<Duration> {
        let trial = self.job.unjudged_trial(&batch.cases).ok()?;
        trial.verdict(self.job.runner(solver), Patience::Brief).ok()?.cpu
    }
}
