//! The strategy that goes through a proof's units of work.

use std::path::Path;
use std::sync::Mutex;

use dissent_engine::space::Space;
use dissent_engine::strategy::{Executor, Remarks, Step, Strategy};
use dissent_engine::work::{Deadline, FatalError, Shard, locked};

use crate::queue::UnitQueue;
use crate::{Bounds, ProofRecord, Stage, Sums, Unproved};

/// What a proof goes through, and what the answers are held against.
pub trait Method<S: Space>: Sync {
    fn bounds(&self) -> Bounds;

    fn stages(&self) -> &[Stage];

    /// Proves one unit. Units do not depend on each other.
    fn prove(&self, executor: &mut dyn Executor<S>, unit: Assignment) -> Result<Sums, Unproved>;

    /// The inputs in the first `units` of a shard's, as far as that is known without the work.
    fn inputs_in(&self, _shard: Shard, _stage: usize, _units: u64) -> Option<u64> {
        None
    }

    /// What a complete proof leaves open, one sentence each.
    fn not_covered(&self, record: &ProofRecord) -> Vec<String>;
}

#[derive(Clone, Copy)]
pub struct Assignment {
    pub stage: usize,
    /// The unit's place among the units of the stage, over all shards.
    pub index: u64,
    /// The unit's place among the units that this run hands out.
    pub number: u64,
    pub deadline: Deadline,
}

#[derive(Clone, Copy)]
pub struct ProofPlan<'a> {
    pub jobs: usize,
    /// Where the record is kept.
    pub path: &'a Path,
}

pub struct Proof<'a, S: Space> {
    method: &'a dyn Method<S>,
    shard: Shard,
    jobs: usize,
    deadline: Deadline,
    queue: Mutex<UnitQueue<'a>>,
}

impl<'a, S: Space> Proof<'a, S> {
    /// Carries on from `record`, and keeps it up to date.
    pub fn new(
        method: &'a dyn Method<S>,
        plan: ProofPlan<'a>,
        deadline: Deadline,
        record: &'a mut ProofRecord,
    ) -> Self {
        Self {
            method,
            shard: record.shard,
            jobs: plan.jobs,
            deadline,
            queue: Mutex::new(UnitQueue::new(record, plan.path)),
        }
    }
}

impl<S: Space> Strategy<S> for Proof<'_, S> {
    fn activity(&self) -> &'static str {
        "proving"
    }

    fn jobs(&self) -> usize {
        self.jobs
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        if self.deadline.has_passed() {
            return Ok(Step::Finished);
        }
        let Some(unit) = locked(&self.queue).claim() else { return Ok(Step::Finished) };
        let index = self.shard.index_at(unit.position);
        let assignment =
            Assignment { stage: unit.stage, index, number: unit.number, deadline: self.deadline };
        let proved = self.method.prove(executor, assignment);
        if executor.has_had_output() {
            locked(&self.queue).note_output();
        }
        if !matches!(proved, Err(Unproved::Unfinished)) {
            locked(&self.queue).enter(unit, proved.as_ref().ok().copied());
        }
        match proved {
            Ok(sums) if self.method.stages()[unit.stage].estimate.is_some() => Ok(Step::Took(sums.inputs)),
            Ok(_) => Ok(Step::Took(1)),
            Err(Unproved::Refuted | Unproved::Unfinished) => Ok(Step::Finished),
            Err(Unproved::Fatal(fatal)) => Err(fatal),
        }
    }

    fn conclude(&self) -> Remarks {
        Remarks {
            warnings: locked(&self.queue).close().into_iter().map(Into::into).collect(),
            ..Remarks::default()
        }
    }
}
