//! A clock for a search that is to do the same work on a busy machine as on an idle one.

use std::cell::Cell;
use std::fs;
use std::sync::Mutex;
use std::time::Duration;

use super::{Clock, SystemClock, locked};

/// A thread looks at how long it has waited no more often than this.
const INTERVAL: Duration = Duration::from_millis(5);

/// Real time, less the time that the search's threads have waited for a core. So it is their CPU time, except that a
/// function which sleeps or waits for a process uses it up too.
pub struct CpuClock {
    jobs: u32,
    started: Duration,
    left_out: Mutex<Duration>,
}

thread_local! {
    /// When this thread last looked, and how long it had waited by then.
    static LAST_LOOK: Cell<Option<(Duration, Duration)>> = const { Cell::new(None) };
}

impl CpuClock {
    pub fn new(jobs: usize) -> Self {
        Self { jobs: jobs.max(1) as u32, started: SystemClock.now(), left_out: Mutex::default() }
    }

    /// Leaves out some time that one of the threads has lost.
    pub fn leave_out(&self, time: Duration) {
        *locked(&self.left_out) += time / self.jobs;
    }
}

impl Clock for CpuClock {
    fn now(&self) -> Duration {
        let now = SystemClock.now();
        let last_look = LAST_LOOK.get().filter(|&(then, _)| then >= self.started);
        if last_look.is_none_or(|(then, _)| now >= then + INTERVAL) {
            let waited = time_in_queue("thread-self");
            self.leave_out(last_look.map_or(Duration::ZERO, |(_, earlier)| waited.saturating_sub(earlier)));
            LAST_LOOK.set(Some((now, waited)));
        }
        now.saturating_sub(*locked(&self.left_out))
    }
}

/// How long a task has waited for a core, or zero where `/proc` does not say. `task` is its folder there.
pub fn time_in_queue(task: &str) -> Duration {
    let times = fs::read_to_string(format!("/proc/{task}/schedstat")).unwrap_or_default();
    Duration::from_nanos(times.split(' ').nth(1).and_then(|time| time.parse().ok()).unwrap_or(0))
}
