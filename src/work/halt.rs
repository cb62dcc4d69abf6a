//! Reasons to stop that no input is to blame for.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Why some work cannot go on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("interrupted")]
    Interrupted,
    /// Such as a program that cannot be started.
    #[error("{0}")]
    Trouble(String),
}

/// Asks all work to stop and keep what it has.
pub fn interrupt() {
    INTERRUPTED.store(true, Relaxed);
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
