//! How a user names a program, and how it is to be built and run.

use super::NamedFiles;
use crate::runner::Limits;

#[derive(Debug, Clone)]
pub struct Spec {
    /// A source file, an executable, or `cmd:` and a command line. With arguments, also any command.
    pub name: String,
    /// They are passed as written.
    pub arguments: Vec<String>,
}

impl Spec {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), arguments: Vec::new() }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Setup {
    pub limits: Limits,
    pub sanitize: bool,
    /// Turns on the assertions of a language in which they are off by default.
    pub asserts: bool,
    pub files: NamedFiles,
    pub may_run_warm: bool,
}

impl Setup {
    pub fn within(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}
