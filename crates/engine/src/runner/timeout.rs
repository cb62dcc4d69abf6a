//! How long to wait for a run.

use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TimeoutPolicy {
    /// Each case gets the time limit.
    PerCase,
    /// All the cases together get the time limit.
    PerFile,
    /// The run gets a fraction of the time limit, since a slow batch is better split than waited for.
    Brief,
    /// The run gets hardly any time, since the solver is known to be slow and its other failures are wanted.
    Minimal,
    /// The run gets no longer than this.
    Within(Duration),
}

impl TimeoutPolicy {
    /// The CPU time that one run gets.
    pub fn allowance(self, time_limit: Duration, startup: Duration) -> Duration {
        match self {
            Self::PerCase | Self::PerFile => time_limit,
            // Until a run has ended, all of the time may be needed just to start.
            Self::Brief if startup.is_zero() => time_limit,
            Self::Brief => time_limit.min(6 * batch_time(startup)),
            Self::Within(time) => time_limit.min(time),
            Self::Minimal => time_limit.min(batch_time(startup)),
        }
    }
}

/// How long a batch should take: long enough to pay for starting a process, short enough that
/// splitting a failed one is quick.
pub fn batch_time(startup: Duration) -> Duration {
    Duration::from_millis(50) + 4 * startup
}
