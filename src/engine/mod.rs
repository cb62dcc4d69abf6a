//! Search, verdict, shrinking, corpus and proof. Nothing here knows a problem by name, or prints.

pub mod case_id;
pub mod corpus;
pub mod finding;
mod minimize;
pub mod proof;
mod replay;
mod run;
mod search;
mod shard;
pub mod solver;
pub mod tally;
pub mod verdict;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use run::{Outcome, Run};
pub use search::Plan;
pub use shard::Shard;
pub use solver::{Process, Solver};

/// As much stack as a recursive solver gets on a typical judge.
const STACK: usize = 256 << 20;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Asks all work to stop and keep what it has.
pub fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// How far a run is, for whoever wants to show it.
#[derive(Default)]
pub struct Monitor {
    done: AtomicU64,
    stage: Mutex<&'static str>,
}

impl Monitor {
    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    pub fn stage(&self, stage: &'static str) {
        *locked(&self.stage) = stage;
    }

    pub fn now(&self) -> (&'static str, u64) {
        (*locked(&self.stage), self.done.load(Relaxed))
    }
}

/// A panic in one worker ends the run anyway, so a poisoned lock needs no handling of its own.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on `jobs` threads, or on as many as can be had, and collects the results.
pub fn in_parallel<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &work).ok();
        let threads: Vec<_> = (0..jobs).map_while(spawn).collect();
        if threads.is_empty() {
            return vec![work()];
        }
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
