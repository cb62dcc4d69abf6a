//! Building, starting and watching other people's programs. This is not a security sandbox.

mod build;
mod cache;
mod command;
mod finished;
mod imports;
mod java;
mod languages;
mod last_words;
mod named_files;
mod output_bounds;
mod scratch;
mod spec;
mod streams;
mod supervise;
mod tools;
mod undertaker;
mod usage;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

pub use command::as_seen_from_here;
pub use finished::Finished;
pub use imports::local_modules;
pub use languages::is_source;
pub use named_files::NamedFiles;
pub use output_bounds::OutputBounds;
pub use scratch::temporary_folder;
pub use spec::{Setup, Spec};
pub use undertaker::Listing;

use self::scratch::Scratch;
use super::{Kind, Limits, RunError};

/// A command line that is ready to run from any folder.
pub struct Program {
    command: Vec<OsString>,
    /// Those that the user gave it.
    pub arguments: Vec<OsString>,
    limits: Limits,
    files: NamedFiles,
    scratch: Scratch,
}

impl Program {
    /// A source file is built first. Paths are relative to `base`.
    pub fn new(spec: &Spec, base: &Path, setup: Setup) -> Result<Self, String> {
        let (command, arguments) = command::of(spec, base, &setup)?;
        let is_sanitized =
            setup.sanitize && languages::of(Path::new(&spec.name)).is_some_and(|it| it.is_c_family);
        let limits = if is_sanitized { setup.limits.with_sanitizers() } else { setup.limits };
        let arguments = arguments.iter().map(OsString::from).collect();
        Ok(Self { arguments, files: setup.files, ..Self::from_command(command, limits) })
    }

    pub fn from_command(command: Vec<OsString>, limits: Limits) -> Self {
        usage::bequeath_limits(limits.memory);
        Self {
            command,
            arguments: Vec::new(),
            limits,
            files: NamedFiles::default(),
            scratch: Scratch::default(),
        }
    }

    pub fn command_line(&self) -> Vec<OsString> {
        [&self.command[..], &self.arguments].concat()
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// Runs it on an input, with `time` of CPU. Any exit status is a result.
    pub fn run(&self, input: &str, time: Duration, bounds: OutputBounds) -> Result<Finished, RunError> {
        let limits = Limits { time, ..self.limits };
        self.in_scratch_folder(|folder| {
            let stdin = self.files.lay_out(input, folder).map_err(scratch_trouble)?;
            let ran = supervise::run(&self.command_line(), folder, stdin, limits, bounds);
            let has_timed_out = ran.as_ref().is_err_and(|error| error.is(Kind::Timeout));
            let collected = match self.files.flood(folder, bounds, has_timed_out) {
                Some(flood) => Err(flood.into()),
                None => ran.and_then(|finished| Ok(self.files.collect(finished, folder)?)),
            };
            self.files.clear_away(folder);
            collected
        })
    }

    /// Runs it with these arguments in the place of its own, within its limits. Any exit status is a result.
    pub fn call(&self, arguments: &[OsString], input: &str) -> Result<Finished, RunError> {
        let command = [&self.command, arguments].concat();
        self.in_scratch_folder(|folder| {
            supervise::run(&command, folder, input, self.limits, OutputBounds::HELPER)
        })
    }

    fn in_scratch_folder(
        &self,
        run: impl FnOnce(&Path) -> Result<Finished, RunError>,
    ) -> Result<Finished, RunError> {
        self.scratch.with(run).map_err(scratch_trouble)?
    }
}

fn scratch_trouble(error: io::Error) -> RunError {
    RunError::trouble(format!("cannot make a scratch folder: {error}"))
}
