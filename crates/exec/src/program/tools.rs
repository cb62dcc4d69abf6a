//! Compilers and interpreters, as the environment names them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use dissent_engine::text::about;
use dissent_engine::work::locked;

use super::build_step;

/// Where to look for a tool.
#[derive(Clone, Copy)]
pub struct ToolName {
    /// The environment variable that names it, perhaps with arguments.
    variable: &'static str,
    default: &'static str,
    /// What the tool is to its language, for an error message.
    role: &'static str,
    may_be_a_python_shim: bool,
}

#[derive(Clone)]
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
        self.messages_of(command).map(drop)
    }

    /// Runs one of its commands, and gives all that it printed, whether or not it failed.
    pub fn messages_of(&self, command: &mut Command) -> Result<String, String> {
        let output = build_step::output_of(command).map_err(about(&self.path))?;
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(printed) } else { Err(printed) }
    }

    pub fn words(&self) -> impl Iterator<Item = OsString> {
        [self.path.clone().into()].into_iter().chain(self.leading.iter().map(OsString::from))
    }

    /// The real interpreter behind a shim. Python's version managers take ten times as long to start as the interpreter
    /// does. A launcher with arguments, such as `env X=1 python3`, has to stay.
    fn behind_any_shim(self) -> Self {
        static FOUND: Mutex<BTreeMap<PathBuf, Option<PathBuf>>> = Mutex::new(BTreeMap::new());
        let is_a_launcher = !self.leading.is_empty() && !is_named_like_python(&self.path);
        if is_a_launcher || is_an_interpreter(&self.path) {
            return self;
        }
        let mut found = locked(&FOUND);
        let found = found.entry(self.path.clone()).or_insert_with(|| {
            let asked = self.command().args(["-c", "import sys; print(sys.executable)"]).output();
            let path = PathBuf::from(String::from_utf8(asked.ok()?.stdout).ok()?.trim());
            path.is_file().then_some(path)
        });
        Self { path: found.clone().unwrap_or(self.path), ..self }
    }
}

fn is_named_like_python(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("python") || name.starts_with("pypy")
}

/// A shim is a script, or a link to its version manager.
fn is_an_interpreter(path: &Path) -> bool {
    let mut magic = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && magic == *b"\x7fELF"
        && path.canonicalize().is_ok_and(|target| is_named_like_python(&target))
}

impl ToolName {
    pub const fn compiler(variable: &'static str, default: &'static str) -> Self {
        Self { variable, default, role: "compiler", may_be_a_python_shim: false }
    }

    pub const fn runtime(variable: &'static str, default: &'static str) -> Self {
        Self { role: "runtime", ..Self::compiler(variable, default) }
    }

    pub const fn interpreter(variable: &'static str, default: &'static str) -> Self {
        Self { role: "interpreter", ..Self::compiler(variable, default) }
    }

    pub const fn python(variable: &'static str, default: &'static str) -> Self {
        Self { may_be_a_python_shim: true, ..Self::interpreter(variable, default) }
    }

    /// Why the tool cannot be used, if so. A version manager has a shim even for a Python that is not in use.
    pub fn lack(self, language: &str) -> Option<String> {
        let tool = match self.find(language) {
            Ok(tool) => tool,
            Err(message) => return Some(message),
        };
        let is_dead =
            self.may_be_a_python_shim && tool.complete(tool.command().args(["-S", "-c", ""])).is_err();
        is_dead.then(|| {
            format!("{} does not run; set {} to another {language}", tool.path.display(), self.variable)
        })
    }

    pub fn find(self, language: &str) -> Result<Tool, String> {
        let Self { variable, default, role, may_be_a_python_shim } = self;
        let mut words = words_of(variable)?.into_iter();
        let name = words.next().unwrap_or_else(|| default.to_owned());
        let path = which::which(&name).map_err(|_| {
            format!("the {language} {role} `{name}` was not found; install it, or set {variable} to another")
        })?;
        let tool = Tool { path, leading: words.collect() };
        Ok(if may_be_a_python_shim { tool.behind_any_shim() } else { tool })
    }
}

/// An environment variable's value, split as a shell would.
pub fn words_of(variable: &str) -> Result<Vec<String>, String> {
    let value = std::env::var(variable).unwrap_or_default();
    shlex::split(&value).ok_or_else(|| format!("{variable} has an unclosed quote"))
}
