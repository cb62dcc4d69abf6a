//! Java, which needs a file named after its class, and a class to start.

mod classes;
mod source;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use dissent_engine::text::about;

use super::super::Setup;
use super::super::online_judge::{definitions, online_judge};
use super::{Language, SourceBuild, ToolName, WarmRuntime};

pub const JAVA: Language = Language {
    signs_of_chance: &[".of", "toset", "tomap"],
    flag_variables: &["JAVACFLAGS"],
    arguments: &["-encoding", "UTF-8", "-d", "{out}", "-cp", "{out}", "{flags}", "{source}"],
    probes: &[&["-version"]],
    warm_runtime: Some(WarmRuntime::Java),
    ..Language::new("Java", &["java"], JAVAC, start)
};

pub const JAVAC: ToolName = ToolName::compiler("JAVAC", "javac");
const RUNTIME: ToolName = ToolName::runtime("JAVA", "java");
/// With a small young generation, one array can fill most of the heap.
const OPTIONS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:NewRatio=8", "-XX:-UsePerfData"];
/// Java 17 takes its encoding from the locale, and falls back on ASCII if the system lacks that.
const ENCODING: &str = "-Dfile.encoding=UTF-8";
/// The JVM refuses a larger stack.
const LARGEST_STACK: u64 = 1 << 30;
/// What the JVM itself keeps in memory, besides tables that grow with the heap.
const OWN_MEMORY: u64 = 56 << 20;

fn start(build: &SourceBuild) -> Result<Vec<OsString>, String> {
    if build.setup.keeps_file_name {
        require_the_name_of_its_class(build.source)?;
    }
    let classes = build.cached(|out| compile(build, out))?;
    let main = class_to_start(&classes).ok_or("the Java source has no class with a `main` method")?;
    Ok([virtual_machine(build.setup)?, vec!["-cp".into(), classes.into(), main.into()]].concat())
}

fn require_the_name_of_its_class(source: &Path) -> Result<(), String> {
    let bytes = fs::read(source).map_err(about(source))?;
    match source::public_type(&String::from_utf8_lossy(&bytes)) {
        Some(class) if source.file_stem().is_some_and(|stem| stem != class) => Err(format!(
            "{} does not compile: its public class needs a file called {class}.java",
            source.display()
        )),
        _ => Ok(()),
    }
}

/// The files beside the source are a second resort, since one of them may hide a class of the library.
fn compile(&SourceBuild { compiler, source, .. }: &SourceBuild, out: &Path) -> Result<Vec<PathBuf>, String> {
    let copy = named_copy(source, out)?;
    if compiler.compile(&copy, out, &[]).is_err() {
        let beside = source.parent().unwrap_or(source).to_string_lossy();
        compiler.compile(&copy, out, &["-sourcepath", &beside])?;
    }
    Ok(files_read(source, out))
}

/// Copies `source` into `out` under the name of its public class, as `javac` insists.
fn named_copy(source: &Path, out: &Path) -> Result<PathBuf, String> {
    let bytes = fs::read(source).map_err(about(source))?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let copy = out.join(source::public_type(text).unwrap_or("Main")).with_extension("java");
    fs::write(&copy, text).map_err(about(source))?;
    Ok(copy)
}

/// The files beside `source` from which classes in `out` were compiled.
fn files_read(source: &Path, out: &Path) -> Vec<PathBuf> {
    let folder = source.parent().unwrap_or(source);
    let others = classes::all_in(out).into_iter().filter(|class| !class.is_from_the_copy(out));
    others.map(|class| folder.join(class.source_path())).collect()
}

/// The start of a command line, up to what is to be run.
pub fn virtual_machine(setup: &Setup) -> Result<Vec<OsString>, String> {
    let memory = setup.limits.memory;
    let mut command: Vec<OsString> = RUNTIME.find("Java")?.words().collect();
    command.push(format!("-Xmx{}k", heap_within(memory) >> 10).into());
    let largest_stack = online_judge().and_then(|judge| judge.java_stack).unwrap_or(LARGEST_STACK);
    command.push(format!("-Xss{}k", memory.min(largest_stack) >> 10).into());
    command.extend(definitions().iter().map(|name| format!("-D{name}=true").into()));
    command.extend(OPTIONS.into_iter().chain([ENCODING]).map(OsString::from));
    if setup.asserts {
        command.push("-enableassertions".into());
    }
    Ok(command)
}

/// Garbage is collected only when the heap is full, so a full heap has to fit within the limit.
fn heap_within(memory: u64) -> u64 {
    memory.saturating_sub(OWN_MEMORY + memory / 64).max(memory / 4)
}

/// Of the source's own classes with a `main`, the one that the file is named after, or else the first.
fn class_to_start(out: &Path) -> Option<String> {
    let mut mains = classes::all_in(out);
    mains.retain(|class| class.has_main && class.is_from_the_copy(out));
    mains.sort_by_key(|class| (!class.names_its_file(), class.name.contains('$'), class.name.clone()));
    Some(mains.first()?.name.replace('/', "."))
}
