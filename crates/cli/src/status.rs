//! How a command ends.

use dissent_engine::verdict::Verdict;

/// The exit status, as for `diff`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Clean = 0,
    Finding = 1,
    Error = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Clean,
            Verdict::Fail => Self::Finding,
            Verdict::Undecided | Verdict::Error => Self::Error,
        }
    }
}

/// A command's status, or the error that stopped it.
pub type Done = Result<Status, String>;
