//! Runs the binary as a user would, from a folder of its own.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

pub const DISSENT: &str = env!("CARGO_BIN_EXE_dissent");

/// Found once, since a version manager's shim would add its start-up to every command.
static PYTHON: LazyLock<Option<String>> = LazyLock::new(|| {
    let asked = Command::new("python3")
        .args(["-c", "import shlex, sys; print(shlex.quote(sys.executable))"])
        .output();
    asked.ok().filter(|it| it.status.success()).map(|it| String::from_utf8(it.stdout).unwrap())
});

pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Whether the tools are installed. In CI they have to be; elsewhere the test says that it is skipped.
pub fn has(tools: &[&str]) -> bool {
    let is_missing = |tool: &&&str| which::which(tool).is_err();
    let Some(missing) = tools.iter().find(is_missing) else { return true };
    assert!(std::env::var_os("CI").is_none(), "`{missing}` is not installed");
    // Written directly, since the test runner hides what `eprintln!` prints.
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    _ = writeln!(std::io::stderr(), "SKIPPED {test}: `{missing}` is not installed");
    false
}

/// Waits for something that another process is about to do.
pub fn eventually(what: &str, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies in a file or the contents of a folder of the repository.
    pub fn copy(&self, from: &str, to: &str) -> &Self {
        match fs::read_dir(repo(from)) {
            Ok(files) => {
                files.map(|file| file.unwrap().file_name().into_string().unwrap()).for_each(|name| {
                    self.copy(&format!("{from}/{name}"), &format!("{to}/{name}"));
                })
            }
            Err(_) => _ = fs::copy(repo(from), self.write(to, "").path(to)).unwrap(),
        }
        self
    }

    /// The names in a folder, in order.
    pub fn list(&self, name: &str) -> Vec<String> {
        let files = fs::read_dir(self.path(name)).into_iter().flatten();
        let mut names: Vec<String> =
            files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Writes `FAULT.cpp`, the test program for `problem` with that fault.
    pub fn faulty(&self, problem: &str, fault: &str) -> String {
        let source = format!("{}.cpp", problem.replace('-', "_"));
        self.copy(&format!("tests/programs/{source}"), &source);
        self.write(&format!("{fault}.cpp"), format!("#define {fault}\n#include \"{source}\"\n"));
        format!("{fault}.cpp")
    }

    /// `dissent` with these arguments, split as a shell would.
    pub fn command(&self, arguments: &str) -> Command {
        let inherited = std::env::var_os("PATH").unwrap();
        let path = [Path::new(DISSENT).parent().unwrap().to_owned()]
            .into_iter()
            .chain(std::env::split_paths(&inherited));
        let mut command = Command::new(DISSENT);
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("PATH", std::env::join_paths(path).unwrap()).env("MARKER", self.path("marker"));
        command.env("DISSENT_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("builds"));
        command.envs(PYTHON.iter().map(|python| ("PYTHON", python)));
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn run_in(&self, folder: &str, arguments: &str) -> Ran {
        self.command(arguments).current_dir(self.path(folder)).output().unwrap().into()
    }

    /// The one finding of a command that must have exactly one.
    #[track_caller]
    pub fn finding(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).finding()
    }
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that either stream has `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in\n{}{}",
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn never_says(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text) && !self.stderr.contains(text), "`{text}` in {self:?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    #[track_caller]
    pub fn finding(self) -> Value {
        let report = self.exits(1).json();
        assert_eq!(report["findings"].as_array().unwrap().len(), 1, "{report}");
        report["findings"][0].clone()
    }
}

/// A finding's line to paste, without the program's name.
pub fn repro(finding: &Value) -> String {
    shlex::try_join(finding["repro"].as_array().unwrap()[1..].iter().map(|word| word.as_str().unwrap()))
        .unwrap()
}

pub fn numbers(finding: &Value) -> Vec<i64> {
    finding["input"].as_str().unwrap().split_whitespace().map(|token| token.parse().unwrap()).collect()
}

/// `p.toml`, whose reference and solution are the shell scripts `reference` and `solver`.
pub fn problem(keys: &str, input: &str, scripts: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    let programs = "reference = 'cmd:sh reference'\nsolution = 'cmd:sh solver'";
    folder.write("p.toml", format!("{programs}\n{keys}\ninput = '''\n{input}\n'''"));
    for (name, script) in scripts {
        folder.write(name, script);
    }
    folder
}
