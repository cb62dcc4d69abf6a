//! Reasons to stop that no input is to blame for.

use crate::diagnostic::Diagnostic;
use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_OUT_OF_TIME: AtomicBool = AtomicBool::new(false);

/// Why some work cannot go on.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum FatalError {
    Interrupted,
    /// Such as a program that cannot be started.
    Error(Box<Diagnostic>),
}

impl FatalError {
    pub fn new(error: impl Into<Diagnostic>) -> Self {
        Self::Error(Box::new(error.into()))
    }
}

impl Display for FatalError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Interrupted => f.write_str("interrupted"),
            Self::Error(error) => error.fmt(f),
        }
    }
}

/// Asks all work to stop and keep what it has.
pub fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
}

/// Interrupts all work because the whole run has used up its time.
pub fn run_out_of_time() {
    IS_OUT_OF_TIME.store(!interrupted(), Relaxed);
    interrupt();
}

/// Whether it is the time, and not the user, that has interrupted the work.
pub fn is_out_of_time() -> bool {
    IS_OUT_OF_TIME.load(Relaxed)
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
