//! Times that several threads look at.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::{now, since};

/// The moment at which some work should end, if there is one.
#[derive(Debug, Clone, Copy, Default)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(time: impl Into<Option<Duration>>) -> Self {
        Self(time.into().and_then(|time| now().checked_add(time)))
    }

    pub fn has_passed(self) -> bool {
        self.has_passed_by(Duration::ZERO)
    }

    pub fn has_passed_by(self, grace: Duration) -> bool {
        self.0.is_some_and(|moment| since(moment) > grace)
    }
}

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

    /// Zero until a time has been noted.
    pub fn get(&self) -> Duration {
        match self.microseconds.load(Relaxed) {
            NONE_YET => Duration::ZERO,
            least => Duration::from_micros(least),
        }
    }
}
