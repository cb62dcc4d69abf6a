//! Generated cases, each a function of the seed and its number. Threads claim them in blocks, in order.

mod block;
mod pace;
mod packer;
mod variety;

use std::time::{Duration, Instant};

use self::block::Block;
use self::pace::Pace;
use self::variety::Variety;
use super::{Bench, Lesson, Remarks, Step, Strategy};
use crate::oracle::SharedOracle;
use crate::runner::Runner;
use crate::space::{Space, Ticket};
use crate::work::{Deadline, Halt, Shard};

/// Which cases to search.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    /// How many, over all shards.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub size: Option<usize>,
    pub shard: Shard,
    pub jobs: usize,
}

impl Plan {
    /// Gives the search this much time, if nothing else would end it.
    pub fn or_for(self, time: Duration) -> Self {
        let is_endless = self.time.is_none() && self.cases.is_none();
        if is_endless { Self { time: Some(time), ..self } } else { self }
    }
}

/// A seed that is short enough to type.
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

pub struct Seeded<'a, S: Space> {
    space: &'a S,
    oracle: SharedOracle<'a, S>,
    plan: Plan,
    largest: usize,
    deadline: Deadline,
    solvers_read_files: bool,
    pace: Pace,
    variety: Variety,
}

impl<'a, S: Space> Seeded<'a, S> {
    /// The plan's time counts from now.
    pub fn new(space: &'a S, oracle: SharedOracle<'a, S>, solvers: &[&dyn Runner<S>], plan: Plan) -> Self {
        Self {
            space,
            oracle,
            plan,
            largest: plan.size.unwrap_or(usize::MAX).min(space.max_size()).max(1),
            deadline: Deadline::after(plan.time),
            solvers_read_files: solvers.iter().any(|solver| solver.reads_files()),
            pace: Pace::new(plan.cases.map_or(u64::MAX, |cases| plan.shard.share_of(cases))),
            variety: Variety::default(),
        }
    }

    /// The ticket at a position among this shard's.
    fn ticket_at(&self, position: u64) -> Ticket {
        Ticket::scheduled(self.plan.seed, self.plan.shard.index_at(position), self.largest)
    }
}

impl<S: Space> Strategy<S> for Seeded<'_, S> {
    fn activity(&self) -> &'static str {
        "searching"
    }

    fn jobs(&self) -> usize {
        self.plan.jobs
    }

    fn step(&self, bench: &mut dyn Bench<S>) -> Result<Step, Halt> {
        let positions = self.pace.claim();
        let is_wanted = bench.wants(self.plan.shard.index_at(positions.start));
        if positions.is_empty() || !is_wanted || self.deadline.has_passed() {
            return Ok(Step::Finished);
        }
        let (start, count) = (Instant::now(), positions.end - positions.start);
        let laps = Block::new(self, bench, positions).run()?;
        self.pace.adapt(count, start.elapsed(), &laps);
        Ok(Step::Took(count))
    }

    fn learn(&self, lesson: Lesson<S>) {
        match lesson {
            Lesson::Rejected => self.variety.note_rejection(),
            Lesson::Expected(input, expected) => self.variety.note_answers(input.cases.len(), expected),
        }
    }

    fn conclude(&self) -> Remarks {
        Remarks { warnings: self.variety.warnings(self.space), troubles: Vec::new() }
    }
}
