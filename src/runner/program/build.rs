//! From a source file to the command line that runs it.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use super::languages::{Language, Launch};
use super::tools::{Tool, words_of};
use super::{cache, java};
use crate::runner::Limits;
use crate::text::{about, clipped};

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
    let compile = |file: &Path, out: &Path| {
        compiler.compile(file, out).map_err(|message| does_not_compile(source, &message))
    };
    match language.launch {
        Launch::Native => {
            let folder = cache::built(source, &compiler.identity(), |out| compile(source, out).map(drop))?;
            Ok(vec![folder.join("program").into()])
        }
        Launch::Jvm => {
            let build = |out: &Path| compile(&java::named_copy(source, out)?, out).map(drop);
            java::command(&cache::built(source, &compiler.identity(), build)?, limits)
        }
        Launch::Interpreted => {
            let interpreter = compile(source, Path::new(""))?;
            Ok(vec![interpreter.trim().into(), source.into()])
        }
    }
}

fn does_not_compile(source: &Path, message: &str) -> String {
    format!("{} does not compile:\n{}", source.display(), clipped(message.trim_end(), LONGEST_MESSAGE))
}

struct Compiler<'a> {
    language: &'a Language,
    tool: Tool,
    flags: Vec<String>,
}

impl<'a> Compiler<'a> {
    fn new(language: &'a Language, sanitize: bool) -> Result<Self, String> {
        let role = if language.launch == Launch::Interpreted { "interpreter" } else { "compiler" };
        let tool = language.tool.find(&format!("{} {role}", language.name))?;
        let mut flags: Vec<String> = Vec::new();
        if sanitize && language.is_c_family {
            flags.extend(SANITIZERS.map(String::from));
        }
        for variable in language.flag_variables {
            flags.extend(words_of(variable)?);
        }
        Ok(Self { language, tool, flags })
    }

    /// Everything but the source that decides what is built.
    fn identity(&self) -> String {
        let Self { language, tool: Tool { path, leading }, flags } = self;
        let version = path.metadata().map(|file| (file.len(), file.modified().ok())).ok();
        format!("{:?}", (path, version, leading, flags, language.arguments, language.dialects))
    }

    /// Tries each dialect in turn, and returns what the compiler printed. The error is the first one's.
    fn compile(&self, source: &Path, out: &Path) -> Result<String, String> {
        let mut links_statically = self.may_link_statically();
        let mut first_error = None;
        for dialect in self.language.dialects {
            let linking = if links_statically { "-static" } else { "" };
            let mut result = self.attempt(source, out, &[dialect, linking]);
            if links_statically && result.as_ref().is_err_and(|message| is_about_linking(message)) {
                links_statically = false;
                result = self.attempt(source, out, &[dialect]);
            }
            match result {
                Ok(printed) => return Ok(printed),
                Err(message) => first_error = first_error.or(Some(message)),
            }
        }
        Err(first_error.unwrap_or_default())
    }

    /// A static program starts three times as fast, where the system can link one.
    fn may_link_statically(&self) -> bool {
        self.language.is_c_family && !self.flags.iter().any(|flag| flag.starts_with("-fsanitize"))
    }

    fn attempt(&self, source: &Path, out: &Path, own_flags: &[&str]) -> Result<String, String> {
        let mut command = Command::new(&self.tool.path);
        command.args(&self.tool.leading).stdin(Stdio::null());
        for &argument in self.language.arguments {
            match argument {
                "{source}" => command.arg(source),
                // The user's flags come last, so that they win.
                "{flags}" => command.args(own_flags.iter().filter(|flag| !flag.is_empty())).args(&self.flags),
                _ => command.arg(argument.replace("{out}", &out.to_string_lossy())),
            };
        }
        let output = command.output().map_err(about(&self.tool.path))?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let stderr = String::from_utf8_lossy(&output.stderr);
        if output.status.success() { Ok(stdout.into_owned()) } else { Err(format!("{stdout}{stderr}")) }
    }
}

fn is_about_linking(message: &str) -> bool {
    message.contains("ld:") || message.contains("-static")
}
