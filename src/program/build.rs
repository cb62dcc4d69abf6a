//! From a source file to the command line that runs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::languages::{Language, Launch};
use super::{Limits, cache, java};
use crate::text::clipped;

const SANITIZERS: [&str; 4] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-g", "-O1"];
/// The first errors are the ones that matter.
const LONGEST_MESSAGE: usize = 8_000;

pub fn command(
    language: &Language,
    source: &Path,
    limits: Limits,
    sanitize: bool,
) -> Result<Vec<OsString>, String> {
    let compiler = Compiler::new(language, sanitize)?;
    let built = |source_for: &dyn Fn(&Path) -> Result<PathBuf, String>| {
        cache::built(source, &compiler.identity(), |out| {
            compiler.compile(&source_for(out)?, source, out).map(drop)
        })
    };
    match language.launch {
        Launch::Native => Ok(vec![built(&|_| Ok(source.to_owned()))?.join("program").into()]),
        Launch::Jvm => java::command(&built(&|out| java::named_copy(source, out))?, limits),
        Launch::Interpreted => {
            Ok(vec![compiler.compile(source, source, Path::new(""))?.trim().into(), source.into()])
        }
    }
}

/// The path of a tool and the arguments that come with it, from `variable` or else `default`.
pub fn tool((variable, default): (&str, &str), role: &str) -> Result<(PathBuf, Vec<String>), String> {
    let mut words = words_of(variable)?;
    let name = if words.is_empty() { default.to_owned() } else { words.remove(0) };
    match which::which(&name) {
        Ok(path) => Ok((path, words)),
        Err(_) => Err(format!("the {role} `{name}` was not found; install it, or set {variable} to another")),
    }
}

fn words_of(variable: &str) -> Result<Vec<String>, String> {
    shlex::split(&std::env::var(variable).unwrap_or_default())
        .ok_or_else(|| format!("{variable} has an unclosed quote"))
}

struct Compiler<'a> {
    language: &'a Language,
    path: PathBuf,
    leading: Vec<String>,
    flags: Vec<String>,
}

impl<'a> Compiler<'a> {
    fn new(language: &'a Language, sanitize: bool) -> Result<Self, String> {
        let role = if language.launch == Launch::Interpreted { "interpreter" } else { "compiler" };
        let (path, leading) = tool(language.tool, &format!("{} {role}", language.name))?;
        let mut flags: Vec<String> = Vec::new();
        if sanitize && language.is_c_family {
            flags.extend(SANITIZERS.map(String::from));
        }
        for variable in language.flag_variables {
            flags.extend(words_of(variable)?);
        }
        Ok(Self { language, path, leading, flags })
    }

    /// Everything but the source that decides what is built.
    fn identity(&self) -> String {
        let version = self.path.metadata().map(|file| (file.len(), file.modified().ok())).ok();
        let Self { language, path, leading, flags } = self;
        format!("{:?}", (path, version, leading, flags, language.arguments, language.dialects))
    }

    /// Tries each dialect in turn, and returns what the compiler printed. The error is the first one's.
    fn compile(&self, source: &Path, shown_as: &Path, out: &Path) -> Result<String, String> {
        // A static program starts three times as fast, where the system can link one.
        let mut is_static =
            self.language.is_c_family && !self.flags.iter().any(|flag| flag.starts_with("-fsanitize"));
        let mut first_error = None;
        for dialect in self.language.dialects {
            let mut result = self.attempt(source, out, &[dialect, if is_static { "-static" } else { "" }]);
            if is_static
                && result
                    .as_ref()
                    .is_err_and(|message| message.contains("ld:") || message.contains("-static"))
            {
                is_static = false;
                result = self.attempt(source, out, &[dialect]);
            }
            match result {
                Ok(printed) => return Ok(printed),
                Err(message) => _ = first_error.get_or_insert(message),
            }
        }
        let message = clipped(first_error.unwrap_or_default().trim_end(), LONGEST_MESSAGE);
        Err(format!("{} does not compile:\n{message}", shown_as.display()))
    }

    fn attempt(&self, source: &Path, out: &Path, extra_flags: &[&str]) -> Result<String, String> {
        let mut command = Command::new(&self.path);
        command.args(&self.leading).stdin(Stdio::null());
        for &argument in self.language.arguments {
            match argument {
                "{source}" => command.arg(source),
                // The user's flags come last, so that they win.
                "{flags}" => {
                    command.args(extra_flags.iter().filter(|flag| !flag.is_empty())).args(&self.flags)
                }
                _ => command.arg(argument.replace("{out}", &out.to_string_lossy())),
            };
        }
        let output = command.output().map_err(|error| format!("{}: {error}", self.path.display()))?;
        let (stdout, stderr) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        if output.status.success() { Ok(stdout.into_owned()) } else { Err(format!("{stdout}{stderr}")) }
    }
}
