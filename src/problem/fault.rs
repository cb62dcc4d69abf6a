//! The ways in which judging an input can end without a pass.

use std::fmt::{self, Display};

use serde::Serialize;

use super::Judge;

use crate::runner::{Kind, RunError};

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl From<RunError> for Stop {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Mishap(mishap) => {
                Fault { actual: mishap.printed, ..Fault::new(mishap.kind, mishap.detail) }.into()
            }
            RunError::Halt(halt) => halt.into(),
        }
    }
}

/// Whose fault it is. Only the solver's is a finding; any other is trouble.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Solver,
    Reference,
    Checker,
    Validator,
}

impl Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Debug, Clone, Serialize)]
pub struct Fault {
    pub role: Role,
    pub kind: Kind,
    pub expected: Option<String>,
    pub actual: Option<String>,
    /// What vouches for `expected`.
    pub judge: Option<Judge>,
    /// The signal, the end of standard error, the checker's comment.
    pub detail: String,
}

impl Fault {
    pub fn new(kind: Kind, detail: impl Into<String>) -> Self {
        Self { role: Role::Solver, kind, expected: None, actual: None, judge: None, detail: detail.into() }
    }

    /// Whether `other` is the same failure for the purpose of shrinking.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.role, self.kind) == (other.role, other.kind)
    }
}

#[derive(Debug)]
pub enum Stop {
    Fault(Box<Fault>),
    /// The problem's validator does not accept the input.
    Rejected,
    Interrupted,
    /// Something that no input is to blame for, such as a program that cannot be started.
    Trouble(String),
}

impl Stop {
    /// Lays a program's fault at the door of `role`.
    pub fn blaming(mut self, role: Role) -> Self {
        if let Self::Fault(fault) = &mut self {
            fault.role = role;
        }
        self
    }

    pub fn is(&self, kind: Kind) -> bool {
        matches!(self, Self::Fault(fault) if fault.kind == kind)
    }
}

impl From<crate::work::Halt> for Stop {
    fn from(halt: crate::work::Halt) -> Self {
        match halt {
            crate::work::Halt::Interrupted => Self::Interrupted,
            crate::work::Halt::Trouble(message) => Self::Trouble(message),
        }
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(Box::new(fault))
    }
}

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Fault(fault) => write!(f, "{}: {}", fault.kind, fault.detail),
            Self::Rejected => write!(f, "the validator rejects the input"),
            Self::Interrupted => write!(f, "interrupted"),
            Self::Trouble(message) => write!(f, "{message}"),
        }
    }
}
