//! Building and running other people's programs. This is not a security sandbox.

mod build;
mod cache;
mod java;
mod languages;
mod scratch;
mod supervise;
mod usage;

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::time::Duration;

pub use supervise::Finished;

use self::scratch::Scratch;
use crate::engine::Process;
use crate::engine::solver::Output;
use crate::problem::Stop;
use crate::work::Quickest;

/// What a program may use for one case.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory: 1 << 30 }
    }
}

/// A command line that is ready to run from any folder.
pub struct Program {
    command: Vec<OsString>,
    limits: Limits,
    /// The least CPU time of any run.
    quickest: Quickest,
    scratch: Scratch,
}

impl Program {
    /// Prepares a source file, an executable or `cmd:COMMAND LINE`, whose paths are relative to `base`.
    pub fn new(spec: &str, base: &Path, limits: Limits, sanitize: bool) -> Result<Self, String> {
        let absolute =
            |path: &str| path::absolute(base.join(path)).map_err(|error| format!("{path}: {error}"));
        if let Some(line) = spec.strip_prefix("cmd:") {
            let words = shlex::split(line).ok_or_else(|| format!("`{spec}` has an unclosed quote"))?;
            let (name, arguments) = words.split_first().ok_or("`cmd:` needs a command line after it")?;
            let program = which::which_in(name, std::env::var_os("PATH"), absolute(".")?)
                .map_err(|_| format!("`{name}` was not found, or is not executable"))?;
            // The command runs in a scratch folder, where relative paths would lead nowhere.
            let resolved =
                |word: &String| absolute(word).ok().filter(|path| !word.is_empty() && path.exists());
            let arguments = arguments
                .iter()
                .map(|word| resolved(word).map_or_else(|| word.into(), PathBuf::into_os_string));
            return Ok(Self::from_command(
                std::iter::once(program.into()).chain(arguments).collect(),
                limits,
            ));
        }
        let path = absolute(spec)?;
        let metadata =
            fs::metadata(&path).map_err(|error| format!("{}: {error}", base.join(spec).display()))?;
        let command = match languages::of(&path) {
            Some(language) if metadata.is_file() => build::command(language, &path, limits, sanitize)?,
            _ if metadata.is_file() && metadata.permissions().mode() & 0o111 != 0 => vec![path.into()],
            _ => {
                return Err(format!(
                    "{spec} is neither an executable nor a source file ({})",
                    languages::extensions()
                ));
            }
        };
        Ok(Self::from_command(command, limits))
    }

    pub fn from_command(command: Vec<OsString>, limits: Limits) -> Self {
        usage::bequeath_limits(limits.memory);
        Self { command, limits, quickest: Quickest::default(), scratch: Scratch::default() }
    }

    /// Runs it with further arguments, within its own limits. Any exit status is a result.
    pub fn call(&self, arguments: &[OsString], input: &str) -> Result<Finished, Stop> {
        const OUTPUT_LIMIT: usize = 256 << 20;
        self.start(&[&self.command, arguments].concat(), input, self.limits, OUTPUT_LIMIT)
    }

    fn start(
        &self,
        command: &[OsString],
        input: &str,
        limits: Limits,
        output_limit: usize,
    ) -> Result<Finished, Stop> {
        let ran = self.scratch.with(|folder| supervise::run(command, folder, input, limits, output_limit));
        ran.map_err(|error| Stop::Trouble(format!("cannot make a scratch folder: {error}")))?
    }
}

impl Process for Program {
    fn run(&self, input: &str, time: Duration, output_limit: usize) -> Result<Output, Stop> {
        let finished = self.start(&self.command, input, Limits { time, ..self.limits }, output_limit)?;
        if !finished.status.success() {
            return Err(finished.into_crash().into());
        }
        self.quickest.note(finished.cpu);
        Ok(Output { text: finished.stdout, cpu: finished.cpu })
    }

    fn time_limit(&self) -> Duration {
        self.limits.time
    }

    fn startup(&self) -> Duration {
        self.quickest.get()
    }

    fn fingerprint(&self) -> String {
        fingerprint(&self.command)
    }
}

pub fn is_source(path: &Path) -> bool {
    languages::of(path).is_some()
}

/// A hash of a command line, in which a file stands for its contents, wherever it is.
pub fn fingerprint(command: &[OsString]) -> String {
    let mut hasher = blake3::Hasher::new();
    for word in command {
        if fs::File::open(word).and_then(|file| hasher.update_reader(file).map(drop)).is_err() {
            hasher.update(word.as_encoded_bytes());
        }
        hasher.update(b"\0");
    }
    hasher.finalize().to_hex()[..32].to_owned()
}

/// Reads `2s`, `500ms`, `1.5s` or `10m`. A bare number is in seconds.
pub fn parse_time(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    let bare = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = bare.or_else(|| humantime::parse_duration(text).ok());
    time.filter(|&time| !time.is_zero() && time <= LONGEST)
        .ok_or_else(|| "expected a time such as 500ms, 2s or 10m, above zero and up to a year".to_owned())
}

/// Reads `256M`, `1G` or `512KiB`, all in powers of 1,024. A bare number is in MiB, as judges state it.
pub fn parse_memory(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_uppercase();
    let (number, unit) = text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    let shift = match unit {
        "K" | "KB" | "KIB" => Some(10),
        "" | "M" | "MB" | "MIB" => Some(20),
        "G" | "GB" | "GIB" => Some(30),
        _ => None,
    };
    let bytes = number
        .trim()
        .parse::<f64>()
        .ok()
        .zip(shift)
        .map(|(number, shift)| (number * f64::from(1 << shift)) as u64);
    bytes
        .filter(|bytes| (1 << 20..=1 << 40).contains(bytes))
        .ok_or_else(|| "expected an amount of memory such as 256M or 1G, from 1M to 1024G".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_read_as_people_write_them() {
        assert_eq!(
            ["2s", "2", "1.5s", "500ms"].map(|t| parse_time(t).unwrap().as_millis()),
            [2000, 2000, 1500, 500]
        );
        assert_eq!(["256M", "256 mb", "256", "0.25GiB"].map(|m| parse_memory(m).unwrap() >> 20), [256; 4]);
        assert!(["", "0s", "-1", "nan", "1e30", "2 weeks ago"].iter().all(|text| parse_time(text).is_err()));
        assert!(["", "0", "1K", "-5M", "9T", "M"].iter().all(|text| parse_memory(text).is_err()));
    }
}
