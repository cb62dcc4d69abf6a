//! The clocks that a [`Budget`](super::Budget) can read.

use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use super::locked;

/// A longer wait for the next heartbeat means that the process was stopped.
const LONGEST_GAP: Duration = Duration::from_millis(500);

/// The last heartbeat, by the wall clock and by this one. Without any, the two are the same.
static LAST_BEAT: Mutex<Option<(Instant, Instant)>> = Mutex::new(None);

pub trait Clock: Sync {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
}

/// Real time, which stands still while the process is stopped, as by Ctrl-Z.
pub struct SystemClock;

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(now);
        since(*START)
    }
}

/// A clock for tests, which moves only when it is told to.
#[cfg(test)]
#[derive(Default)]
pub struct ManualClock(Mutex<Duration>);

#[cfg(test)]
impl ManualClock {
    pub fn leaked() -> &'static Self {
        Box::leak(Box::default())
    }

    pub fn advance(&self, time: Duration) {
        *locked(&self.0) += time;
    }
}

#[cfg(test)]
impl Clock for ManualClock {
    fn now(&self) -> Duration {
        *locked(&self.0)
    }
}

/// A reading of the system's clock, for timing a process.
pub fn now() -> Instant {
    reading(*locked(&LAST_BEAT), Instant::now())
}

pub fn since(start: Instant) -> Duration {
    now().saturating_duration_since(start)
}

/// Whoever calls this once has to go on calling it, several times a second.
pub fn heartbeat() {
    let mut last_beat = locked(&LAST_BEAT);
    let wall = Instant::now();
    *last_beat = Some((wall, reading(*last_beat, wall)));
}

fn reading(last_beat: Option<(Instant, Instant)>, wall: Instant) -> Instant {
    match last_beat {
        Some((wall_then, own_then)) => own_then + (wall - wall_then).min(LONGEST_GAP),
        None => wall,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_stop_counts_as_a_short_one() {
        let start = Instant::now();
        let after = |milliseconds| start + Duration::from_millis(milliseconds);
        assert_eq!(reading(Some((start, start)), after(100)), after(100));
        assert_eq!(reading(Some((start, start)), after(60_000)), after(500));
    }
}
