//! Judges that have a program read and write files with set names, not its standard streams.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use dissent_engine::runner::{FailureKind, RunError, RunFailure};
use dissent_engine::text::{from_bytes, to_bytes};

use super::{Finished, Invocation, OutputBounds};

#[derive(Debug, Clone, Default)]
pub struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
    /// Whether the standard streams serve as well. That suits a reference, which no judge will see.
    pub are_optional: bool,
}

impl NamedFiles {
    pub(super) fn are_named(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }

    /// Writes the input's file, and returns the standard input.
    pub(super) fn lay_out<'i>(&self, input: &'i str, folder: &Path) -> io::Result<&'i str> {
        let Some(name) = &self.input else { return Ok(input) };
        fs::write(folder.join(name), to_bytes(input))?;
        Ok(if self.are_optional { input } else { "" })
    }

    /// Takes the output from its file, if it has one, and leaves the folder ready for another run.
    pub(super) fn output_of(
        &self,
        ran: Result<Finished, RunError>,
        invocation: &Invocation,
        folder: &Path,
    ) -> Result<Finished, RunError> {
        let has_timed_out = ran.as_ref().is_err_and(|error| error.is(FailureKind::Timeout));
        let collected = match self.excess(folder, invocation.bounds, has_timed_out) {
            Some(excess) => Err(excess.into()),
            None => ran.and_then(|finished| Ok(self.collect(finished, folder)?)),
        };
        self.clear_away(folder);
        collected
    }

    pub(super) fn excess(
        &self,
        folder: &Path,
        bounds: OutputBounds,
        has_timed_out: bool,
    ) -> Option<RunFailure> {
        let length = folder.join(self.output.as_ref()?).metadata().ok()?.len();
        bounds.excess(length as usize, has_timed_out)
    }

    /// Puts the output's file in the place of the standard output.
    pub(super) fn collect(&self, mut finished: Finished, folder: &Path) -> Result<Finished, RunFailure> {
        let Some(name) = &self.output else { return Ok(finished) };
        match fs::read(folder.join(name)) {
            Ok(bytes) => finished.stdout = from_bytes(bytes),
            Err(_) if self.are_optional || !finished.status.success() => {}
            Err(error) if error.kind() == ErrorKind::NotFound => {
                finished.stdout.clear();
                finished.stderr += &format!("\n(it wrote no {name})");
            }
            Err(error) => {
                return Err(RunFailure::new(
                    FailureKind::Crash,
                    format!("it left {name} unreadable: {error}"),
                ));
            }
        }
        Ok(finished)
    }

    /// Removes the files, so that the folder can serve the next run.
    pub(super) fn clear_away(&self, folder: &Path) {
        for name in [&self.input, &self.output].into_iter().flatten() {
            _ = fs::remove_file(folder.join(name));
        }
    }
}
