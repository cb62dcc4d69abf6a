//! What comes of one run.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::time::Duration;

use crate::work::{FatalError, Panic};

pub type Outcome<A> = Result<Output<A>, RunError>;

/// A run that ended well.
pub struct Output<A> {
    pub answers: Answers<A>,
    /// The time that it took, if that was measured.
    pub cpu: Option<Duration>,
    /// The end of standard error.
    pub stderr: String,
    /// The dialogue with the interactor, if there was one.
    pub dialogue: String,
}

impl<A> Output<A> {
    pub fn of(answers: Answers<A>) -> Self {
        Self { answers, cpu: None, stderr: String::new(), dialogue: String::new() }
    }
}

pub enum Answers<A> {
    /// One answer for each case.
    Values(Vec<A>),
    /// Whatever was printed.
    Text(String),
}

impl<A: Display> Answers<A> {
    /// The answers in the judge's format.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Values(values) => values.iter().map(|value| format!("{value}\n")).collect(),
            Self::Text(text) => text.into(),
        }
    }

    pub fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            values => values.text().into_owned(),
        }
    }
}

#[derive(Debug)]
pub enum RunError {
    Failed(RunFailure),
    Fatal(FatalError),
}

/// A run that ended badly. Who is to blame depends on who was run.
#[derive(Debug)]
pub struct RunFailure {
    pub kind: FailureKind,
    /// The signal, the limit that was broken, or the end of standard error.
    pub detail: String,
    /// The part of `detail` which stays the same when the same bug is met on another input.
    pub cause: String,
    /// What the program had printed before it failed.
    pub printed: Option<String>,
    pub dialogue: String,
    /// Whether it was the interactor that failed, and not the program that was run.
    pub is_interactors: bool,
    /// The CPU time of a program that has ended by itself.
    pub cpu: Option<Duration>,
}

/// The ways to fail. A runner sees all but the first, which takes an oracle or an interactor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    WrongAnswer,
    Crash,
    Timeout,
    Memory,
    OutputLimit,
}

impl FailureKind {
    pub const ALL: [Self; 5] =
        [Self::WrongAnswer, Self::Crash, Self::Timeout, Self::Memory, Self::OutputLimit];

    /// The name in reports and side files, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::Memory => "memory",
            Self::OutputLimit => "output-limit",
        }
    }
}

impl Display for FailureKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl RunFailure {
    pub fn new(kind: FailureKind, detail: impl Into<String>) -> Self {
        Self {
            kind,
            detail: detail.into(),
            cause: String::new(),
            printed: None,
            dialogue: String::new(),
            is_interactors: false,
            cpu: None,
        }
    }
}

impl From<Panic> for RunFailure {
    fn from(panic: Panic) -> Self {
        let place = panic.message.lines().next().unwrap_or_default().to_owned();
        Self { cause: place, ..Self::new(FailureKind::Crash, panic.message) }
    }
}

impl RunError {
    pub fn fatal(message: String) -> Self {
        Self::Fatal(FatalError::new(message))
    }

    pub fn is(&self, kind: FailureKind) -> bool {
        matches!(self, Self::Failed(run_failure) if run_failure.kind == kind)
    }
}

impl From<RunFailure> for RunError {
    fn from(run_failure: RunFailure) -> Self {
        Self::Failed(run_failure)
    }
}

impl From<FatalError> for RunError {
    fn from(fatal: FatalError) -> Self {
        Self::Fatal(fatal)
    }
}
