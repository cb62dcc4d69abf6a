//! Only Linux shows which threads and processes a call has started.

use std::time::Duration;

pub struct Mark;

impl Mark {
    pub fn this_thread() -> Self {
        Self
    }

    pub fn stop_what_it_has_started(self, _since: Duration) {}
}

pub fn uptime() -> Duration {
    Duration::ZERO
}
