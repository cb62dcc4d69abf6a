//! Building, starting and watching other people's programs. This is not a security sandbox.

mod build;
mod cache;
mod command;
mod finished;
mod java;
mod languages;
mod scratch;
mod streams;
mod supervise;
mod tools;
mod usage;

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

pub use finished::Finished;
pub use languages::is_source;
pub use scratch::temporary_folder;

use self::scratch::Scratch;
use super::{Limits, RunError};

/// For a generator, whose output is a whole input, and for a checker or a validator.
const HELPER_OUTPUT_LIMIT: usize = 256 << 20;

/// A command line that is ready to run from any folder.
pub struct Program {
    command: Vec<OsString>,
    limits: Limits,
    scratch: Scratch,
}

impl Program {
    /// Prepares a source file, an executable or `cmd:COMMAND LINE`, whose paths are relative to `base`.
    pub fn new(spec: &str, base: &Path, limits: Limits, sanitize: bool) -> Result<Self, String> {
        let command = match spec.strip_prefix("cmd:") {
            Some(line) => command::of_line(line, base)?,
            None => command::of_file(spec, base, limits, sanitize)?,
        };
        Ok(Self::from_command(command, limits))
    }

    pub fn from_command(command: Vec<OsString>, limits: Limits) -> Self {
        usage::bequeath_limits(limits.memory);
        Self { command, limits, scratch: Scratch::default() }
    }

    pub fn command(&self) -> &[OsString] {
        &self.command
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Runs it with `time` of CPU and at most `output_limit` bytes of output. Any exit status is a result.
    pub fn run(&self, input: &str, time: Duration, output_limit: usize) -> Result<Finished, RunError> {
        self.start(&self.command, input, Limits { time, ..self.limits }, output_limit)
    }

    /// Runs it with further arguments, within its own limits. Any exit status is a result.
    pub fn call(&self, arguments: &[OsString], input: &str) -> Result<Finished, RunError> {
        self.start(&[&self.command, arguments].concat(), input, self.limits, HELPER_OUTPUT_LIMIT)
    }

    fn start(
        &self,
        command: &[OsString],
        input: &str,
        limits: Limits,
        output_limit: usize,
    ) -> Result<Finished, RunError> {
        let ran = self.scratch.with(|folder| supervise::run(command, folder, input, limits, output_limit));
        ran.map_err(|error| RunError::trouble(format!("cannot make a scratch folder: {error}")))?
    }
}
