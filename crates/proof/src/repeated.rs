//! Goes through a proof's units once more, and records nothing.

use std::sync::Mutex;

use dissent_engine::space::Space;
use dissent_engine::strategy::{Executor, Step, Strategy};
use dissent_engine::work::{Deadline, FatalError, Shard, locked};

use crate::{Assignment, Method, Unproved};

/// The strategy for another build of the solver, or for another hash seed. It takes the smallest inputs first.
pub struct RepeatedProof<'a, S: Space> {
    method: &'a dyn Method<S>,
    units: Mutex<Box<dyn Iterator<Item = Assignment> + Send + 'a>>,
}

impl<'a, S: Space> RepeatedProof<'a, S> {
    pub fn new(method: &'a dyn Method<S>, shard: Shard, deadline: Deadline) -> Self {
        let counts = method.stages().iter().map(move |stage| shard.share_of(stage.units));
        let places =
            counts.enumerate().flat_map(|(stage, count)| (0..count).map(move |position| (stage, position)));
        let units = (0..).zip(places).map(move |(number, (stage, position))| Assignment {
            stage,
            index: shard.index_at(position),
            number,
            deadline,
        });
        Self { method, units: Mutex::new(Box::new(units)) }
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
