//! How a command ends.

/// The exit status, as for `diff`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Clean = 0,
    Finding = 1,
    Error = 2,
}

/// A command's status, or the error that stopped it.
pub type Done = Result<Status, String>;
