//! Stops a run that outlasts its budget.
//!
//! A budget's deadlines are looked at between inputs, so one slow program could hold a run up for as long as its own
//! limit allows. Soon after the last deadline, all work is therefore stopped as it is by Ctrl-C.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use dissent_engine::runner::watchdog;
use dissent_engine::work::{Budget, Clock, SystemClock, locked, run_out_of_time};
use dissent_exec::is_building;

/// What has begun by the end of the budget gets this long to finish.
const GRACE: Duration = Duration::from_secs(3);
/// This much building is not counted. A build that is stopped is not cached, so it would be stopped in every run.
const TIME_TO_BUILD: Duration = Duration::from_secs(60);
const POLL: Duration = Duration::from_millis(50);

/// The reading of the system's clock at which the budget ends, while there is a bound.
static END: Mutex<Option<Duration>> = Mutex::new(None);

/// The bound holds while this lives.
pub struct TimeBound {
    _keeps_the_thread: Sender<()>,
}

impl TimeBound {
    /// Bounds the run from now on, unless the budget has no end or there is a bound already.
    pub fn of(budget: Budget) -> Option<Self> {
        let mut end = locked(&END);
        if end.is_some() {
            return None;
        }
        // The clock leaves out time spent stopped by Ctrl-Z only while the watchdog runs.
        watchdog::start();
        *end = Some(SystemClock.now().checked_add(budget.whole_time()?)?);
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut not_counted = Duration::ZERO;
            while receiver.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let mut end = locked(&END);
                let Some(end) = end.as_mut() else { return };
                if is_building() && not_counted < TIME_TO_BUILD {
                    not_counted += POLL;
                    *end = end.saturating_add(POLL);
                }
                if SystemClock.now() >= end.saturating_add(GRACE) {
                    return run_out_of_time();
                }
            }
        });
        Some(Self { _keeps_the_thread: sender })
    }

    /// The time that is left for searching, confirming and shrinking, if there is a bound.
    pub fn time_left() -> Option<Duration> {
        locked(&END).map(|end| end.saturating_sub(SystemClock.now()))
    }
}

impl Drop for TimeBound {
    fn drop(&mut self) {
        *locked(&END) = None;
    }
}
