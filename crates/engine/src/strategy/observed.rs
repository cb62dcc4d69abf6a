//! Shows an observer what the engine finds out about a strategy's inputs.

use super::{Executor, Observation, Remarks, Step, Strategy};
use crate::space::Space;
use crate::work::FatalError;

pub struct Observed<'a, S: Space> {
    pub strategy: &'a dyn Strategy<S>,
    pub observer: &'a (dyn Fn(&Observation<S>) + Sync),
}

impl<S: Space> Strategy<S> for Observed<'_, S> {
    fn activity(&self) -> &'static str {
        self.strategy.activity()
    }

    fn jobs(&self) -> usize {
        self.strategy.jobs()
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        self.strategy.step(executor)
    }

    fn learn(&self, observation: Observation<S>) {
        (self.observer)(&observation);
        self.strategy.learn(observation);
    }

    fn conclude(&self) -> Remarks {
        self.strategy.conclude()
    }
}
