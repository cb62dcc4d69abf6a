//! Compilers and interpreters, as the environment names them.

use std::path::PathBuf;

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
