//! A solver is anything that answers inputs: a Rust function, or a program in another process.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use crate::problem::{Fault, Kind, Patience, Problem, Stop};
use crate::space::Input;
use crate::work::locked;

pub struct Solver<P: Problem> {
    pub name: String,
    pub body: Body<P>,
}

pub type Function<P> = Box<dyn Fn(&<P as Problem>::Case) -> <P as Problem>::Answer + Send + Sync>;

pub enum Body<P: Problem> {
    Function(Function<P>),
    Process(Box<dyn Process>),
}

impl<P: Problem> Solver<P> {
    pub fn function(name: &str, function: impl Fn(&P::Case) -> P::Answer + Send + Sync + 'static) -> Self {
        Self { name: name.to_owned(), body: Body::Function(Box::new(function)) }
    }

    pub fn process(&self) -> Option<&dyn Process> {
        match &self.body {
            Body::Function(_) => None,
            Body::Process(process) => Some(&**process),
        }
    }
}

/// A program that turns an input's text into an output.
pub trait Process: Send + Sync {
    /// Runs it once, with `time` of CPU and at most `output_limit` bytes of output.
    fn run(&self, input: &str, time: Duration, output_limit: usize) -> Result<Output, Stop>;

    /// The CPU time allowed for one case.
    fn time_limit(&self) -> Duration;

    /// The least CPU time that any run has taken, which is what starting it costs.
    fn startup(&self) -> Duration;

    /// Changes whenever the program does.
    fn fingerprint(&self) -> String;
}

pub struct Output {
    pub text: String,
    pub cpu: Duration,
}

/// How long a batch should take: long enough to pay for starting a process, short enough that
/// splitting a failed one is quick.
pub fn batch_time(startup: Duration) -> Duration {
    Duration::from_millis(50) + 4 * startup
}

/// Runs a program on an input. The time limit is for a case, so with full patience an input of
/// several gets as long as its parts need.
pub fn run<P: Problem>(
    process: &dyn Process,
    input: &Input<P>,
    patience: Patience,
    expected_bytes: Option<usize>,
) -> Result<Output, Stop> {
    // Generous for any honest output, and small enough that a flood is cut off at once.
    let output_limit =
        expected_bytes.map_or(32 << 20, |bytes| (4 << 20) + 4 * bytes) + 4 * input.text().len();
    let limit = process.time_limit();
    let time = match patience {
        Patience::Full => limit,
        Patience::Brief => limit.min(6 * batch_time(process.startup())),
        Patience::Hasty => limit.min(batch_time(process.startup())),
    };
    match process.run(input.text(), time, output_limit) {
        Err(stop) if stop.is(Kind::Timeout) && patience == Patience::Full && input.cases.len() > 1 => {
            let mut needed = Duration::ZERO;
            for part in input.cases.chunks(input.cases.len().div_ceil(16)) {
                needed += run(process, &Input::new(input.space, part), patience, expected_bytes)?.cpu;
            }
            // If the parts are quick, more time would not help: the program hangs on the sequence.
            if 4 * needed < limit {
                Err(stop)
            } else {
                process.run(input.text(), limit + 3 * needed, output_limit)
            }
        }
        result => result,
    }
}

/// When each call of a function that is still under way began.
static CALLS: Mutex<Vec<Instant>> = Mutex::new(Vec::new());

thread_local! {
    static IN_SOLVER: Cell<bool> = const { Cell::new(false) };
    static PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// How long the oldest call of a function has been running. A thread cannot be stopped, so it is up
/// to the caller to deal with a hang.
pub fn longest_call() -> Duration {
    locked(&CALLS).first().map_or(Duration::ZERO, Instant::elapsed)
}

/// Calls a solver's code, turning its panic into a crash.
pub fn guarded<T>(call: impl FnOnce() -> T) -> Result<T, Stop> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(
            move |info| if IN_SOLVER.get() { PANIC.set(info.to_string()) } else { usual(info) },
        ));
    });
    let start = Instant::now();
    locked(&CALLS).push(start);
    IN_SOLVER.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    IN_SOLVER.set(false);
    let mut calls = locked(&CALLS);
    if let Some(at) = calls.iter().position(|&other| other == start) {
        calls.remove(at);
    }
    result.map_err(|_| Fault::new(Kind::Crash, PANIC.take()).into())
}
