//! One thread's work on a block of cases: it generates them, and has the executor try them in batches.

use std::ops::Range;
use std::time::Duration;

use super::Seeded;
use super::pace::SINGLES;
use super::packer::{Pack, Packer, one_of_four};
use super::passing_over::Novelty;
use super::size_classes::{SizeClass, SizeClassTime};
use crate::space::{CaseId, CaseIndex, GeneratorKind, Space, script_seed, verbatim};
use crate::strategy::{Batch, Executor, InputResult, Origin, Pacing};
use crate::work::{Deadline, FatalError};

/// At the start of a search, this many cases each get a process to themselves.
const FIRST_SINGLES: u64 = 40;
/// Programs that start slower than this get few such single-case runs.
const QUICK_START: Duration = Duration::from_millis(10);
/// Small inputs wait for others to share a speculative call with, up to this many values and for this long.
const MOST_WAITING_BULK: usize = 20_000;
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// At most this many seeds are generated ahead, since the first case waits for all of them.
const MOST_SEEDS_AHEAD: usize = 64;

pub struct Block<'a, S: Space> {
    search: &'a Seeded<'a, S>,
    executor: &'a mut dyn Executor<S>,
    positions: Range<u64>,
    deadline: Deadline,
    /// Whether the solvers or their judges read files, which takes a process for each batch.
    makes_files: bool,
    starts_quickly: bool,
    within_reach: Packer<S>,
    /// The cases beyond the reference's reach are batched apart, or they would leave a whole batch unjudged.
    beyond_reach: Packer<S>,
    waiting: Vec<Batch<S>>,
    waiting_bulk: usize,
    end_of_wait: Deadline,
    batch_times: Vec<Duration>,
}

pub struct BlockResult {
    /// The time of each batch that was within reach and did not fail.
    pub batch_times: Vec<Duration>,
    pub has_a_new_case: bool,
    /// The number of positions whose cases were not run.
    pub passed_over: u64,
}

impl<'a, S: Space> Block<'a, S> {
    pub fn new(
        search: &'a Seeded<'a, S>,
        executor: &'a mut dyn Executor<S>,
        positions: Range<u64>,
        deadline: Deadline,
    ) -> Self {
        let makes_files = search.solvers_read_files || search.oracle.reads_files();
        Self {
            search,
            executor,
            deadline,
            makes_files,
            starts_quickly: search.pace.is_steady_at(positions.start) || search.pace.startup() < QUICK_START,
            positions,
            within_reach: Packer::new(search.space, makes_files),
            beyond_reach: Packer::new(search.space, makes_files),
            waiting: Vec::new(),
            waiting_bulk: 0,
            end_of_wait: Deadline::default(),
            batch_times: Vec::new(),
        }
    }

    pub fn run(mut self, class_time: Option<&SizeClassTime>) -> Result<BlockResult, FatalError> {
        let size_class = class_time.map(|it| it.size_class);
        let search = self.search;
        let mut cases = Vec::new();
        let mut announced = 0;
        let mut has_a_new_case = false;
        let mut passed_over = 0;
        for position in self.positions.clone() {
            let Some(case_index) = search.case_index_at(position, size_class) else { continue };
            if let GeneratorKind::Program(script) = search.space.generator() {
                if announced == 0 {
                    announced = script.look_ahead(&self.seeds_from(position, size_class));
                }
                announced = announced.saturating_sub(1);
            }
            if let Err(fatal) = search.space.generate_at(case_index, search.plan.seed, &mut cases) {
                return self.hand_over().and(Err(fatal));
            }
            let novelty =
                cases.iter().map(|case| search.note_case(case, class_time)).fold(Novelty::Repeat, Ord::max);
            has_a_new_case |= novelty == Novelty::New;
            if search.passes_over(novelty, position, class_time) {
                passed_over += 1;
                cases.clear();
                continue;
            }
            if verbatim(search.space, &cases).is_some() {
                self.submit(Pack {
                    case_indexes: vec![case_index; cases.len()],
                    cases: std::mem::take(&mut cases),
                })?;
            }
            for case in cases.drain(..) {
                self.add(case, case_index, self.is_single(position))?;
            }
            // Without processes a block is over in no time, and looking at the clock would show in it.
            if self.makes_files && (self.deadline.has_passed() || self.executor.is_cancelled()) {
                break;
            }
        }
        for pack in [self.within_reach.finish(), self.beyond_reach.finish()].into_iter().flatten() {
            self.submit(pack)?;
        }
        self.hand_over()?;
        Ok(BlockResult { batch_times: self.batch_times, has_a_new_case, passed_over })
    }

    /// The seeds that the user's generator is given next.
    fn seeds_from(&self, position: u64, size_class: Option<SizeClass>) -> Vec<i64> {
        let coming =
            (position..self.positions.end).filter_map(|it| self.search.case_index_at(it, size_class));
        coming.take(MOST_SEEDS_AHEAD).map(|it| script_seed(self.search.plan.seed, it.index)).collect()
    }

    /// Whether the case at `position` should not wait for others to join it.
    fn is_single(&self, position: u64) -> bool {
        let place_in_block = position - self.positions.start;
        match (self.makes_files, self.starts_quickly) {
            (false, _) => false,
            (true, true) => position < FIRST_SINGLES || place_in_block < SINGLES,
            (true, false) => place_in_block == 0 && one_of_four(position) == 0,
        }
    }

    #[inline]
    fn add(&mut self, case: S::Case, case_index: CaseIndex, is_single: bool) -> Result<(), FatalError> {
        let space = self.search.space;
        let packer = match self.search.oracle.within_reach(space, &case) {
            true => &mut self.within_reach,
            false => &mut self.beyond_reach,
        };
        let overflow = packer.push(space, case, case_index);
        let finished = if is_single || packer.is_full() { packer.finish() } else { None };
        if let Some(pack) = overflow {
            self.submit(pack)?;
        }
        finished.map_or(Ok(()), |pack| self.submit(pack))
    }

    fn submit(&mut self, mut pack: Pack<S>) -> Result<(), FatalError> {
        let search = self.search;
        if search.solvers_read_files {
            pack.vary_order();
        }
        let batch = Batch {
            cases: pack.cases,
            numbers: pack.case_indexes.iter().map(|case_index| case_index.index).collect(),
            origin: Origin::Generated(CaseId::new(search.space, search.plan.seed, pack.case_indexes)),
            pacing: Pacing { deadline: self.deadline, startup: search.pace.startup() },
        };
        // A batch of several cases must not be left untried when time runs out on those before it.
        let may_wait =
            self.makes_files && (batch.is_single() || verbatim(search.space, &batch.cases).is_some());
        if !may_wait {
            self.hand_over()?;
        } else if self.waiting.is_empty() {
            self.end_of_wait = search.budget.deadline(LONGEST_WAIT);
        }
        self.waiting_bulk +=
            batch.cases.iter().filter(|_| may_wait).map(|case| search.space.bulk(case)).sum::<usize>();
        self.waiting.push(batch);
        if !may_wait || self.waiting_bulk > MOST_WAITING_BULK || self.end_of_wait.has_passed() {
            self.hand_over()?;
        }
        Ok(())
    }

    fn hand_over(&mut self) -> Result<(), FatalError> {
        let search = self.search;
        let start = search.budget.now();
        let mut count = 0;
        let mut passed = 0;
        self.executor.try_batches(&self.waiting, &mut |batch, tried| {
            count += 1;
            passed += usize::from(
                tried != InputResult::Stopped && search.oracle.within_reach(search.space, &batch.cases[0]),
            );
        })?;
        self.batch_times.extend(std::iter::repeat_n(search.budget.since(start) / count.max(1), passed));
        self.waiting.clear();
        self.waiting_bulk = 0;
        Ok(())
    }
}
