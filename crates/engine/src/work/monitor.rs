//! How far a run is, for whoever wants to show it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::threads::locked;

#[derive(Default)]
pub struct Monitor {
    steps: AtomicU64,
    activity: Mutex<&'static str>,
}

impl Monitor {
    pub fn begin(&self, activity: &'static str) {
        *locked(&self.activity) = activity;
    }

    pub fn advance(&self, steps: u64) {
        self.steps.fetch_add(steps, Relaxed);
    }

    pub fn activity(&self) -> &'static str {
        *locked(&self.activity)
    }

    pub fn steps(&self) -> u64 {
        self.steps.load(Relaxed)
    }
}
