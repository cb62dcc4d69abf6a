//! The tests of a user's crate, built for libFuzzer. The library in them does the fuzzing, and leaves its outcomes in a
//! folder that is shared with it.

mod wrapper;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use dissent_engine::text::about;
use dissent_engine::work::own_executable;
use serde_json::Value;

pub use wrapper::act_as_rustc_if_asked;

/// The library finds the shared folder in this variable.
const SHARED_FOLDER: &str = "DISSENT_FUZZ";
/// The tests keep their assertions and overflow checks, and are optimized.
const PROFILE: [&str; 3] =
    ["profile.test.opt-level=3", "profile.test.debug='line-tables-only'", "profile.test.incremental=false"];

/// A crate, or the members of a workspace that Cargo builds by default.
pub struct CargoTests {
    /// What the user has for `cargo test`, such as features.
    arguments: Vec<OsString>,
    folder: PathBuf,
    host: String,
    /// What `cargo metadata` says of the workspace.
    metadata: Value,
}

#[derive(Clone)]
pub struct Test {
    pub name: String,
    is_ignored: bool,
    executable: PathBuf,
    package: String,
    /// The arguments of `cargo test` that select its program.
    selection: Vec<String>,
    /// The name of that program.
    pub target: String,
    /// The folder in which it runs, and from which it gives its paths.
    pub folder: PathBuf,
}

impl CargoTests {
    /// Finds the crate that the current folder is in.
    pub fn here(arguments: &[OsString]) -> Result<Self, String> {
        let metadata =
            stdout_of(Command::new("cargo").args(["metadata", "--no-deps", "--format-version", "1"]))
                .map_err(|error| format!("--test needs a Rust crate, and {error}"))?;
        let metadata: Value = serde_json::from_str(&metadata).map_err(|error| error.to_string())?;
        let folder = Path::new(metadata["target_directory"].as_str().unwrap_or("target"))
            .join("dissent-fuzz")
            .join(wrapper::version());
        let version = stdout_of(Command::new("cargo").arg("-vV"))?;
        let host = version
            .lines()
            .find_map(|line| line.strip_prefix("host: "))
            .ok_or("cargo does not name its host")?;
        Ok(Self { arguments: arguments.to_vec(), folder, host: host.to_owned(), metadata })
    }

    /// Builds every test program, and lists the tests of those that use the library.
    pub fn build(&self) -> Result<Vec<Test>, String> {
        fs::create_dir_all(&self.folder).map_err(about(&self.folder))?;
        wrapper::prepare(&self.folder)?;
        let messages =
            stdout_of(self.cargo_test()?.args(["--no-run", "--message-format=json-render-diagnostics"]))
                .map_err(|error| format!("the tests do not build for libFuzzer: {error}"))?;
        let mut tests = Vec::new();
        for artifact in messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
            if let Some(unnamed) =
                self.test_program_in(&artifact).filter(|it| uses_the_library(&it.executable))
            {
                tests.extend(unnamed.each_test()?);
            }
        }
        Ok(tests)
    }

    /// The command that runs a test without libFuzzer.
    pub fn command_for(&self, test: &Test) -> Vec<String> {
        let own = self.arguments.iter().map(|word| word.to_string_lossy().into_owned());
        // The user's own arguments may select programs too, and Cargo refuses some of them twice.
        let selection = test.selection.iter().filter(|_| self.arguments.is_empty()).cloned();
        let start = ["cargo", "test"].map(String::from).into_iter().chain(own).chain(selection);
        start.chain(["--".to_owned()]).chain(test.arguments().map(String::from)).collect()
    }

    /// A test without a name, if what Cargo has built is a test program.
    fn test_program_in(&self, artifact: &Value) -> Option<Test> {
        let executable = artifact["executable"].as_str().filter(|_| artifact["profile"]["test"] == true)?;
        let target = artifact["target"]["name"].as_str()?;
        let id = artifact["package_id"].as_str()?;
        let package = self.metadata["packages"].as_array()?.iter().find(|package| package["id"] == id)?;
        let mut selection = vec!["--package".to_owned(), id.to_owned()];
        match artifact["target"]["kind"][0].as_str()? {
            kind @ ("bin" | "test" | "example" | "bench") => {
                selection.extend([format!("--{kind}"), target.to_owned()])
            }
            _ => selection.push("--lib".to_owned()),
        }
        Some(Test {
            name: String::new(),
            is_ignored: false,
            executable: executable.into(),
            package: package["name"].as_str()?.to_owned(),
            selection,
            target: target.to_owned(),
            folder: Path::new(artifact["manifest_path"].as_str()?).parent()?.to_owned(),
        })
    }

    /// With a target named, Cargo passes it to the compiler for all but build scripts and macros.
    fn cargo_test(&self) -> Result<Command, String> {
        let mut command = Command::new("cargo");
        command.args(["test", "--target", &self.host, "--target-dir"]).arg(&self.folder);
        command.args(PROFILE.iter().flat_map(|setting| ["--config", setting])).args(&self.arguments);
        command
            .env("RUSTC_WRAPPER", own_executable()?)
            .env(wrapper::VARIABLE, &self.folder)
            .stdin(Stdio::null());
        Ok(command)
    }
}

impl Test {
    /// Runs the test, with `shared` as the folder for its request and its outcomes.
    pub fn run(&self, shared: &Path) -> Result<Output, String> {
        let mut command = self.command();
        command
            .args(self.arguments())
            .env(SHARED_FOLDER, shared)
            .env_remove("DISSENT_CASE")
            .stdin(Stdio::null());
        command.output().map_err(about(&self.executable))
    }

    fn arguments(&self) -> impl Iterator<Item = &str> {
        ["--exact", &self.name].into_iter().chain(self.is_ignored.then_some("--ignored"))
    }

    /// Starts the program as Cargo would.
    fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command
            .current_dir(&self.folder)
            .env("CARGO_MANIFEST_DIR", &self.folder)
            .env("CARGO_PKG_NAME", &self.package);
        command
    }

    /// All the tests of the same program.
    fn each_test(&self) -> Result<Vec<Self>, String> {
        let list = |filter: &[&str]| -> Result<Vec<String>, String> {
            let text = stdout_of(self.command().args(["--list", "--format", "terse"]).args(filter))?;
            Ok(text.lines().filter_map(|line| line.strip_suffix(": test")).map(String::from).collect())
        };
        let ignored = list(&["--ignored"])?;
        let test = |name: String| Self { is_ignored: ignored.contains(&name), name, ..self.clone() };
        Ok(list(&[])?.into_iter().map(test).collect())
    }
}

/// Whether a program has both the library and Rust's test runner. One with a `main` of its own would take no notice of
/// `--list`, and run.
fn uses_the_library(executable: &Path) -> bool {
    let bytes = fs::read(executable).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.contains(SHARED_FOLDER) && text.contains("RUST_TEST_THREADS")
}

fn stdout_of(command: &mut Command) -> Result<String, String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output =
        command.stdin(Stdio::null()).output().map_err(|error| format!("{name} cannot be run: {error}"))?;
    let stderr = String::from_utf8_lossy(&output.stderr);
    let is_progress =
        |line: &&str| ["Compiling ", "Download"].iter().any(|word| line.trim_start().starts_with(word));
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(format!(
            "{name} says:\n{}",
            Vec::from_iter(stderr.lines().filter(|it| !is_progress(it))).join("\n")
        )),
    }
}
