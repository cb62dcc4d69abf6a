//! How far a run is, for whoever wants to show it or to end it early.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::threads::locked;

#[derive(Default)]
pub struct Monitor {
    steps: AtomicU64,
    /// For each solver, the cases that count toward its pass.
    cases: Mutex<Vec<u64>>,
    activity: Mutex<&'static str>,
    is_cancelled: AtomicBool,
}

impl Monitor {
    pub fn begin(&self, activity: &'static str) {
        *locked(&self.activity) = activity;
    }

    pub fn advance(&self, steps: u64) {
        self.steps.fetch_add(steps, Relaxed);
    }

    pub fn add_cases(&self, solver: usize, count: u64) {
        let mut cases = locked(&self.cases);
        if cases.len() <= solver {
            cases.resize(solver + 1, 0);
        }
        cases[solver] += count;
    }

    /// The count that a report would have now, if any case has been counted.
    pub fn cases(&self) -> Option<u64> {
        locked(&self.cases).iter().copied().max()
    }

    pub fn forget_cases(&self) {
        locked(&self.cases).clear();
    }

    /// Ends the search. What it has found is still confirmed and shrunk.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Lets another search begin after one was cancelled.
    pub fn resume(&self) {
        self.is_cancelled.store(false, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub fn activity(&self) -> &'static str {
        *locked(&self.activity)
    }

    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }
}
