//! Compilers and interpreters, as the environment names them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use crate::text::about;

/// Where to look for a tool.
#[derive(Clone, Copy)]
pub struct ToolName {
    /// The environment variable that names it, perhaps with arguments.
    pub variable: &'static str,
    pub default: &'static str,
}

pub struct Tool {
    pub path: PathBuf,
    /// The arguments that came with its name.
    pub leading: Vec<String>,
}

impl Tool {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.args(&self.leading).stdin(Stdio::null());
        command
    }

    /// Runs one of its commands. `Err` is all that it printed.
    pub fn complete(&self, command: &mut Command) -> Result<(), String> {
        let output = command.output().map_err(about(&self.path))?;
        let printed = || String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned();
        if output.status.success() { Ok(()) } else { Err(printed()) }
    }

    pub fn words(&self) -> impl Iterator<Item = OsString> {
        [self.path.clone().into()].into_iter().chain(self.leading.iter().map(OsString::from))
    }

    /// For Python, whose version managers take ten times as long to start as the interpreter does. A launcher
    /// with arguments, such as `env X=1 python3`, has to stay.
    pub fn behind_any_shim(self) -> Self {
        static FOUND: OnceLock<Option<PathBuf>> = OnceLock::new();
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        if !self.leading.is_empty() && !name.starts_with("python") && !name.starts_with("pypy") {
            return self;
        }
        let found = FOUND.get_or_init(|| {
            let asked = self.command().args(["-c", "import sys; print(sys.executable)"]).output();
            let path = PathBuf::from(String::from_utf8(asked.ok()?.stdout).ok()?.trim());
            path.is_file().then_some(path)
        });
        Self { path: found.clone().unwrap_or(self.path), ..self }
    }
}

impl ToolName {
    /// `role` says what it is in the error.
    pub fn find(self, role: &str) -> Result<Tool, String> {
        let Self { variable, default } = self;
        let mut words = words_of(variable)?.into_iter();
        let name = words.next().unwrap_or_else(|| default.to_owned());
        match which::which(&name) {
            Ok(path) => Ok(Tool { path, leading: words.collect() }),
            Err(_) => {
                Err(format!("the {role} `{name}` was not found; install it, or set {variable} to another"))
            }
        }
    }
}

/// An environment variable's value, split as a shell would.
pub fn words_of(variable: &str) -> Result<Vec<String>, String> {
    let value = std::env::var(variable).unwrap_or_default();
    shlex::split(&value).ok_or_else(|| format!("{variable} has an unclosed quote"))
}
