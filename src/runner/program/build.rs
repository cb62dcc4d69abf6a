//! From a source file to the command line that runs it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use super::languages::{Language, Launch};
use super::tools::{Tool, words_of};
use super::{Setup, cache, java};
use crate::text::{about, clipped};

const SANITIZERS: [&str; 5] =
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g", "-O1"];
/// The first errors are the ones that matter.
const LONGEST_MESSAGE: usize = 8_000;

pub fn command(language: &Language, source: &Path, setup: &Setup) -> Result<Vec<OsString>, String> {
    let compiler = Compiler::new(language, setup.sanitize)?;
    let refusal = |message: String| does_not_compile(source, &message);
    let identity = || compiler.identity(source);
    match language.launch {
        Launch::Native => {
            let build = |out: &Path| {
                compiler.compile(source, out).map_err(refusal)?;
                Ok(cache::listed_in_makefile(&out.join("deps")))
            };
            Ok(vec![cache::built(source, identity, build)?.join("program").into()])
        }
        Launch::Jvm => {
            let build = |out: &Path| compile_java(&compiler, source, out).map_err(refusal);
            java::command(&cache::built(source, identity, build)?, setup)
        }
        Launch::Interpreted => {
            let found = compiler.compile(source, Path::new("")).map_err(refusal)?;
            let mut command = interpreter(&compiler.tool, found.trim());
            command.push(source.into());
            Ok(command)
        }
    }
}

/// The files beside the source are a second resort, since one of them may hide a class of the library.
fn compile_java(compiler: &Compiler, source: &Path, out: &Path) -> Result<Vec<PathBuf>, String> {
    let copy = java::named_copy(source, out)?;
    if compiler.compile(&copy, out).is_err() {
        let beside = source.parent().unwrap_or(source).to_string_lossy();
        compiler.attempt(&copy, out, &["-sourcepath", &beside])?;
    }
    Ok(java::files_read(source, out))
}

/// `found` is what the tool led to. A launcher with arguments, such as `env X=1 python3`, has to stay.
fn interpreter(tool: &Tool, found: &str) -> Vec<OsString> {
    let name = tool.path.file_name().unwrap_or_default().to_string_lossy();
    let is_launcher = !tool.leading.is_empty() && !name.starts_with("py");
    let program = if is_launcher { tool.path.as_os_str() } else { found.as_ref() };
    [program.to_owned()].into_iter().chain(tool.leading.iter().map(OsString::from)).collect()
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
    fn identity(&self, source: &Path) -> Vec<u8> {
        let Self { language, tool: Tool { path, leading }, flags } = self;
        let version = path.metadata().map(|file| (file.len(), file.modified().ok())).ok();
        let mut identity =
            format!("{:?}", (path, version, leading, flags, language.arguments, language.dialects))
                .into_bytes();
        for probe in language.probes {
            // If the tool cannot be run, the build will say so.
            identity.extend(
                self.run(probe, source, Path::new(""), &[]).into_iter().flat_map(|output| output.stdout),
            );
        }
        identity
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
        let output = self.run(self.language.arguments, source, out, own_flags)?;
        let stdout = String::from_utf8_lossy(&output.stdout);
        let stderr = String::from_utf8_lossy(&output.stderr);
        if output.status.success() { Ok(stdout.into_owned()) } else { Err(format!("{stdout}{stderr}")) }
    }

    fn run(
        &self,
        arguments: &[&str],
        source: &Path,
        out: &Path,
        own_flags: &[&str],
    ) -> Result<Output, String> {
        let mut command = Command::new(&self.tool.path);
        command.args(&self.tool.leading).stdin(Stdio::null());
        for &argument in arguments {
            match argument {
                "{source}" => command.arg(source),
                // The user's flags come last, so that they win.
                "{flags}" => command.args(own_flags.iter().filter(|flag| !flag.is_empty())).args(&self.flags),
                _ => command.arg(argument.replace("{out}", &out.to_string_lossy())),
            };
        }
        command.output().map_err(about(&self.tool.path))
    }
}

fn is_about_linking(message: &str) -> bool {
    message.contains("ld:") || message.contains("-static")
}
