//! Generated cases, each a function of the seed and its number. Threads claim them in blocks, in order.

mod block;
mod pace;
mod packer;
mod variety;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

pub use variety::Variety;

use self::block::Block;
use self::pace::Pace;
use super::{Bench, Lesson, Step, Strategy};
use crate::oracle::SharedOracle;
use crate::runner::Runner;
use crate::space::{Capacity, Space, Ticket};
use crate::work::{Deadline, Halt, Shard, now, since};

/// With a time to keep, blocks adapt to the clock from here on.
const STEADY_POSITIONS: u64 = 1024;

/// Which cases to search.
#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    /// How many, over all shards.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    /// How long it may take in all, if `time` leaves it short of evidence.
    pub longest: Option<Duration>,
    pub size: Option<usize>,
    pub shard: Shard,
    pub jobs: usize,
}

impl Plan {
    /// If nothing else would end the search, gives it this much time, and more if it needs it.
    pub fn or_for(self, time: Duration) -> Self {
        const LONGEST: Duration = Duration::from_secs(30);
        let is_endless = self.time.is_none() && self.cases.is_none();
        if is_endless { Self { time: Some(time), longest: Some(LONGEST.max(time)), ..self } } else { self }
    }
}

/// A seed that is short enough to type.
pub fn fresh_seed() -> u64 {
    // The standard library keys each hasher from the system's randomness.
    RandomState::new().hash_one(()) >> 32
}

/// A search, which is followed in [`Leg`]s.
pub struct Seeded<'a, S: Space> {
    space: &'a S,
    oracle: SharedOracle<'a, S>,
    plan: Plan,
    largest: usize,
    solvers_read_files: bool,
    pace: Pace,
    pub variety: Variety,
}

impl<'a, S: Space> Seeded<'a, S> {
    pub fn new(space: &'a S, oracle: SharedOracle<'a, S>, solvers: &[&dyn Runner<S>], plan: Plan) -> Self {
        let largest = plan.size.unwrap_or(usize::MAX).min(space.max_size()).max(1);
        let solvers_read_files = solvers.iter().any(|solver| solver.reads_files());
        // Which cases share a process decides whether a leak shows, so that should not hang on the clock.
        let steady_until = match (solvers_read_files && Capacity::new(space).cases() > 1, plan.time) {
            (false, _) => 0,
            (true, Some(_)) => STEADY_POSITIONS,
            (true, None) => u64::MAX,
        };
        let pace = Pace::new(plan.cases.map_or(u64::MAX, |cases| plan.shard.share_of(cases)), steady_until);
        Self {
            space,
            oracle,
            plan,
            largest,
            solvers_read_files,
            pace,
            variety: Variety::new(space.most_cases(largest)),
        }
    }

    /// The ticket at a position among this shard's.
    fn ticket_at(&self, position: u64) -> Ticket {
        Ticket::scheduled(self.plan.seed, self.plan.shard.index_at(position), self.largest)
    }
}

/// A stretch of a search. The next one goes on where it ended.
pub struct Leg<'a, S: Space> {
    pub search: &'a Seeded<'a, S>,
    /// No block is begun from this position on, or after `pause`.
    pub until: u64,
    pub pause: Deadline,
    /// A block that is under way is given up.
    pub end: Deadline,
}

impl<S: Space> Strategy<S> for Leg<'_, S> {
    fn activity(&self) -> &'static str {
        "searching"
    }

    fn jobs(&self) -> usize {
        self.search.plan.jobs
    }

    fn step(&self, bench: &mut dyn Bench<S>) -> Result<Step, Halt> {
        let search = self.search;
        if self.pause.has_passed() || self.end.has_passed() {
            return Ok(Step::Finished);
        }
        let positions = search.pace.claim(self.until);
        if positions.is_empty() || !bench.wants(search.plan.shard.index_at(positions.start)) {
            return Ok(Step::Finished);
        }
        let (start, count) = (now(), positions.end - positions.start);
        let laps = Block::new(search, bench, positions, self.end).run()?;
        search.pace.adapt(count, since(start), &laps);
        Ok(Step::Took(count))
    }

    fn learn(&self, lesson: Lesson<S>) {
        match lesson {
            Lesson::Rejected => self.search.variety.note_rejection(),
            Lesson::Expected(input, expected) => self.search.variety.note_answers(input, expected),
        }
    }
}
