//! A program that ended by itself, and what its last words mean.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Signal;

use crate::runner::{Kind, Mishap};

/// The lines of standard error that are shown.
const SHOWN_LINES: usize = 12;
/// What runtimes say when an allocation is refused.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "MemoryError", "memory allocation of", "allocator is out of memory"];
/// What Python and Java say when they die of an exception.
const STACK_TRACES: [&str; 2] = ["Traceback (most recent call last)", "Exception in thread \""];
const SANITIZER_REPORTS: [&str; 2] = ["Sanitizer: ", ": runtime error: "];

/// It kept within its limits, whatever its status.
pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub(super) stderr: String,
    pub cpu: Duration,
}

impl Finished {
    /// The end of standard error, or the start of a sanitizer's report in it.
    pub fn message(&self) -> String {
        let lines: Vec<&str> = self.stderr.trim().lines().collect();
        let report = lines.iter().position(|line| contains_any(line, &SANITIZER_REPORTS));
        let start = report.unwrap_or(lines.len().saturating_sub(SHOWN_LINES));
        let end = lines.len().min(start + SHOWN_LINES);
        lines[start..end].join("\n")
    }

    pub fn has_stack_trace(&self) -> bool {
        contains_any(&self.stderr, &STACK_TRACES)
    }

    pub fn died_of(&self, signal: Signal) -> bool {
        self.status.signal() == Some(signal.as_raw())
    }

    /// Itself, if its status is 0.
    pub fn successful(self) -> Result<Self, Mishap> {
        if self.status.success() { Ok(self) } else { Err(self.into_mishap()) }
    }

    pub fn into_mishap(self) -> Mishap {
        let kind = if self.died_of(Signal::XCPU) {
            Kind::Timeout
        } else if self.died_of(Signal::XFSZ) {
            Kind::OutputLimit
        } else if contains_any(&self.stderr, &OUT_OF_MEMORY) {
            Kind::Memory
        } else {
            Kind::Crash
        };
        let detail = format!("{}\n{}", self.status, self.message()).trim_end().to_owned();
        let printed = (!self.stdout.is_empty()).then_some(self.stdout);
        Mishap { kind, detail, printed }
    }
}

fn contains_any(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}
