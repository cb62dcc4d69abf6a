//! The progress bar, on standard error and only on a terminal.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::text::{counted, printable};
use crate::work::Monitor;

const REDRAW: Duration = Duration::from_millis(100);
/// The bar's length, in thousandths of the work.
const WHOLE: u64 = 1000;

/// When the work will be over: after so many steps or so much time, whichever is first.
#[derive(Clone, Copy, Default)]
pub struct Goal {
    pub steps: Option<u64>,
    pub time: Option<Duration>,
    /// What a step is, if not a case.
    pub unit: Option<&'static str>,
}

/// Does `work`, and shows how far its monitor says that it is.
pub fn shown<T>(title: &str, goal: Goal, work: impl FnOnce(&Monitor) -> T) -> T {
    let (monitor, start) = (&Monitor::default(), Instant::now());
    let style = ProgressStyle::with_template("{prefix} [{bar:24}] {elapsed} {wide_msg}")
        .map(|style| style.progress_chars("=> "));
    let bar = ProgressBar::new(WHOLE)
        .with_prefix(printable(title))
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    if bar.is_hidden() {
        return work(monitor);
    }
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while finished.recv_timeout(REDRAW) == Err(mpsc::RecvTimeoutError::Timeout) {
                let (stage, steps) = (monitor.activity(), monitor.steps());
                let by_steps = goal.steps.map_or(0.0, |all| steps as f64 / all as f64);
                let by_time = goal.time.map_or(0.0, |all| start.elapsed().div_duration_f64(all));
                bar.set_position((by_steps.max(by_time) * WHOLE as f64) as u64);
                bar.set_message(format!("{stage}, {}", counted(steps, goal.unit.unwrap_or("case"))));
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(monitor)
    })
}
