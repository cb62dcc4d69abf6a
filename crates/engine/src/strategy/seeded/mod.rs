//! Generated cases, each a function of the seed and its number. Threads claim them in blocks, in order.

mod block;
mod pace;
mod packer;
mod passing_over;
mod size_classes;
mod variety;

pub use variety::{ENOUGH_CASES, Variety};

use self::block::{Block, BlockResult};
use self::pace::{BlockSize, Pace};
use self::size_classes::{SizeClass, SizeClassTime};
use super::{Executor, Observation, Plan, Step, Strategy};
use crate::oracle::SharedOracle;
use crate::runner::Runner;
use crate::space::{Capacity, CaseIndex, Space};
use crate::work::{Budget, Deadline, FatalError};

/// In a timed search, blocks adapt to the clock from this position on.
const STEADY_POSITIONS: u64 = 1024;
/// One case in this many draws on the dictionary.
const DICTIONARY_RARITY: u64 = 5;
/// No case before this one uses the dictionary, so that a plain bug is found by a case with an id.
const FIRST_WITH_DICTIONARY: u64 = 100;

/// A seeded search, which is run in [`Phase`]s.
pub struct Seeded<'a, S: Space> {
    space: &'a S,
    oracle: SharedOracle<'a, S>,
    plan: Plan,
    budget: Budget,
    largest: usize,
    solvers_read_files: bool,
    /// Whether each case costs a run of a program, in a search that ends when it has enough different ones.
    needs_different_cases: bool,
    pace: Pace,
    block_size: BlockSize,
    /// The time spent on each size class. This is empty where the cases must not depend on the clock.
    size_classes: Vec<SizeClassTime>,
    pub variety: Variety,
}

impl<'a, S: Space> Seeded<'a, S> {
    pub fn new(
        space: &'a S,
        oracle: SharedOracle<'a, S>,
        solvers: &[&dyn Runner<S>],
        plan: Plan,
        budget: Budget,
    ) -> Self {
        let largest = plan.largest_in(space).max(1);
        let solvers_read_files = solvers.iter().any(|solver| solver.reads_files());
        // Which cases share a process decides whether a leak shows, so that should not depend on the clock.
        let steady_until = match (solvers_read_files && Capacity::new(space).cases() > 1, budget.search) {
            (false, _) => 0,
            (true, Some(_)) => STEADY_POSITIONS,
            (true, None) => u64::MAX,
        };
        let pace = Pace::new(plan.own_cases(), steady_until);
        let shares_time = plan.cases.is_none() && space.capabilities().tactics.is_some();
        Self {
            space,
            oracle,
            plan,
            budget,
            largest,
            solvers_read_files,
            needs_different_cases: budget.is_default
                && plan.cases.is_none()
                && solvers_read_files
                && Capacity::new(space).cases() == 1,
            pace,
            block_size: BlockSize::many(),
            size_classes: if shares_time { size_classes::size_classes(largest) } else { Vec::new() },
            variety: Variety::new(
                space.capabilities().counting.and_then(|it| it.most_cases(largest)),
                oracle.has_reference(),
            ),
        }
    }

    /// Does something that counts toward the time for full-size cases.
    pub fn at_full_size<T>(&self, work: impl FnOnce() -> T) -> T {
        match self.size_classes.iter().find(|class_time| class_time.size_class == SizeClass::FullSize) {
            Some(class_time) => class_time.timed(self.budget, work),
            None => work(),
        }
    }

    /// The case index at a position among this shard's, unless it is for another class of size.
    fn case_index_at(&self, position: u64, size_class: Option<SizeClass>) -> Option<CaseIndex> {
        let seed = self.plan.seed;
        let index = self.plan.shard.index_at(position);
        let has_turn = index >= FIRST_WITH_DICTIONARY && index.is_multiple_of(DICTIONARY_RARITY);
        let tactics = self.space.capabilities().tactics;
        let uses_dictionary = has_turn && tactics.is_some_and(|it| it.has_dictionary());
        let case_index = match size_class {
            Some(size_class) => {
                let has_small_values =
                    !uses_dictionary && tactics.is_some_and(|it| it.keeps_values_small(index));
                size_class.case_index(seed, index, self.largest, has_small_values)?
            }
            None if self.size_classes.is_empty() => CaseIndex::scheduled(seed, index, self.largest),
            None => CaseIndex::opening(seed, index, self.largest),
        };
        Some(CaseIndex { uses_dictionary, ..case_index })
    }
}

/// One phase of a search. The next one goes on where it ended.
pub struct Phase<'a, S: Space> {
    pub search: &'a Seeded<'a, S>,
    /// No block is begun from this position on, or after `pause`.
    pub until: u64,
    pub pause: Deadline,
    /// A block that is under way is given up at this deadline.
    pub end: Deadline,
}

impl<S: Space> Phase<'_, S> {
    /// The `until` of the phases that follow the opening.
    pub const ENDLESS: u64 = u64::MAX;

    fn block(
        &self,
        executor: &mut dyn Executor<S>,
        class_time: Option<&SizeClassTime>,
    ) -> Result<Step, FatalError> {
        let search = self.search;
        let size_class = class_time.map(|it| it.size_class);
        let block_size = class_time.map_or(&search.block_size, |it| &it.block_size);
        let positions = search.pace.claim(self.until, block_size);
        if positions.is_empty() || !executor.wants(search.plan.shard.index_at(positions.start)) {
            return Ok(Step::Finished);
        }
        let start = search.budget.now();
        let count = positions.end - positions.start;
        let BlockResult { batch_times, has_a_new_case, passed_over } =
            Block::new(search, executor, positions, self.end).run(class_time)?;
        if let Some(class_time) = class_time {
            search.note_block(class_time, count, has_a_new_case);
        }
        // Cases that were passed over took no time, and must not make the next block larger. Even the quickest of some
        // large cases says nothing of what a start costs.
        search.pace.adapt(
            block_size,
            count - passed_over,
            search.budget.since(start),
            if size_class.is_none_or(SizeClass::has_small_counts) { &batch_times } else { &[] },
        );
        Ok(Step::Took(count))
    }
}

impl<S: Space> Strategy<S> for Phase<'_, S> {
    fn activity(&self) -> &'static str {
        "searching"
    }

    fn jobs(&self) -> usize {
        self.search.plan.jobs
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let search = self.search;
        if self.pause.has_passed() || self.end.has_passed() {
            return Ok(Step::Finished);
        }
        // The opening follows the schedule, on every machine.
        let is_opening = self.until != Self::ENDLESS || search.pace.is_opening();
        let wants_new_cases = !search.variety.is_generator_varied();
        match size_classes::most_behind(&search.size_classes, wants_new_cases, search.budget)
            .filter(|_| !is_opening)
        {
            Some(class_time) => class_time.timed(search.budget, || self.block(executor, Some(class_time))),
            None => self.block(executor, None),
        }
    }

    fn learn(&self, observation: Observation<S>) {
        self.search.variety.learn(&observation);
    }
}
