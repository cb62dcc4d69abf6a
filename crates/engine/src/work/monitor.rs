//! How far a run is, for whoever wants to show it or to end it early.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::threads::locked;

#[derive(Default)]
pub struct Monitor {
    steps: AtomicU64,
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
