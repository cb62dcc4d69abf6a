//! The line that shows what is going on, on standard error and only on a terminal.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{LazyLock, Mutex};
use std::thread;
use std::time::Duration;

use dissent_engine::strategy::Plan;
use dissent_engine::text::{counted, printable};
use dissent_engine::work::{Budget, Monitor, locked};
use dissent_exec::is_building;
use indicatif::{ProgressBar, ProgressStyle};

const REDRAW: Duration = Duration::from_millis(100);
/// The bar's length, in thousandths of the work.
const WHOLE: u64 = 1000;
const WITH_A_GOAL: &str = "{prefix} [{bar:24}] {elapsed} {wide_msg}";
const WITHOUT_A_GOAL: &str = "{spinner} {wide_msg}";

static LINE: LazyLock<ProgressBar> = LazyLock::new(|| ProgressBar::new(WHOLE));
/// While this holds a sender, a thread keeps the spinner turning.
static SPINNER: Mutex<Option<(Sender<()>, thread::JoinHandle<()>)>> = Mutex::new(None);

/// When the work will be over: after so many steps or so much time, whichever is first.
#[derive(Clone, Copy, Default)]
pub struct Goal {
    pub steps: Option<u64>,
    pub time: Option<Duration>,
    /// What a step is, if steps and not cases are to be counted.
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

/// Shows a spinner until [`clear`] is called, except while there is a bar.
pub fn start_spinner() {
    if LINE.is_hidden() {
        return;
    }
    LINE.set_style(style(WITHOUT_A_GOAL));
    let (sender, receiver) = mpsc::channel();
    let thread = thread::spawn(move || {
        redraw_while(&receiver, || {
            LINE.set_message(if is_building() { "building" } else { "working" });
            LINE.tick();
        });
    });
    *locked(&SPINNER) = Some((sender, thread));
}

/// Stops the spinner and empties the line. Returns whether there was one.
pub fn clear() -> bool {
    let Some((sender, thread)) = locked(&SPINNER).take() else { return false };
    drop(sender);
    _ = thread.join();
    empty_the_line();
    true
}

/// Does `print` with the line out of its way.
pub fn above<T>(print: impl FnOnce() -> T) -> T {
    LINE.suspend(print)
}

/// Does `work`, and shows how far its monitor says that it is.
pub fn shown<T>(title: &str, goal: Goal, work: impl FnOnce(&Monitor) -> T) -> T {
    let monitor = &Monitor::default();
    if LINE.is_hidden() {
        return work(monitor);
    }
    let had_a_spinner = clear();
    LINE.reset();
    LINE.set_message("");
    LINE.set_prefix(printable(title));
    LINE.set_style(style(WITH_A_GOAL).progress_chars("=> "));
    let result = thread::scope(|scope| {
        // Nothing is sent. The channel closes when the work ends, even in a panic.
        let (_open_while_working, working) = mpsc::channel();
        scope.spawn(move || redraw_while(&working, || draw_the_bar(goal, monitor)));
        work(monitor)
    });
    empty_the_line();
    if had_a_spinner {
        start_spinner();
    }
    result
}

fn draw_the_bar(goal: Goal, monitor: &Monitor) {
    LINE.set_position((goal.share_done(monitor.steps(), LINE.elapsed()) * WHOLE as f64) as u64);
    let count = match (goal.unit, monitor.cases()) {
        (Some(unit), _) => counted(monitor.steps(), unit),
        (None, Some(cases)) => counted(cases, "case"),
        // A proof and libFuzzer judge their cases themselves, and count them as steps.
        (None, None) => counted(monitor.steps(), "case"),
    };
    LINE.set_message(format!("{}, {count}", monitor.activity()));
}

fn redraw_while(working: &Receiver<()>, draw: impl Fn()) {
    draw();
    while working.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
        draw();
    }
}

/// A line with an empty template is not drawn again after something has been printed above it.
fn empty_the_line() {
    LINE.set_style(style(""));
    LINE.force_draw();
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}
