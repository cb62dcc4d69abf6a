//! Goes through a proof's units once more, and records nothing.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use dissent_engine::execution::Run;
use dissent_engine::space::Space;
use dissent_engine::strategy::{Executor, Step, Strategy};
use dissent_engine::work::{Deadline, FatalError, Shard, locked};

use crate::{Assignment, Method, Unproved};

/// Steps of this prime go through all of a stage's units, and the first few are spread over the stage.
const STRIDE: u128 = (1 << 61) - 1;

/// The strategy for another build of the solver, or for another hash seed. It takes the smallest size first.
pub struct RepeatedProof<'a, S: Space> {
    method: &'a dyn Method<S>,
    units: Mutex<Box<dyn Iterator<Item = Assignment> + Send + 'a>>,
}

impl<'a, S: Space> RepeatedProof<'a, S> {
    pub fn new(method: &'a dyn Method<S>, shard: Shard, deadline: Deadline) -> Self {
        Self::of_stages(method, 0..method.stages().len(), shard, deadline)
    }

    fn of_stages(method: &'a dyn Method<S>, stages: Range<usize>, shard: Shard, deadline: Deadline) -> Self {
        let places = stages.flat_map(move |stage| {
            let count = u128::from(shard.share_of(method.stages()[stage].units));
            (0..count).map(move |step| (stage, (step * STRIDE % count) as u64))
        });
        let units = (0..).zip(places).map(move |(number, (stage, position))| Assignment {
            stage,
            index: shard.index_at(position),
            number,
            deadline,
        });
        Self { method, units: Mutex::new(Box::new(units)) }
    }
}

/// Gives each size an equal share of what is left of `time`, since a fault of memory often needs the largest.
pub fn repeat_each_size<S: Space>(run: &mut Run<S>, method: &dyn Method<S>, shard: Shard, time: Duration) {
    let budget = run.job().budget;
    let start = budget.now();
    let stages = method.stages().len();
    for stage in 0..stages {
        let deadline = budget.deadline(time.saturating_sub(budget.since(start)) / (stages - stage) as u32);
        run.follow_despite_error(
            &RepeatedProof::of_stages(method, stage..stage + 1, shard, deadline),
            &run.open_solvers(),
        );
    }
}

impl<S: Space> Strategy<S> for RepeatedProof<'_, S> {
    fn activity(&self) -> &'static str {
        "repeating"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let unit = locked(&self.units).next().filter(|unit| !unit.deadline.has_passed());
        match unit.map(|unit| self.method.prove(executor, unit)) {
            Some(Ok(_)) => Ok(Step::Took(0)),
            Some(Err(Unproved::Fatal(fatal))) => Err(fatal),
            Some(Err(Unproved::Refuted | Unproved::Unfinished)) | None => Ok(Step::Finished),
        }
    }
}
