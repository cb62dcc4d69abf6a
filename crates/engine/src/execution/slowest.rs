//! Finds the case on which a solver is slowest, although most cases are timed only in batches.

use std::time::Duration;

use super::failure_set::UnconfirmedFailure;
use super::{Job, Tally};
use crate::oracle::{JudgingLevel, NotPassed};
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

    /// Follows the slower half down to one case, and times that alone. A case that fails alone is returned.
    pub fn time_slowest_case(
        &mut self,
        job: &Job<S>,
        solver: usize,
        tally: &mut Tally,
    ) -> Option<UnconfirmedFailure<S>> {
        while !self.halves.is_empty() {
            for half in std::mem::take(self).halves {
                match time_again(job, solver, &half) {
                    Ok(Some(cpu)) => self.note(job.space, &half, cpu, tally),
                    Err(NotPassed::Failed(failure)) if half.is_single() && failure.is_solver_failure() => {
                        return Some(UnconfirmedFailure::new(solver, half.cases, *failure, half.origin));
                    }
                    _ => {}
                }
            }
        }
        None
    }
}

/// The run gets the whole time limit, since a shorter time would lose the slowest cases and leave the quick ones.
fn time_again<S: Space>(
    job: &Job<S>,
    solver: usize,
    batch: &Batch<S>,
) -> Result<Option<Duration>, NotPassed> {
    let trial = job.trial(&batch.cases, JudgingLevel::Unjudged, Mode::Isolated)?;
    Ok(trial.verdict(job.runner(solver), TimeoutPolicy::PerFile, Mode::Isolated)?.cpu)
}
