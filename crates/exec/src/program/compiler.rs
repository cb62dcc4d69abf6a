//! A language's compiler, with the user's flags.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use dissent_engine::text::about;

use super::cargo_project::CargoProject;
use super::languages::{self, COMPILING_PREPROCESSED, LINKING, Language, PREPROCESSING, RUST};
use super::online_judge::{definitions, online_judge};
use super::preprocessor::{flag_for_libraries_beside, preprocessor_flags, with_headers_from};
use super::tools::{Tool, words_of};
use super::{Setup, windows_formats};

/// Rust's counterpart of the sanitizers.
pub const OVERFLOW_CHECKS: &str = "-Coverflow-checks=on";
const SANITIZERS: [&str; 5] =
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g", "-O1"];

#[derive(Clone)]
pub struct Compiler {
    pub language: &'static Language,
    pub tool: Tool,
    flags: Vec<String>,
    /// This flag is no part of the identity, so that all folders share one precompiled header.
    library_flag: Option<String>,
    /// The flags to try in turn until the source compiles.
    dialects: Vec<String>,
    /// The files that the flags name, and that may change under their names.
    libraries: Vec<PathBuf>,
}

impl Compiler {
    pub fn new(language: &'static Language, source: &Path, setup: &Setup) -> Result<Self, String> {
        let tool = language.tool.find(language.name)?;
        let mut flags: Vec<String> = Vec::new();
        let mut dialects = Vec::from_iter(language.dialects.iter().map(ToString::to_string));
        let mut libraries = Vec::new();
        // The standard is no dialect, since a precompiled header has to be made with it too.
        if let Some(standard) = standard_for(language, setup) {
            flags.push(standard.to_owned());
            dialects = vec![String::new()];
        }
        if let Some(project) = CargoProject::of(source)? {
            flags.extend(project.flags);
            dialects = vec![project.edition_flag];
            libraries = project.libraries;
        }
        if setup.sanitize && language.is_c_family {
            flags.extend(SANITIZERS.map(String::from));
        }
        flags.extend((setup.sanitize && is_rust(language)).then(|| OVERFLOW_CHECKS.to_owned()));
        for variable in language.flag_variables {
            flags.extend(words_of(variable)?);
        }
        if language.is_c_family {
            flags.extend_from_slice(preprocessor_flags());
        }
        flags.extend(setup.companions.iter().map(|source| source.to_string_lossy().into_owned()));
        let mut library_flag = flag_for_libraries_beside(source);
        if let Some(checkout) = setup.checkout.as_ref().filter(|_| language.is_c_family) {
            flags = with_headers_from(checkout, &flags);
            // A judge's library is often not committed.
            library_flag = library_flag.or_else(|| flag_for_libraries_beside(&checkout.original_of(source)));
        }
        let library_flag = library_flag.filter(|_| language.is_c_family);
        Ok(Self { language, tool, flags, library_flag, dialects, libraries })
    }

    pub fn is_rust(&self) -> bool {
        is_rust(self.language)
    }

    pub fn sanitizes(&self) -> bool {
        self.flags.iter().any(|flag| flag.starts_with("-fsanitize="))
    }

    /// The same compiler without sanitizers and with more flags, which override the user's.
    pub fn without_sanitizers_but(&self, more: Vec<String>) -> Self {
        let kept =
            self.flags.iter().filter(|flag| !flag.contains("-sanitize") && !flag.starts_with("-fsanitize"));
        Self { flags: kept.cloned().chain(more).collect(), ..self.clone() }
    }

    /// Everything but the source that decides what is built.
    pub fn identity(&self, source: &Path) -> Vec<u8> {
        let Self { language, tool: Tool { path, leading }, flags, dialects, libraries, .. } = self;
        let version = |path: &PathBuf| path.metadata().map(|file| (file.len(), file.modified().ok())).ok();
        let versions = Vec::from_iter([path].into_iter().chain(libraries).map(version));
        let mut identity =
            format!("{:?}", (path, versions, leading, flags, as_judged(), language.arguments, dialects))
                .into_bytes();
        for probe in language.probes {
            // If the tool cannot be run, the build will say so.
            let output = super::build_step::output_of(&mut self.command(probe, source, Path::new(""), &[]));
            identity.extend(output.into_iter().flat_map(|output| output.stdout));
        }
        identity
    }

    pub fn compile(&self, source: &Path, out: &Path, own_flags: &[&str]) -> Result<(), String> {
        self.compile_with_warnings(source, out, own_flags).map(drop)
    }

    /// Compiles in each dialect in turn, and gives the warnings of the one that works. Where none does, the error is that
    /// of the dialect which got furthest.
    pub fn compile_with_warnings(
        &self,
        source: &Path,
        out: &Path,
        own_flags: &[&str],
    ) -> Result<String, String> {
        let mut errors = Vec::new();
        for dialect in &self.dialects {
            let flags = &[own_flags, &[dialect]].concat();
            let mut result = self.attempt(self.language.arguments, source, out, flags);
            if self.language.is_c_family {
                let object = &out.join("program.o");
                result = result.and_then(|warnings| {
                    if windows_formats::are_in_any(&[source, object]) {
                        self.compile_with_standard_formats(source, out, flags)?;
                    }
                    self.link(object, out, &[dialect]).map(|()| warnings)
                });
            }
            match result {
                Ok(warnings) => return Ok(warnings),
                Err(message) => errors.push(message),
            }
        }
        // A wrong standard adds errors to the real ones. Other compilers may stop at the first, so their count says nothing.
        let count = |message: &String| if self.language.is_c_family { compile_errors_in(message) } else { 0 };
        Err(errors.into_iter().min_by_key(count).unwrap_or_default())
    }

    /// The formats are changed after preprocessing, which has brought in those of headers and macros.
    fn compile_with_standard_formats(&self, source: &Path, out: &Path, flags: &[&str]) -> Result<(), String> {
        self.attempt(PREPROCESSING, source, out, flags)?;
        let whole = &out.join("preprocessed");
        let text = fs::read(whole).map_err(about(whole))?;
        let standard = &whole.with_extension(if self.language.name == "C" { "i" } else { "ii" });
        fs::write(standard, windows_formats::made_standard(&text)).map_err(about(standard))?;
        self.attempt(COMPILING_PREPROCESSED, standard, out, flags)?;
        [whole, standard].into_iter().try_for_each(|file| fs::remove_file(file).map_err(about(file)))
    }

    /// Links statically if it can. A static program starts three times as fast, where the system can link one.
    pub fn link(&self, object: &Path, out: &Path, own_flags: &[&str]) -> Result<(), String> {
        let link =
            |linking: &str| self.attempt(LINKING, object, out, &[own_flags, &[linking]].concat()).map(drop);
        if self.sanitizes() { link("") } else { link("-static").or_else(|_| link("")) }
    }

    fn attempt(
        &self,
        arguments: &[&str],
        source: &Path,
        out: &Path,
        own_flags: &[&str],
    ) -> Result<String, String> {
        self.tool.messages_of(&mut self.command(arguments, source, out, own_flags))
    }

    pub fn command(&self, arguments: &[&str], source: &Path, out: &Path, own_flags: &[&str]) -> Command {
        let mut flags = if arguments.contains(&"-c") || arguments == PREPROCESSING {
            without_sources(&self.flags)
        } else {
            self.flags.clone()
        };
        flags.extend(self.library_flag.clone());
        let mut command = self.tool.command();
        for &argument in arguments {
            match argument {
                "{as-judged}" => command.args(as_judged()),
                "{source}" => command.arg(source),
                _ if argument.contains("{defined}") => {
                    command.args(definitions().iter().map(|name| argument.replace("{defined}", name)))
                }
                // The user's flags come last, so that they win.
                "{flags}" => command.args(own_flags.iter().filter(|flag| !flag.is_empty())).args(&flags),
                _ => command.arg(argument.replace("{out}", &out.to_string_lossy())),
            };
        }
        command
    }
}

fn is_rust(language: &Language) -> bool {
    language.name == RUST.name
}

/// The flag for the one standard that a C or C++ source has to keep to, if there is such a standard.
fn standard_for<'s>(language: &Language, setup: &'s Setup) -> Option<&'s str> {
    match language.name {
        "C++" => setup.cpp_standard.as_deref().or_else(|| online_judge()?.cpp_standard),
        "C" => online_judge()?.c_standard,
        _ => None,
    }
}

/// The flags for every step of a C or C++ build. A precompiled header is used only with the flags that it was made
/// with.
fn as_judged() -> Vec<String> {
    ["-O2".to_owned()].into_iter().chain(definitions().iter().map(|name| format!("-D{name}"))).collect()
}

/// The number of errors that have a place in a source. A linker's have none.
fn compile_errors_in(message: &str) -> usize {
    let is_placed = |line: &&str| {
        let place = line.split_once(": error: ").or(line.split_once(": fatal error: "));
        place
            .and_then(|(place, _)| place.rsplit_once(':'))
            .is_some_and(|(_, column)| column.parse::<u32>().is_ok())
    };
    message.lines().filter(is_placed).count()
}

/// Another source among the flags is compiled when the program is linked.
fn without_sources(flags: &[String]) -> Vec<String> {
    let is_a_source = |at: usize| {
        let is_included = at > 0 && flags[at - 1] == "-include";
        !flags[at].starts_with('-') && !is_included && languages::is_source(Path::new(&flags[at]))
    };
    (0..flags.len()).filter(|&at| !is_a_source(at)).map(|at| flags[at].clone()).collect()
}
