//! For each language, its runtime and the command that starts a program under it.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dissent_engine::text::about;
use include_dir::{Dir, include_dir};

use super::seeds::casts_an_address;
use super::set_up::may_share_set_up;
use crate::program::build::Built;
use crate::program::cache;
use crate::program::languages::{CC, JAVAC, Language, WarmRuntime, tool_version};
use crate::program::tools::Tool;

static NATIVE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/program/warm/runtime/native");
static PYTHON: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/program/warm/runtime/python");
static JAVA: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/program/warm/runtime/java");

/// The runtime calls nothing in the C library, and has its own idea of the stack.
const NATIVE_FLAGS: [&str; 5] =
    ["-c", "-fPIE", "-ffreestanding", "-fno-stack-protector", "-fcf-protection=none"];
/// A server is replaced after this long. A new process brings new addresses and a new seed for hashes, as each fresh
/// run has.
const USUAL_LIFETIME: Duration = Duration::from_secs(2);
/// The JVM takes seconds to get up to speed.
const JAVA_LIFETIME: Duration = Duration::from_secs(30);

/// The JVM's optimizing compiler would take another core for as long as a server lives.
const QUICK_COMPILER_ONLY: &str = "-XX:TieredStopAtLevel=1";

pub struct Recipe {
    pub(super) command: Vec<OsString>,
    pub(super) can_fork: bool,
    /// Why the program's runs cannot share a process, if that is known in advance.
    pub(super) needs_forks: Option<&'static str>,
    /// Whether the runtime can see all that would make the program's set-up differ from run to run.
    pub(super) may_share_set_up: bool,
    /// How long one server is used.
    pub(super) lifetime: Duration,
}

impl Recipe {
    /// `Err` says why there is no recipe.
    pub fn for_build(built: &Built) -> Result<Self, String> {
        let recipe = match runtime_of(built.compiler.language)? {
            WarmRuntime::Native if casts_an_address(built) => {
                return Err("it makes a number of an address, which only a new process varies".to_owned());
            }
            WarmRuntime::Native => native(built),
            WarmRuntime::Python => python(built),
            WarmRuntime::Java => java(built),
            WarmRuntime::Kotlin => kotlin(built),
        };
        recipe.map_err(|error| {
            format!("its runtime does not build: {}", error.lines().next().unwrap_or_default())
        })
    }

    /// Puts the native runtime in the cache, if the language needs it, so that this can be done beside a program's build.
    /// An error comes again in [`for_build`](Self::for_build).
    pub fn build_runtime(language: &Language) {
        if matches!(runtime_of(language), Ok(WarmRuntime::Native)) {
            _ = server_runtime();
        }
    }

    pub(super) fn of(command: Vec<OsString>) -> Self {
        Self { command, can_fork: true, needs_forks: None, may_share_set_up: false, lifetime: USUAL_LIFETIME }
    }
}

/// `Err` says why the language has no runtime on this system.
pub(super) fn runtime_of(language: &Language) -> Result<WarmRuntime, String> {
    match language.warm_runtime {
        _ if !cfg!(target_os = "linux") => Err("warm runs need Linux".to_owned()),
        Some(WarmRuntime::Native) if !cfg!(target_arch = "x86_64") => {
            Err("warm runs of it need x86-64".to_owned())
        }
        runtime => runtime.ok_or_else(|| format!("{} has no warm runtime", language.name)),
    }
}

/// The object file that is compiled from one of the runtime's sources.
pub(super) fn native_runtime(source: &str, optimization: &str) -> Result<PathBuf, String> {
    let cc = CC.find("C")?;
    let arguments = [&NATIVE_FLAGS[..], &[optimization, source]].concat();
    let builder = format!("{:?}", (&cc.path, &cc.leading, &arguments));
    let folder = unpacked(&NATIVE, builder.as_bytes(), |folder| run(&cc, &arguments, folder))?;
    Ok(folder.join(source).with_extension("o"))
}

/// The server spends its time in the kernel, and a first run waits for it to compile.
fn server_runtime() -> Result<PathBuf, String> {
    native_runtime("runtime.c", "-O1")
}

/// The folder with the Python runtime's scripts.
pub(super) fn python_runtime() -> Result<PathBuf, String> {
    unpacked(&PYTHON, &[], |_| Ok(()))
}

fn native(built: &Built) -> Result<Recipe, String> {
    let runtime = server_runtime()?;
    let needs_forks = built.compiler.sanitizes().then_some("it is built with sanitizers");
    let command = vec![built.linked_with(&runtime)?.into()];
    Ok(Recipe { needs_forks, may_share_set_up: may_share_set_up(built), ..Recipe::of(command) })
}

/// `python3 SCRIPT` becomes `python3 serve.py SCRIPT`.
fn python(built: &Built) -> Result<Recipe, String> {
    let mut command = built.command.clone();
    command.insert(command.len() - 1, python_runtime()?.join("serve.py").into());
    Ok(Recipe { may_share_set_up: true, ..Recipe::of(command) })
}

/// `java -cp FOLDER CLASS` becomes `java -cp RUNTIME dissent.Server FOLDER CLASS`.
fn java(built: &Built) -> Result<Recipe, String> {
    let runtime = java_runtime(&built.compiler.tool, &built.probed.identity)?;
    Ok(in_the_java_runtime(&built.command, "-cp", runtime.into()))
}

/// `java -jar JAR` becomes `java -cp RUNTIME:JAR dissent.Server JAR`. The jar has Kotlin's library in it.
fn kotlin(built: &Built) -> Result<Recipe, String> {
    let version = tool_version("Java").unwrap_or_default();
    let runtime = java_runtime(&JAVAC.find("Java")?, version.as_bytes())?;
    let jar = built.command.last().map(PathBuf::from);
    let class_path = env::join_paths([runtime].into_iter().chain(jar)).map_err(|error| error.to_string())?;
    Ok(in_the_java_runtime(&built.command, "-jar", class_path))
}

/// The folder with the Java runtime's classes.
fn java_runtime(javac: &Tool, identity: &[u8]) -> Result<PathBuf, String> {
    let sources = JAVA.files().filter_map(|file| file.path().to_str());
    let arguments: Vec<&str> = ["-d", "."].into_iter().chain(sources).collect();
    unpacked(&JAVA, identity, |folder| run(javac, &arguments, folder))
}

/// Puts the server in the place of the `flag` after which `command` names the program.
fn in_the_java_runtime(command: &[OsString], flag: &str, class_path: OsString) -> Recipe {
    let server = [QUICK_COMPILER_ONLY.into(), "-cp".into(), class_path, "dissent.Server".into()];
    let flag_at = command.iter().rposition(|word| word == flag).unwrap_or_default();
    let command = [&command[..flag_at], &server, &command[flag_at + 1..]].concat();
    Recipe { can_fork: false, lifetime: JAVA_LIFETIME, ..Recipe::of(command) }
}

/// The folder in the cache with these files, and with what `build` has made of them.
fn unpacked(
    files: &Dir,
    builder: &[u8],
    build: impl Fn(&Path) -> Result<(), String>,
) -> Result<PathBuf, String> {
    let key: Vec<&[u8]> = files.files().map(|file| file.contents()).chain([builder]).collect();
    cache::made(&key.concat(), |folder| {
        for file in files.files() {
            fs::write(folder.join(file.path()), file.contents()).map_err(about(folder))?;
        }
        build(folder)
    })
}

fn run(tool: &Tool, arguments: &[&str], folder: &Path) -> Result<(), String> {
    tool.complete(tool.command().args(arguments).current_dir(folder))
}
