//! Turns a function's hang or crash into an ordinary failure of its test.
//!
//! The process cannot go on: the thread cannot be stopped, and may hold any lock. So the program starts again
//! in place, with a note of the input. When it comes to the same call, it shrinks that input in forked
//! processes instead of searching, and the other tests run as usual.

#[cfg(unix)]
mod examine;
#[cfg(unix)]
mod handover;

use std::cell::Cell;
use std::process;
use std::thread::{self, Thread};

use serde::{Deserialize, Serialize};

#[cfg(not(unix))]
pub use self::elsewhere::{death_in, examine, restart};
#[cfg(unix)]
pub use self::examine::examine;
#[cfg(unix)]
pub use self::handover::{death_in, restart};
use crate::oracle::Role;
use crate::runner::{Kind, Mishap};
use crate::store::Corpus;
use crate::text::{clipped, labelled};

const SHOWN_WIDTH: usize = 2_000;

/// One call of the library, named so that the next run of the program knows it again.
pub struct Call {
    thread: Thread,
    number: u64,
    input_type: &'static str,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Death {
    is_references: bool,
    is_hang: bool,
    detail: String,
    input: String,
    /// Whether the corpus had it already.
    is_stored: bool,
}

impl Call {
    pub fn next(input_type: &'static str) -> Self {
        thread_local!(static CALLS: Cell<u64> = const { Cell::new(0) });
        Self { thread: thread::current(), number: CALLS.replace(CALLS.get() + 1), input_type }
    }

    /// A test's thread has its name. A fuzzer's calls come in no fixed order, and any of them will do.
    fn name(&self) -> String {
        let number = if cfg!(fuzzing) { 0 } else { self.number };
        format!("{} {number} {}", self.test(), self.input_type)
    }

    fn test(&self) -> &str {
        self.thread.name().unwrap_or("a thread")
    }
}

impl Death {
    pub fn new(role: Role, input: &str, mishap: Mishap, corpus: &Corpus) -> Self {
        let (is_references, is_hang) = (role == Role::Reference, mishap.kind == Kind::Timeout);
        Self {
            is_references,
            is_hang,
            detail: mishap.detail,
            input: input.to_owned(),
            is_stored: corpus.path_of(input).exists(),
        }
    }

    fn role(&self) -> Role {
        if self.is_references { Role::Reference } else { Role::Solver }
    }

    fn kind(&self) -> Kind {
        if self.is_hang { Kind::Timeout } else { Kind::Crash }
    }
}

/// Shows the input, and aborts. Under libFuzzer that leaves an artifact.
pub fn give_up(death: &Death) -> ! {
    let evidence =
        labelled("input", &clipped(&death.input, SHOWN_WIDTH)) + &labelled("detail", &death.detail);
    announce(&format!("{}: {}\n{}", death.role(), death.kind(), evidence.trim_end()));
    abort()
}

fn abort() -> ! {
    #[cfg(unix)]
    crate::runner::let_go(true);
    process::abort()
}

#[cfg(unix)]
/// Without the lock on standard error, which the dead thread may hold.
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

    pub fn examine<D>(_: &D, _: &Call, death: &Death) -> Failure {
        Failure::trouble(death.detail.clone())
    }
}

#[cfg(not(unix))]
use super::tell as announce;
