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

/// The tests keep their assertions and overflow checks, and are optimized.
const PROFILE: [&str; 3] =
    ["profile.test.opt-level=3", "profile.test.debug='line-tables-only'", "profile.test.incremental=false"];

/// A crate, or the members of a workspace that Cargo builds by default.
pub struct CargoTests {
    /// What the user has for `cargo test`, such as features.
    arguments: Vec<OsString>,
    folder: PathBuf,
    host: String,
}

pub struct Test {
    pub name: String,
    is_ignored: bool,
    /// The arguments of `cargo test` that select its program.
    program: Vec<String>,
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
        Ok(Self { arguments: arguments.to_vec(), folder, host: host.to_owned() })
    }

    /// Builds every test program, and lists their tests.
    pub fn build(&self) -> Result<Vec<Test>, String> {
        fs::create_dir_all(&self.folder).map_err(about(&self.folder))?;
        wrapper::prepare(&self.folder)?;
        let messages =
            stdout_of(self.cargo_test()?.args(["--no-run", "--message-format=json-render-diagnostics"]))
                .map_err(|error| format!("the tests do not build for libFuzzer: {error}"))?;
        let mut tests = Vec::new();
        for artifact in messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()) {
            tests.extend(tests_in(&artifact).unwrap_or_default());
        }
        Ok(tests)
    }

    /// Runs one test, with `shared` as the folder for its request and its outcomes.
    pub fn run(&self, test: &Test, shared: &Path) -> Result<Output, String> {
        let mut command = self.cargo_test()?;
        command
            .arg("--quiet")
            .args(&test.program)
            .args(["--", "--exact", &test.name])
            .args(test.is_ignored.then_some("--ignored"));
        command.env("DISSENT_FUZZ", shared).env_remove("DISSENT_CASE");
        command.output().map_err(|error| format!("cannot run cargo: {error}"))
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

/// The tests in what Cargo has built, if that is a test program.
fn tests_in(artifact: &Value) -> Option<Vec<Test>> {
    let executable = artifact["executable"].as_str().filter(|_| artifact["profile"]["test"] == true)?;
    let target = artifact["target"]["name"].as_str()?;
    let folder = Path::new(artifact["manifest_path"].as_str()?).parent()?;
    let mut program = vec!["--package".to_owned(), artifact["package_id"].as_str()?.to_owned()];
    match artifact["target"]["kind"][0].as_str()? {
        kind @ ("bin" | "test" | "example" | "bench") => {
            program.extend([format!("--{kind}"), target.to_owned()])
        }
        _ => program.push("--lib".to_owned()),
    }
    let list = |filter: &[&str]| {
        let text = stdout_of(
            Command::new(executable).args(["--list", "--format", "terse"]).args(filter).current_dir(folder),
        );
        Some(Vec::from_iter(
            text.ok()?.lines().filter_map(|line| line.strip_suffix(": test")).map(String::from),
        ))
    };
    let (names, ignored) = (list(&[])?, list(&["--ignored"])?);
    let test = |name: String| Test {
        is_ignored: ignored.contains(&name),
        name,
        program: program.clone(),
        target: target.to_owned(),
        folder: folder.to_owned(),
    };
    Some(names.into_iter().map(test).collect())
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
