//! The seeded search, on all cores.
//!
//! Workers claim blocks of case numbers in order, and only the failure with the lowest number is
//! kept. So what is found does not depend on how many workers there are.

mod batch;
mod variety;
mod worker;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use self::variety::Variety;
use self::worker::Worker;
use super::finding::Suspect;
use super::{Outcome, Run};
use crate::oracle::Role;
use crate::runner::{Kind, batch_time};
use crate::space::Space;
use crate::work::{Quickest, Shard, in_parallel, interrupted, locked};

/// More cases to a process would save nothing that can be measured.
const LARGEST_BLOCK: u64 = 4096;
/// Fewer would cost a slow starter, such as the JVM, seconds before the cases are of any size.
const SMALLEST_BLOCK: u64 = 8;

/// Which cases to search.
#[derive(Debug, Clone)]
pub struct Plan {
    pub seed: u64,
    /// How many, over all shards.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub size: Option<usize>,
    pub jobs: usize,
}

/// What the workers of one search share.
struct Search<'a, P: Space> {
    run: &'a Run<'a, P>,
    solvers: &'a [usize],
    seed: u64,
    largest: usize,
    shard: Shard,
    /// This shard's cases are at the positions below `end`.
    end: u64,
    deadline: Option<Instant>,
    next: AtomicU64,
    /// How many cases fit in the time that a block should take.
    pace: AtomicU64,
    /// The least time that judging any batch has taken.
    quickest: Quickest,
    /// For each solver and kind, the number of the first case known to fail so.
    first_failure: Vec<[AtomicU64; Kind::ALL.len()]>,
    suspects: Mutex<Vec<(u64, Suspect<P>)>>,
    trouble: Mutex<Option<String>>,
    variety: Variety,
}

impl<P: Space> Run<'_, P> {
    /// Runs `solvers` on the same generated cases. Kinds that `known` already has are not news.
    pub(super) fn search(
        &self,
        solvers: &[usize],
        plan: &Plan,
        known: &[Suspect<P>],
        outcome: &mut Outcome,
    ) -> Vec<Suspect<P>> {
        self.monitor.begin("searching");
        let search = Search {
            run: self,
            solvers,
            seed: plan.seed,
            largest: plan.size.unwrap_or(usize::MAX).min(self.problem.max_size()).max(1),
            shard: self.shard,
            end: plan.cases.map_or(u64::MAX, |cases| self.shard.share_of(cases)),
            deadline: plan.time.and_then(|time| Instant::now().checked_add(time)),
            next: AtomicU64::new(0),
            pace: AtomicU64::new(LARGEST_BLOCK),
            quickest: Quickest::default(),
            first_failure: self.solvers.iter().map(|_| Kind::ALL.map(|_| AtomicU64::new(u64::MAX))).collect(),
            suspects: Mutex::default(),
            trouble: Mutex::default(),
            variety: Variety::default(),
        };
        for suspect in known {
            search.first_failure[suspect.solver][suspect.fault.kind as usize].store(0, Relaxed);
        }
        let mut workers = in_parallel(plan.jobs, || Worker::new(&search).work());
        for &solver in solvers.iter().filter(|&&solver| search.wants(solver, u64::MAX - 1)) {
            let heaviest = workers.iter_mut().max_by_key(|worker| worker.heaviest_cpu(solver));
            heaviest.into_iter().for_each(|worker| worker.time_slowest(solver));
        }
        for worker in workers {
            outcome.coverage.iter_mut().zip(worker.coverage).for_each(|(all, part)| all.merge(part));
        }
        outcome.warnings.extend(search.variety.warnings(self.problem));
        outcome.rejected += search.variety.rejected();
        outcome.troubles.extend(locked(&search.trouble).take());
        let mut suspects = std::mem::take(&mut *locked(&search.suspects));
        suspects.sort_by_key(|&(index, _)| index);
        let mut kept: Vec<Suspect<P>> = Vec::new();
        for (_, suspect) in suspects {
            if !kept.iter().any(|earlier| self.repeats(earlier, &suspect)) {
                kept.push(suspect);
            }
        }
        kept
    }
}

impl<P: Space> Search<'_, P> {
    /// The next block of positions, if any is worth running. Blocks start small, as the cases do.
    fn claim(&self) -> Option<std::ops::Range<u64>> {
        let pace = self.pace.load(Relaxed);
        let end = |start: u64| self.end.min(start.saturating_add((start / 2).max(SMALLEST_BLOCK).min(pace)));
        let start = self.next.fetch_update(Relaxed, Relaxed, |start| Some(end(start))).ok()?;
        let is_wanted = self.solvers.iter().any(|&solver| self.wants(solver, self.shard.index_at(start)));
        (start < self.end && is_wanted && !self.is_over(Duration::ZERO)).then(|| start..end(start))
    }

    /// Adapts the size of blocks to the solvers' speed. `startup` is what starting them costs just now.
    fn adapt(&self, cases: u64, took: Duration, startup: Duration) {
        let target = batch_time(startup);
        let pace = self.pace.load(Relaxed);
        if took > 2 * target {
            let fitting = (cases as f64 * target.div_duration_f64(took)) as u64;
            // One slow case among many says little, so the pace falls by steps.
            self.pace.store(fitting.max(cases / 8).clamp(1, pace), Relaxed);
        } else if took < target && cases >= pace {
            self.pace.store((2 * pace).min(LARGEST_BLOCK), Relaxed);
        }
    }

    /// What it costs to start every program that a batch needs: solvers, reference and checker.
    fn startup(&self) -> Duration {
        self.quickest.get()
    }

    fn processes(&self) -> impl Iterator<Item = &dyn crate::runner::Runner<P>> {
        self.solvers
            .iter()
            .map(|&solver| &*self.run.solvers[solver].runner)
            .filter(|runner| runner.reads_files())
    }

    fn is_over(&self, grace: Duration) -> bool {
        interrupted()
            || self.deadline.is_some_and(|deadline| deadline.elapsed() > grace)
            || locked(&self.trouble).is_some()
    }

    /// Whether `solver` is known to fail with `kind` at or before case `index`.
    fn knows(&self, solver: usize, kind: Kind, index: u64) -> bool {
        self.first_failure[solver][kind as usize].load(Relaxed) <= index
    }

    /// Whether a failure of `solver` at case `index` could be news.
    fn wants(&self, solver: usize, index: u64) -> bool {
        let knows = |&kind: &Kind| self.knows(solver, kind, index);
        if self.run.keep_going { !Kind::ALL.iter().all(knows) } else { !Kind::ALL.iter().any(knows) }
    }

    fn record(&self, index: u64, suspect: Suspect<P>) {
        let kind = suspect.fault.kind;
        if suspect.fault.role != Role::Solver {
            // With a broken judge no later result could be trusted.
            self.first_failure.iter().flatten().for_each(|first| _ = first.fetch_min(index, Relaxed));
        } else if self.first_failure[suspect.solver][kind as usize].fetch_min(index, Relaxed) <= index {
            return;
        }
        locked(&self.suspects).push((index, suspect));
    }
}
