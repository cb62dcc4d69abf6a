//! The languages that a source file may be in. A new one is a new file here.

mod c;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rust;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;

pub use c::{CC, COMPILING_PREPROCESSED, LINKING, PREPROCESSING, UNUSED_FLAGS, prints_six_digits};
pub use java::JAVAC;
pub use rust::RUST;

use dissent_engine::work::locked;

use super::build::SourceBuild;
use super::build_step::output_of;
use super::tools::ToolName;

pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// Whether this is the language for a source, where a later language has the same extension.
    suits: fn(&Path) -> bool,
    /// The compiler or the interpreter.
    pub tool: ToolName,
    /// Environment variables whose flags go in the place of `{flags}`.
    pub flag_variables: &'static [&'static str],
    /// `{source}` is the file and `{out}` the folder to build in. A list of the files read, in make's
    /// syntax, goes to `{out}/deps`. An argument with `{defined}` is repeated for each name that the judge defines.
    pub arguments: &'static [&'static str],
    /// Commands whose output changes if a build would, although the source has not: when a shim leads to
    /// another compiler, or an `#include` to another file. The first prints the version.
    pub probes: &'static [&'static [&'static str]],
    /// Flags to try in turn until the source compiles. The empty one is the compiler's default.
    pub dialects: &'static [&'static str],
    /// Whether the compiler makes `{out}/program.o`, and takes `-static` and `-fsanitize`.
    pub is_c_family: bool,
    /// Builds a source, and gives the command that runs it.
    pub start: fn(&SourceBuild) -> Result<Vec<OsString>, String>,
    pub warm_runtime: Option<WarmRuntime>,
    /// Text in lower case that points to a set or a map whose order differs between processes, or to another source file.
    pub signs_of_chance: &'static [&'static str],
    /// Whether its usual integers have a largest value.
    integers_overflow: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum WarmRuntime {
    Native,
    Python,
    Java,
    /// Java's runtime, for a program in a jar.
    Kotlin,
}

const LANGUAGES: [Language; 12] = [
    c::C,
    c::CPP,
    RUST,
    python::PYPY,
    python::PYTHON,
    python::PYTHON_2,
    java::JAVA,
    kotlin::KOTLIN,
    go::GO,
    javascript::JAVASCRIPT,
    csharp::MONO,
    csharp::DOTNET,
];

impl Language {
    const fn new(
        name: &'static str,
        extensions: &'static [&'static str],
        tool: ToolName,
        start: fn(&SourceBuild) -> Result<Vec<OsString>, String>,
    ) -> Self {
        Self {
            name,
            extensions,
            suits: |_| true,
            tool,
            flag_variables: &[],
            arguments: &[],
            probes: &[],
            dialects: &[""],
            is_c_family: false,
            start,
            warm_runtime: None,
            signs_of_chance: &[],
            integers_overflow: true,
        }
    }
}

pub fn of(source: &Path) -> Option<&'static Language> {
    with_extension_of(source).find(|language| (language.suits)(source))
}

pub fn named(name: &str) -> Option<&'static Language> {
    let called_so = || LANGUAGES.iter().filter(|language| language.name == name);
    called_so().find(|language| (language.suits)(Path::new(""))).or(called_so().next())
}

/// Why the language of that name cannot be run here.
pub fn missing_tool(name: &str) -> Option<String> {
    // Finding out may start an interpreter, and a package asks for each of its programs.
    static KNOWN: Mutex<BTreeMap<String, Option<String>>> = Mutex::new(BTreeMap::new());
    locked(&KNOWN).entry(name.to_owned()).or_insert_with(|| named(name)?.tool.lack(name)).clone()
}

/// A text that changes when the compiler or the interpreter of the language with that name does.
pub fn tool_version(name: &str) -> Option<String> {
    let language = named(name)?;
    let tool = language.tool.find(name).ok()?;
    // The tool's file may be a shim, which stays the same when the compiler behind it changes.
    let version = language
        .probes
        .first()
        .and_then(|probe| output_of(tool.command().args(*probe)).ok())
        .map(|it| it.stdout);
    let file = tool.path.metadata().ok()?;
    let flags = Vec::from_iter(language.flag_variables.iter().map(std::env::var_os));
    Some(format!("{:?}", (tool.path, tool.leading, version, flags, file.len(), file.modified().ok())))
}

pub fn is_source(path: &Path) -> bool {
    with_extension_of(path).next().is_some()
}

/// Whether a program's integers may overflow, as far as its name tells.
pub fn integers_may_overflow(program: &Path) -> bool {
    with_extension_of(program).all(|language| language.integers_overflow)
}

/// The usual extension of each language, for messages.
pub fn extensions() -> String {
    let mut extensions: Vec<String> =
        LANGUAGES.iter().filter_map(|it| Some(format!(".{}", it.extensions.first()?))).collect();
    extensions.dedup();
    extensions.join(", ")
}

fn with_extension_of(path: &Path) -> impl Iterator<Item = &'static Language> {
    let extension = path.extension().and_then(|extension| extension.to_str()).unwrap_or_default();
    LANGUAGES.iter().filter(move |language| language.extensions.contains(&extension))
}
