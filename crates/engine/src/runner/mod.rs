//! Runners, which get answers out of a solver and do not say whether those are right.

mod function;
mod limits;
mod outcome;
mod program;
mod timeout;
mod trace;
mod warm_status;
mod watch;

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

pub use function::{Function, Supervision};
pub use limits::{Limits, parse_memory, parse_time, written_memory};
pub use outcome::{Answers, FailureKind, Outcome, Output, RunError, RunFailure};
pub use program::{CheckedBuild, ExcusedOverflow, ProgramRunner, UninitializedUse};
pub use timeout::{TimeoutPolicy, batch_time};
pub use trace::{Compared, Edge, Place, SourceMap, Trace, Tracer};
pub use warm_status::{FallbackLevel, WarmStatus};
pub use watch::{
    Action, CAN_ABANDON, MOST_GROWTH, OnCase, Progress, STACK_OVERFLOW, Stall, TaskStatus, Watch, Watched,
    resident_memory, timeout_failure, too_much_memory, wait_for_unwatched_threads, watchdog, watched,
    watched_with_its_threads,
};
#[cfg(unix)]
pub use watch::{fail_at_once, ignore_alarms, kill_with_descendants, restore_signal_handlers, threads_of};

use crate::space::{Input, Space};
use crate::work::own_executable;

/// A way to get answers out of a solver or a reference. The defaults are those of a function in this process.
pub trait Runner<S: Space>: Send + Sync {
    /// Runs the first few inputs, and at least one. Use [`run_isolated`] for a single isolated run.
    fn run(&self, requests: &[RunRequest<S>], mode: Mode) -> Runs<S::Answer>;

    /// Whether its speculative runs are any faster than its isolated ones, or still are.
    fn can_speculate(&self) -> bool {
        false
    }

    /// How the speculative runs were made, if any was asked for.
    fn warm_status(&self) -> Option<WarmStatus> {
        None
    }

    /// What it can do if it is a program.
    fn program(&self) -> Option<&dyn ProgramRunner<S>> {
        None
    }

    /// Builds an instrumented copy of the program. `Err` says why there is none.
    fn tracer(&self) -> Result<Box<dyn Tracer>, String> {
        Err("it is not a program".to_owned())
    }

    /// Whether each run starts anew on the text of a file. Then an input has to be a legal file, a run
    /// costs as much as many small cases do, and what one case leaves behind may show in the next.
    fn reads_files(&self) -> bool;

    /// The CPU time allowed for one case, if a run can be stopped at all.
    fn time_limit(&self) -> Option<Duration> {
        None
    }

    /// Shorter limits for shrinking a hang, the least first. There are some where the limit is far above what a case
    /// should take.
    fn shorter_limits(&self) -> &[Duration] {
        &[]
    }

    /// The least time that any run has taken, which is what starting one costs. Zero if it is not known.
    fn startup(&self) -> Duration {
        Duration::ZERO
    }

    /// How often a failure has to come again to count as steady.
    fn runs_to_confirm(&self) -> usize {
        1
    }

    fn identity(&self) -> Result<Identity, String>;
}

/// How far the result of a run or of a judgement has to be trusted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Each run gets a fresh process, as on a judge. Only such a run can confirm a failure.
    Isolated,
    /// Any shortcut is allowed, such as a warm process that takes many inputs at once. A pass may rest on such a run.
    Speculative,
}

/// The outcomes of the first few requests. A speculative run that cannot tell gives `None`, and an isolated one never
/// does.
pub type Runs<A> = Vec<Option<Outcome<A>>>;

/// Makes one isolated run.
pub fn run_isolated<S: Space>(
    runner: &dyn Runner<S>,
    input: &Input<S>,
    run_options: RunOptions,
) -> Outcome<S::Answer> {
    runner
        .run(&[(input, run_options)], Mode::Isolated)
        .pop()
        .flatten()
        .expect("an isolated run has an outcome")
}

/// [`Runner::run`] for a runner that has no shortcut, and makes an isolated run by `run`.
pub fn isolated_only<S: Space>(
    requests: &[RunRequest<S>],
    mode: Mode,
    run: impl FnOnce(&Input<S>, RunOptions) -> Outcome<S::Answer>,
) -> Runs<S::Answer> {
    vec![
        requests
            .first()
            .filter(|_| mode == Mode::Isolated)
            .map(|&(input, run_options)| run(input, run_options)),
    ]
}

/// The files and words that a runner is made of, to tell one build from another.
#[derive(Default)]
pub struct Identity {
    pub command: Vec<OsString>,
    /// The user's own files that the program loads as it runs.
    pub modules: Vec<PathBuf>,
}

impl Identity {
    pub fn of_this_program() -> Result<Self, String> {
        Ok(Self { command: vec![own_executable()?.into()], modules: Vec::new() })
    }
}

pub type RunRequest<'a, S> = (&'a Input<'a, S>, RunOptions<'a>);

/// The limits of one run.
#[derive(Clone, Copy)]
pub struct RunOptions<'a> {
    pub timeout: TimeoutPolicy,
    /// The length of the right output, if it is known. It takes some work, so it is asked for when needed.
    pub expected_bytes: &'a dyn Fn() -> Option<usize>,
}

impl RunOptions<'_> {
    /// The options for a run whose right output nobody knows.
    pub fn without_expected_output(timeout: TimeoutPolicy) -> Self {
        Self { timeout, expected_bytes: &|| None }
    }
}

/// A runner under the name that the user knows it by.
pub struct Solver<'a, S: Space> {
    pub name: String,
    pub runner: Box<dyn Runner<S> + 'a>,
}

impl<'a, S: Space> Solver<'a, S> {
    pub fn new(name: &str, runner: impl Runner<S> + 'a) -> Self {
        Self { name: name.to_owned(), runner: Box::new(runner) }
    }
}
