//! The progress bar, on standard error and only on a terminal.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use dissent_engine::strategy::Plan;
use dissent_engine::text::{counted, printable};
use dissent_engine::work::{Budget, Monitor};
use indicatif::{ProgressBar, ProgressStyle};

const REDRAW: Duration = Duration::from_millis(100);
/// The bar's length, in thousandths of the work.
const WHOLE: u64 = 1000;
const TEMPLATE: &str = "{prefix} [{bar:24}] {elapsed} {wide_msg}";

/// When the work will be over: after so many steps or so much time, whichever is first.
#[derive(Clone, Copy, Default)]
pub struct Goal {
    pub steps: Option<u64>,
    pub time: Option<Duration>,
    /// What a step is, if not a case.
    pub unit: Option<&'static str>,
}

impl Goal {
    pub fn of(plan: Plan, budget: Budget) -> Self {
        Self { steps: plan.cases.map(|cases| plan.shard.share_of(cases)), time: budget.search, unit: None }
    }

    /// The share that is done, from 0 to 1.
    fn share_done(&self, steps: u64, elapsed: Duration) -> f64 {
        let by_steps = self.steps.map_or(0.0, |all| steps as f64 / all as f64);
        let by_time = self.time.map_or(0.0, |all| elapsed.div_duration_f64(all));
        by_steps.max(by_time)
    }
}

/// Does `work`, and shows how far its monitor says that it is.
pub fn shown<T>(title: &str, goal: Goal, work: impl FnOnce(&Monitor) -> T) -> T {
    let monitor = &Monitor::default();
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
    let bar = ProgressBar::new(WHOLE).with_prefix(printable(title)).with_style(style.progress_chars("=> "));
    if bar.is_hidden() {
        return work(monitor);
    }
    thread::scope(|scope| {
        // Nothing is sent. The channel closes when the work ends, even in a panic.
        let (_open_while_working, working) = mpsc::channel();
        scope.spawn(move || redraw_while(&working, &bar, goal, monitor));
        work(monitor)
    })
}

fn redraw_while(working: &Receiver<()>, bar: &ProgressBar, goal: Goal, monitor: &Monitor) {
    while working.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
        let steps = monitor.steps();
        bar.set_position((goal.share_done(steps, bar.elapsed()) * WHOLE as f64) as u64);
        bar.set_message(format!("{}, {}", monitor.activity(), counted(steps, goal.unit.unwrap_or("case"))));
    }
    bar.finish_and_clear();
}
