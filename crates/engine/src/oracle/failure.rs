//! The ways in which judging an input can end without a pass.

use std::fmt::{self, Display};

use super::Judge;
use crate::diagnostic::Diagnostic;
use crate::runner::{FailureKind, Output, RunError, RunFailure};
use crate::work::FatalError;

/// The role of the program that failed. Only a solver's failure is a finding, and any other is an error.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Solver,
    Reference,
    Checker,
    Validator,
    Interactor,
}

impl Role {
    /// The name in reports, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solver => "solver",
            Self::Reference => "reference",
            Self::Checker => "checker",
            Self::Validator => "validator",
            Self::Interactor => "interactor",
        }
    }

    /// Makes a failed run the failure of the program in this role.
    pub fn blame(self, error: impl Into<RunError>) -> NotPassed {
        match error.into() {
            RunError::Failed(run_failure) => {
                let RunFailure { kind, detail, cause, printed, dialogue, is_interactors, .. } = run_failure;
                let role = if is_interactors { Self::Interactor } else { self };
                Failure { role, actual: printed, cause, dialogue, ..Failure::new(kind, detail) }.into()
            }
            RunError::Fatal(fatal) => NotPassed::Fatal(fatal),
        }
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Debug, Clone)]
pub struct Failure {
    pub role: Role,
    pub kind: FailureKind,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// The source of `expected`.
    pub judge: Option<Judge>,
    /// The signal, the end of standard error, or the checker's comment.
    pub detail: String,
    /// The part of `detail` which tells one bug from another of the same kind.
    pub cause: String,
    /// The end of the standard error that came with a wrong answer.
    pub stderr: String,
    /// The dialogue with the interactor, if there was one.
    pub dialogue: String,
    /// Whether only a speculative run has seen the failure so far.
    pub is_speculative: bool,
}

impl Failure {
    /// A failure of a solver.
    pub fn new(kind: FailureKind, detail: impl Into<String>) -> Self {
        Self {
            role: Role::Solver,
            kind,
            expected: None,
            actual: None,
            judge: None,
            detail: detail.into(),
            cause: String::new(),
            stderr: String::new(),
            dialogue: String::new(),
            is_speculative: false,
        }
    }

    pub fn of_wrong<A: Display>(Output { answers, stderr, dialogue, .. }: Output<A>, reason: String) -> Self {
        Self {
            actual: Some(answers.into_text()),
            stderr,
            dialogue,
            ..Self::new(FailureKind::WrongAnswer, reason)
        }
    }

    pub fn is_solver_failure(&self) -> bool {
        self.role == Role::Solver
    }

    /// Whether the solver ran to the end, and its answers were found wrong.
    pub fn is_wrong_answer(&self) -> bool {
        self.is_solver_failure() && self.kind == FailureKind::WrongAnswer
    }

    /// Whether it takes the right output, or its length, to see the failure. A solver's crash shows without.
    pub fn needs_judging(&self) -> bool {
        !self.is_solver_failure() || matches!(self.kind, FailureKind::WrongAnswer | FailureKind::OutputLimit)
    }

    /// Whether a smaller input could be seen to fail in this way.
    pub fn can_be_shrunk(&self) -> bool {
        self.kind != FailureKind::WrongAnswer || self.judge.is_none_or(Judge::can_follow_shrinking)
    }

    /// Whether `expected` is only another solver's output, so that either may be wrong.
    pub fn is_disputed(&self) -> bool {
        self.judge.is_some_and(|judge| !judge.is_authority())
    }

    /// Whether `other` is the same failure, down to its signal or message.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.is_like(other) && self.cause == other.cause
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.role == other.role && self.kind == other.kind
    }
}

#[derive(Debug)]
pub enum NotPassed {
    Failed(Box<Failure>),
    Rejected,
    Fatal(FatalError),
}

impl Display for NotPassed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Failed(failure) => write!(f, "{}: {}", failure.kind, failure.detail),
            Self::Rejected => f.write_str("the validator rejects the input"),
            Self::Fatal(fatal) => fatal.fmt(f),
        }
    }
}

impl From<FatalError> for NotPassed {
    fn from(fatal: FatalError) -> Self {
        Self::Fatal(fatal)
    }
}

impl NotPassed {
    pub fn fatal(message: impl Into<Diagnostic>) -> Self {
        Self::Fatal(FatalError::new(message))
    }
}

impl From<Failure> for NotPassed {
    fn from(failure: Failure) -> Self {
        Self::Failed(Box::new(failure))
    }
}
