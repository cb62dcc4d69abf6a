//! A cargo-fuzz target in a checkout.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, iter};

const NEEDS_CHECKOUT: &str = "run it inside a checkout of dissent's source, which has the `fuzz` folder";
const NEEDS_TOOL: &str = "install cargo-fuzz with `cargo install --locked cargo-fuzz`";

pub struct Target {
    name: String,
    /// The `fuzz` folder of a checkout.
    folder: PathBuf,
}

impl Target {
    /// Looks for a checkout in the current folder and those above it.
    pub fn find(name: &str) -> Result<Self, String> {
        let needs = match (fuzz_folder(name)?, has_cargo_fuzz()) {
            (Some(folder), true) => return Ok(Self { name: name.to_owned(), folder }),
            (Some(_), false) => NEEDS_TOOL.to_owned(),
            (None, true) => NEEDS_CHECKOUT.to_owned(),
            (None, false) => format!("{NEEDS_CHECKOUT}, and {NEEDS_TOOL}"),
        };
        Err(format!("to use `fuzz`, {needs}; `check` works anywhere"))
    }

    pub fn build(&self) -> Result<(), String> {
        let output = self.cargo("build").output().map_err(|error| format!("cannot run cargo: {error}"))?;
        if output.status.success() {
            return Ok(());
        }
        let log = String::from_utf8_lossy(&output.stderr);
        Err(format!("the fuzz target does not build:\n{}", log.trim_end()))
    }

    pub(super) fn cargo(&self, action: &str) -> Command {
        let mut command = Command::new("cargo");
        command.args(["fuzz", action, "--sanitizer", "none", "--fuzz-dir", ".", &self.name]);
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    /// The target's committed seeds, as seen from where cargo runs.
    pub(super) fn seeds(&self) -> Option<PathBuf> {
        let seeds = Path::new("corpus").join(&self.name);
        self.folder.join(&seeds).is_dir().then_some(seeds)
    }

    /// Where a plain `cargo fuzz run` leaves artifacts.
    pub(super) fn artifacts_folder(&self) -> PathBuf {
        self.folder.join("artifacts").join(&self.name)
    }
}

/// The `fuzz` folder that has the target. The path is relative, since it shows in findings.
fn fuzz_folder(target: &str) -> Result<Option<PathBuf>, String> {
    let here = env::current_dir().map_err(|error| format!("the current folder: {error}"))?;
    let source = Path::new("fuzz_targets").join(target).with_extension("rs");
    let levels_up = |levels| iter::repeat_n("..", levels).collect::<PathBuf>();
    let mut folders = (0..here.ancestors().count()).map(|levels| levels_up(levels).join("fuzz"));
    Ok(folders.find(|folder| folder.join(&source).is_file()))
}

fn has_cargo_fuzz() -> bool {
    let output = Command::new("cargo").args(["fuzz", "--version"]).output();
    output.is_ok_and(|output| output.status.success())
}
