//! A program that ended by itself, and what its standard error means.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use dissent_engine::runner::{FailureKind, RunFailure};
use rustix::process::Signal;

use super::crash_reports;

/// The number of lines of standard error that are shown.
const SHOWN_LINES: usize = 12;
/// After those, this many more lines of sanitizers' reports are shown.
const MOST_LATER_LINES: usize = 40;
/// What runtimes say when an allocation is refused.
const OUT_OF_MEMORY: [&str; 7] = [
    "std::bad_alloc",
    "MemoryError",
    "memory allocation of",
    "allocator is out of memory",
    "heap out of memory",
    "runtime: out of memory",
    "OutOfMemoryException",
];
/// A shell's statuses for a command that it could not start, or that died of a fault in memory or arithmetic.
const SHELL_BUG_SIGNS: [i32; 6] = [126, 127, 128 + 4, 128 + 7, 128 + 8, 128 + 11];
const SANITIZER_REPORTS: [&str; 2] = ["Sanitizer: ", ": runtime error: "];

/// The cause of each crash by too deep a recursion, since the stack may run out at any of its lines.
pub const OUT_OF_STACK: &str = "out of stack";

/// A program that kept within its limits, whatever its status.
pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    pub(super) stderr: String,
    pub cpu: Duration,
    /// The length of all its standard error, of which only the end is kept. Only a fresh run counts it.
    pub stderr_bytes: u64,
    /// The length of the files that it wrote in its working folder, if a fresh run wrote any.
    pub file_bytes: Option<u64>,
}

impl Finished {
    pub(super) fn new(status: ExitStatus, cpu: Duration, stdout: String, stderr: String) -> Self {
        Self { status, stdout, stderr, cpu, stderr_bytes: 0, file_bytes: None }
    }

    /// The end of standard error, or the start of a sanitizer's report in it and the later lines that matter most.
    pub fn message(&self) -> String {
        let lines: Vec<&str> = self.stderr.trim().lines().collect();
        let Some(report) = lines.iter().position(|line| contains_any(line, &SANITIZER_REPORTS)) else {
            return lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n");
        };
        // The address sanitizer reports an abort after the assertion that was its reason.
        let assertion = lines[..report].iter().rfind(|line| line.contains("Assertion "));
        let (start, rest) = lines[report..].split_at(SHOWN_LINES.min(lines.len() - report));
        let matters = |line: &&&str| {
            contains_any(line, &SANITIZER_REPORTS) || line.contains("Assertion ") || is_own_frame(line)
        };
        let later = rest.iter().filter(matters).take(MOST_LATER_LINES);
        Vec::from_iter(assertion.into_iter().chain(start).chain(later).copied()).join("\n")
    }

    pub fn has_stack_trace(&self) -> bool {
        crash_reports::has_stack_trace(&self.stderr)
    }

    /// Whether the program died of a bug, and not by an exit status, an assertion or an error that it raised.
    pub fn died_of_a_bug(&self) -> bool {
        let may_be_meant = match self.status.code() {
            Some(status) => !SHELL_BUG_SIGNS.contains(&status),
            None => self.died_of(Signal::ABORT),
        };
        !may_be_meant || crash_reports::reports_a_bug(&self.stderr)
    }

    /// What identifies the bug. Before a signal, the last line is as likely to be debugging output as a message.
    fn cause(&self) -> String {
        if crash_reports::reports_too_deep_a_recursion(&self.stderr) {
            return OUT_OF_STACK.to_owned();
        }
        let own_message = || Some(crash_reports::wording(self.stderr.trim().lines().last()?));
        let reason =
            crash_reports::reason(&self.stderr).or_else(|| self.status.code().and_then(|_| own_message()));
        format!("{} {}", self.status, reason.unwrap_or_default())
    }

    fn died_of(&self, signal: Signal) -> bool {
        self.status.signal() == Some(signal.as_raw())
    }

    /// The same run if its status is 0, and otherwise a crash.
    pub fn successful(self) -> Result<Self, RunFailure> {
        if self.status.success() { Ok(self) } else { Err(self.into_run_failure()) }
    }

    pub fn into_run_failure(self) -> RunFailure {
        let kind = if self.died_of(Signal::XCPU) {
            FailureKind::Timeout
        } else if self.died_of(Signal::XFSZ) {
            FailureKind::OutputLimit
        } else if contains_any(&self.stderr, &OUT_OF_MEMORY) {
            FailureKind::Memory
        } else {
            FailureKind::Crash
        };
        let detail = format!("{}\n{}", self.status, self.message()).trim_end().to_owned();
        let cause = if kind == FailureKind::Crash { self.cause() } else { String::new() };
        let printed = (!self.stdout.is_empty()).then_some(self.stdout);
        RunFailure { cause, printed, cpu: Some(self.cpu), ..RunFailure::new(kind, detail) }
    }
}

/// Whether a line is a frame of a stack trace, in a source file that is neither the system's nor the sanitizer's.
fn is_own_frame(line: &str) -> bool {
    line.trim_start().starts_with('#') && line.contains(" /") && !line.contains(" /usr/")
}

fn contains_any(text: &str, signs: &[&str]) -> bool {
    signs.iter().any(|sign| text.contains(sign))
}
