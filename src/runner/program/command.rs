//! From what a user calls a program to the command line that starts it.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use super::{build, languages};
use crate::runner::Limits;
use crate::text::about;

/// `line` is split as a shell would split it.
pub fn of_line(line: &str, base: &Path) -> Result<Vec<OsString>, String> {
    let words = shlex::split(line).ok_or_else(|| format!("`cmd:{line}` has an unclosed quote"))?;
    let (name, arguments) = words.split_first().ok_or("`cmd:` needs a command line after it")?;
    let program = which::which_in(name, env::var_os("PATH"), absolute(base, ".")?)
        .map_err(|_| format!("`{name}` was not found, or is not executable"))?;
    let mut command = vec![program.into()];
    command.extend(arguments.iter().map(|word| anchored(word, base)));
    Ok(command)
}

/// A source file is built first.
pub fn of_file(name: &str, base: &Path, limits: Limits, sanitize: bool) -> Result<Vec<OsString>, String> {
    let path = absolute(base, name)?;
    let metadata = fs::metadata(&path).map_err(about(&base.join(name)))?;
    let is_executable = metadata.permissions().mode() & 0o111 != 0;
    match languages::of(&path) {
        Some(language) if metadata.is_file() => build::command(language, &path, limits, sanitize),
        None if metadata.is_file() && is_executable => Ok(vec![path.into()]),
        _ => Err(format!("{name} is neither an executable nor a source file ({})", languages::extensions())),
    }
}

/// The command runs in a scratch folder, where a relative path would lead nowhere.
fn anchored(word: &str, base: &Path) -> OsString {
    match absolute(base, word) {
        Ok(path) if !word.is_empty() && path.exists() => path.into(),
        _ => word.into(),
    }
}

fn absolute(base: &Path, name: &str) -> Result<PathBuf, String> {
    path::absolute(base.join(name)).map_err(about(Path::new(name)))
}
