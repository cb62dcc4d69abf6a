//! From what a user calls a program to the command line that starts it.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::{env, fs};

use dissent_engine::text::about;

use super::build::Built;
use super::revision::{Checkout, at_revision, revision_in};
use super::spec::command_line_in;
use super::{Setup, Spec, languages};

pub struct Start {
    pub command: Vec<OsString>,
    /// The build, if the program is a source file.
    pub built: Option<Built>,
}

/// The words that start the program, and the arguments that are left for it.
pub fn of<'s>(spec: &'s Spec, base: &Path, setup: &Setup) -> Result<(Start, &'s [String]), String> {
    let Spec { name, arguments } = spec;
    if let Some(line) = command_line_in(name) {
        let words = split(line)?;
        let (name, rest) = words.split_first().ok_or("`cmd:` needs a command line after it")?;
        return Ok((of_command(name, rest, base)?, arguments));
    }
    if let Some((revision, file)) = revision_in(name) {
        return Ok((of_revision(revision, &base.join(file), setup)?, arguments));
    }
    let is_a_file = base.join(name).exists() || name.contains('/') || languages::is_source(Path::new(name));
    if !is_a_file && arguments.is_empty() && which::which(name).is_ok() {
        return Err(format!("there is no file `{name}`; for the command of that name, write `cmd:{name}`"));
    }
    if is_a_file || arguments.is_empty() {
        return Ok((of_file(name, base, setup)?, arguments));
    }
    // As in `["python3", "-O", "gen.py", "7"]`, where the program is all up to the script.
    let first_operand = arguments.iter().position(|word| !word.starts_with('-'));
    let script = first_operand.filter(|&at| base.join(&arguments[at]).is_file());
    let (leading, arguments) = arguments.split_at(script.map_or(0, |at| at + 1));
    Ok((of_command(name, leading, base)?, arguments))
}

/// A name whose paths are relative to `base`, as it has to be written in the current folder.
pub fn as_seen_from_here(name: &str, base: &Path) -> String {
    let rebased = |word: &str| base.join(word).to_string_lossy().into_owned();
    if let Some((revision, file)) = revision_in(name) {
        return at_revision(revision, &rebased(file));
    }
    let Some(line) = command_line_in(name) else { return rebased(name) };
    let Some(mut words) = shlex::split(line).filter(|_| base != Path::new("")) else {
        return name.to_owned();
    };
    for (at, word) in words.iter_mut().enumerate() {
        let is_on_the_path = at == 0 && !word.contains('/');
        if !is_on_the_path && exists_in(base, word) {
            *word = rebased(word);
        }
    }
    shlex::try_join(words.iter().map(String::as_str))
        .map_or_else(|_| name.to_owned(), |line| format!("cmd:{line}"))
}

fn split(line: &str) -> Result<Vec<String>, String> {
    shlex::split(line).ok_or_else(|| format!("`cmd:{line}` has an unclosed quote"))
}

fn of_command(name: &str, arguments: &[String], base: &Path) -> Result<Start, String> {
    let program = which::which_in(name, env::var_os("PATH"), absolute(base, ".")?)
        .map_err(|_| format!("`{name}` was not found, or is not executable"))?;
    let mut command = vec![program.into()];
    for word in arguments {
        // The command runs in a scratch folder, where a relative path would lead nowhere.
        command.push(if exists_in(base, word) { absolute(base, word)?.into() } else { word.into() });
    }
    Ok(Start { command, built: None })
}

fn of_revision(revision: &str, file: &Path, setup: &Setup) -> Result<Start, String> {
    let (checkout, copy) = Checkout::of(revision, file)?;
    of_file(
        &copy.to_string_lossy(),
        Path::new(""),
        &Setup { checkout: Some(checkout.clone()), ..setup.clone() },
    )
    .map_err(|message| checkout.with_names_at(revision, &message))
}

fn of_file(name: &str, base: &Path, setup: &Setup) -> Result<Start, String> {
    let path = absolute(base, name)?;
    let metadata = fs::metadata(&path).map_err(about(&base.join(name)))?;
    let is_executable = metadata.permissions().mode() & 0o111 != 0;
    match setup.language.map_or_else(|| languages::of(&path), languages::named) {
        Some(language) if metadata.is_file() => {
            let built = Built::new(language, &path, setup)?;
            Ok(Start { command: built.command.clone(), built: Some(built) })
        }
        None if metadata.is_file() && is_executable => Ok(Start { command: vec![path.into()], built: None }),
        _ => Err(format!("{name} is neither an executable nor a source file ({})", languages::extensions())),
    }
}

fn exists_in(base: &Path, word: &str) -> bool {
    !word.is_empty() && base.join(word).exists()
}

fn absolute(base: &Path, name: &str) -> Result<PathBuf, String> {
    path::absolute(base.join(name)).map_err(about(Path::new(name)))
}
