//! Inputs from a list, each of which is run as it is, until the list or the time ends.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Batch, Executor, Origin, Pacing, Step, Strategy};
use crate::space::Space;
use crate::work::{Deadline, FatalError, locked};

/// This many inputs share one speculative call, or fewer if they hold this many values together.
const ROUND: usize = 64;
const ROUND_BULK: usize = 20_000;

type Inputs<'a, C> = Box<dyn Iterator<Item = (u64, Vec<C>)> + Send + 'a>;

pub struct Listed<'a, S: Space> {
    space: &'a S,
    inputs: Mutex<Inputs<'a, S::Case>>,
    origin: Origin,
    deadline: Deadline,
    jobs: usize,
    done: AtomicU64,
}

impl<'a, S: Space> Listed<'a, S> {
    /// An input without cases is passed over.
    pub fn new(
        space: &'a S,
        inputs: impl Iterator<Item = Vec<S::Case>> + Send + 'a,
        origin: Origin,
        deadline: Deadline,
        jobs: usize,
    ) -> Self {
        let inputs = Mutex::new(Box::new((0_u64..).zip(inputs)) as Inputs<_>);
        Self { space, inputs, origin, deadline, jobs, done: 0.into() }
    }

    /// The number of inputs that have been run or rejected.
    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// The next few inputs, or `None` at the end of the list.
    fn round(&self) -> Option<Vec<Batch<S>>> {
        let mut inputs = locked(&self.inputs);
        let mut batches = Vec::new();
        let mut bulk = 0;
        let mut taken = 0;
        for (number, cases) in inputs.by_ref().take(ROUND) {
            taken += 1;
            bulk += cases.iter().map(|case| self.space.bulk(case)).sum::<usize>();
            let pacing = Pacing { deadline: self.deadline, ..Pacing::default() };
            let batch =
                Batch { numbers: vec![number; cases.len()], cases, origin: self.origin.clone(), pacing };
            batches.extend((!batch.cases.is_empty()).then_some(batch));
            if bulk > ROUND_BULK {
                break;
            }
        }
        (taken > 0).then_some(batches)
    }
}

impl<S: Space> Strategy<S> for Listed<'_, S> {
    fn activity(&self) -> &'static str {
        "searching"
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let round = if self.deadline.has_passed() { None } else { self.round() };
        let is_wanted =
            |batches: &Vec<Batch<S>>| batches.first().is_none_or(|first| executor.wants(first.number()));
        let Some(batches) = round.filter(is_wanted) else { return Ok(Step::Finished) };
        executor.try_batches(&batches, &mut |_, _| _ = self.done.fetch_add(1, Relaxed))?;
        Ok(Step::Took(batches.len() as u64))
    }
}
