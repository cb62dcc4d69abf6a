//! The least of some times that several threads measure.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// The least time that something has taken so far.
pub struct Quickest {
    microseconds: AtomicU64,
}

const NONE_YET: u64 = u64::MAX;

impl Default for Quickest {
    fn default() -> Self {
        Self { microseconds: AtomicU64::new(NONE_YET) }
    }
}

impl Quickest {
    pub fn note(&self, time: Duration) {
        self.microseconds.fetch_min(time.as_micros() as u64, Relaxed);
    }

    /// The least time, or zero until one has been noted.
    pub fn get(&self) -> Duration {
        match self.microseconds.load(Relaxed) {
            NONE_YET => Duration::ZERO,
            least => Duration::from_micros(least),
        }
    }
}
