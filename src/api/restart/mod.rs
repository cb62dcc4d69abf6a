//! Turns a function's hang or crash into an ordinary failure of its test.
//!
//! The process cannot go on: the thread cannot be stopped, and may hold any lock. So the program starts again
//! in place, with a note of the input. When it comes to the same call, it shrinks that input in forked
//! processes instead of searching, and the other tests run as usual.

#[cfg(unix)]
mod examine;
#[cfg(unix)]
mod handover;
#[cfg(unix)]
mod unclaimed;

use std::cell::Cell;
use std::process;
use std::thread::{self, Thread};

use dissent_engine::oracle::Role;
use dissent_engine::runner::{FailureKind, RunFailure};
use dissent_engine::store::Corpus;
use dissent_engine::text::{clipped, labelled};

#[cfg(not(unix))]
pub use self::elsewhere::{death_in, examine, restart};
#[cfg(unix)]
pub use self::examine::examine;
#[cfg(unix)]
pub use self::handover::{death_in, restart};

const SHOWN_WIDTH: usize = 2_000;

/// One call of the library, named so that the next run of the program knows it again.
pub struct Call {
    thread: Thread,
    number: u64,
    function_pair: &'static str,
}

#[derive(Clone)]
pub struct Death {
    is_in_reference: bool,
    is_hang: bool,
    /// The whole process grew, which may have been another thread's doing.
    is_by_memory: bool,
    detail: String,
    input: String,
    /// Whether the corpus had the input already.
    is_stored: bool,
    /// Whether this run of the program has come to its call.
    is_claimed: bool,
}

impl Call {
    pub fn next(function_pair: &'static str) -> Self {
        thread_local!(static CALLS: Cell<u64> = const { Cell::new(0) });
        Self { thread: thread::current(), number: CALLS.replace(CALLS.get() + 1), function_pair }
    }

    /// The call's name. A test's thread has its name. A fuzzer's calls come in no fixed order, and any of them will do.
    fn name(&self) -> String {
        let number = if cfg!(fuzzing) { 0 } else { self.number };
        format!("{} {number} {}", self.test(), self.function_pair)
    }

    fn test(&self) -> &str {
        self.thread.name().unwrap_or("a thread")
    }
}

impl Death {
    pub fn new(role: Role, input: &str, run_failure: RunFailure, corpus: &Corpus) -> Self {
        Self {
            is_in_reference: role == Role::Reference,
            is_hang: run_failure.kind != FailureKind::Crash,
            is_by_memory: run_failure.kind == FailureKind::Memory,
            is_claimed: false,
            detail: run_failure.detail,
            input: input.to_owned(),
            is_stored: corpus.path_of(input).exists(),
        }
    }

    fn report(&self) -> String {
        let evidence =
            labelled("input", &clipped(&self.input, SHOWN_WIDTH)) + &labelled("detail", &self.detail);
        format!("{}: {}\n{}", self.role(), self.kind(), evidence.trim_end())
    }

    fn role(&self) -> Role {
        if self.is_in_reference { Role::Reference } else { Role::Solver }
    }

    fn kind(&self) -> FailureKind {
        if self.is_hang { FailureKind::Timeout } else { FailureKind::Crash }
    }
}

/// Shows the input, and aborts. Under libFuzzer that leaves an artifact.
pub fn give_up(death: &Death) -> ! {
    announce(&death.report());
    abort()
}

fn abort() -> ! {
    #[cfg(unix)]
    dissent_engine::runner::restore_signal_handlers(true);
    process::abort()
}

#[cfg(unix)]
/// Writes without the lock on standard error, which the dead thread may hold.
fn announce(message: &str) {
    _ = rustix::io::write(rustix::stdio::stderr(), super::notice(message).as_bytes());
}

/// Without `exec` and `fork`, the input is shown as it is.
#[cfg(not(unix))]
mod elsewhere {
    use super::{Call, Death};
    use crate::api::Failure;

    pub fn restart(_: &Call, death: Death) -> ! {
        super::give_up(&death)
    }

    pub fn death_in(_: &Call) -> Option<Death> {
        None
    }

    pub fn examine<D>(_: &D, _: &Call, death: &Death) -> Option<Failure> {
        Some(Failure::error(death.detail.clone()))
    }
}

#[cfg(not(unix))]
use super::tell as announce;
