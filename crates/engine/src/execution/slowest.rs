//! Finds the case on which a solver is slowest, although most cases are timed only in batches.

use std::time::Duration;

use super::{Job, Tally};
use crate::oracle::JudgingLevel;
use crate::runner::{Mode, TimeoutPolicy};
use crate::space::Space;
use crate::strategy::Batch;

/// The halves of the batch that took longest. The slowest case is likely to be in one of them.
pub struct SlowestBatch<S: Space> {
    cpu: Duration,
    halves: Vec<Batch<S>>,
}

impl<S: Space> Default for SlowestBatch<S> {
    fn default() -> Self {
        Self { cpu: Duration::ZERO, halves: Vec::new() }
    }
}

impl<S: Space> SlowestBatch<S> {
    /// Notes a batch's time. The time of a single case goes straight to the tally.
    pub fn note(&mut self, space: &S, batch: &Batch<S>, cpu: Duration, tally: &mut Tally) {
        if let [case] = &batch.cases[..] {
            tally.time_case(cpu, space.size(case), || batch.origin.to_string());
        } else {
            self.note_for_later(batch, cpu);
        }
    }

    /// Notes a time that is not that of a single case in an isolated run, so that it can be measured properly later.
    pub fn note_for_later(&mut self, batch: &Batch<S>, cpu: Duration) {
        if cpu > self.cpu {
            *self = Self { cpu, halves: batch.parts(2) };
        }
    }

    pub fn merge(&mut self, other: Self) {
        if other.cpu > self.cpu {
            *self = other;
        }
    }

    /// Follows the slower half down to one case, and times that alone.
    pub fn time_slowest_case(&mut self, job: &Job<S>, solver: usize, tally: &mut Tally) {
        while !self.halves.is_empty() {
            for half in std::mem::take(self).halves {
                if let Some(cpu) = time_again(job, solver, &half) {
                    self.note(job.space, &half, cpu, tally);
                }
            }
        }
    }
}

/// The run gets the whole time limit, since a shorter time would lose the slowest cases and leave the quick ones.
fn time_again<S: Space>(job: &Job<S>, solver: usize, batch: &Batch<S>) -> Option<Duration> {
    let trial = job.trial(&batch.cases, JudgingLevel::Unjudged, Mode::Isolated).ok()?;
    trial.verdict(job.runner(solver), TimeoutPolicy::PerFile, Mode::Isolated).ok()?.cpu
}
