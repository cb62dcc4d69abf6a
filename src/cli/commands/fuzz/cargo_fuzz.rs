//! Drives cargo-fuzz: one libFuzzer process for each job, all sharing a scratch corpus.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process_group};

use crate::runner::Limits;
use crate::work::{Monitor, interrupted};

/// Room for every cell of the largest grid.
const LONGEST_INPUT: usize = 12_000;
/// The lines of a fuzzer's log that are shown if it fails without an artifact.
const LOG_LINES: usize = 20;

pub struct Target {
    name: String,
    /// The `fuzz` folder of a checkout.
    folder: PathBuf,
}

pub struct Campaign<'a> {
    pub solver: Option<&'a str>,
    pub seed: u64,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub limits: Limits,
    pub uses_seeds: bool,
}

impl Target {
    /// Looks for a checkout in the current folder and those above it.
    pub fn find(name: &str) -> Result<Self, String> {
        let here = std::env::current_dir().map_err(|error| format!("the current folder: {error}"))?;
        let up = |levels| std::iter::repeat_n("..", levels).collect::<PathBuf>().join("fuzz");
        let has_target =
            |folder: &PathBuf| folder.join("fuzz_targets").join(name).with_extension("rs").is_file();
        let folder = (0..here.ancestors().count()).map(up).find(has_target);
        let has_tool = Command::new("cargo")
            .args(["fuzz", "--version"])
            .output()
            .is_ok_and(|output| output.status.success());
        let needs = [
            (folder.is_none(), "run it inside a checkout of dissent's source, which has the `fuzz` folder"),
            (!has_tool, "install cargo-fuzz with `cargo install --locked cargo-fuzz`"),
        ];
        let needs: Vec<&str> = needs.into_iter().filter(|need| need.0).map(|need| need.1).collect();
        let target = folder.filter(|_| has_tool).map(|folder| Self { name: name.to_owned(), folder });
        target.ok_or_else(|| format!("to use `fuzz`, {}; `check` works anywhere", needs.join(", and ")))
    }

    pub fn build(&self) -> Result<(), String> {
        let output = self.cargo("build").output().map_err(|error| format!("cannot run cargo: {error}"))?;
        match output.status.success() {
            true => Ok(()),
            false => Err(format!(
                "the fuzz target does not build:\n{}",
                String::from_utf8_lossy(&output.stderr).trim_end()
            )),
        }
    }

    /// Fuzzes until the campaign ends or a process fails, and returns the artifacts.
    pub fn fuzz(&self, campaign: &Campaign, monitor: &Monitor) -> Result<Vec<PathBuf>, String> {
        monitor.begin("fuzzing");
        let trouble = |error: io::Error| format!("cannot run the fuzzer: {error}");
        let scratch = tempfile::Builder::new().prefix("dissent-").tempdir().map_err(trouble)?;
        let [corpus, found] = ["corpus", "found"].map(|name| scratch.path().join(name));
        fs::create_dir(&corpus).and_then(|()| fs::create_dir(&found)).map_err(trouble)?;
        let mut children = Vec::new();
        let failure = thread::scope(|scope| {
            let mut logs = Vec::new();
            let started = (0..campaign.jobs).try_for_each(|job| {
                let mut child = self.fuzzer(campaign, job, &corpus, &found).spawn()?;
                logs.extend(child.stderr.take().map(|log| scope.spawn(move || follow(log, monitor))));
                children.push(child);
                Ok(())
            });
            let failed = started.and_then(|()| wait(&mut children));
            for child in &mut children {
                if matches!(child.try_wait(), Ok(None)) {
                    _ = (kill_process_group(Pid::from_child(child), Signal::KILL), child.wait());
                }
            }
            failed.map(|failed| failed.and_then(|job| logs.swap_remove(job).join().ok()))
        });
        let (failure, artifacts) = (failure.map_err(trouble)?, self.keep_artifacts(&found).map_err(trouble)?);
        match failure {
            Some(log) if artifacts.is_empty() => {
                Err(format!("the fuzzer failed without an artifact:\n{log}"))
            }
            _ => Ok(artifacts),
        }
    }

    fn cargo(&self, action: &str) -> Command {
        let mut command = Command::new("cargo");
        command.args(["fuzz", action, "--sanitizer", "none", "--fuzz-dir", ".", &self.name]);
        command.current_dir(&self.folder).stdin(Stdio::null());
        command
    }

    fn fuzzer(&self, campaign: &Campaign, job: usize, corpus: &Path, found: &Path) -> Command {
        let mut command = self.cargo("run");
        let seeds = Path::new("corpus").join(&self.name);
        // libFuzzer adds only to the first folder, so the committed seeds stay as they are.
        command
            .arg(corpus)
            .args((campaign.uses_seeds && self.folder.join(&seeds).is_dir()).then_some(seeds))
            .arg("--");
        let seconds = |time: Duration| time.as_secs_f64().ceil() as u64;
        // Its flags are 32-bit, and a seed of 0 would mean "draw one".
        let most = i32::MAX as u64;
        let flags = [
            ("seed", Some(1 + campaign.seed.wrapping_add(job as u64) % most)),
            ("max_total_time", campaign.time.map(seconds)),
            ("runs", campaign.runs.map(|runs| runs.div_ceil(campaign.jobs as u64))),
            ("timeout", Some(seconds(campaign.limits.time) + 1)),
            ("rss_limit_mb", Some((campaign.limits.memory >> 20).max(256))),
            ("max_len", Some(LONGEST_INPUT as u64)),
            // A large grid takes as long as thousands of small ones, and should not get as many turns.
            ("entropic_scale_per_exec_time", Some(1)),
            ("print_final_stats", Some(1)),
        ];
        command.args(
            flags.into_iter().filter_map(|(flag, value)| Some(format!("-{flag}={}", value?.min(most)))),
        );
        command
            .arg(format!("-artifact_prefix={}/", found.display()))
            .env("DISSENT_SOLVER", campaign.solver.unwrap_or_default());
        command.stdout(Stdio::null()).stderr(Stdio::piped()).process_group(0);
        command
    }

    /// Copies the artifacts to where a plain `cargo fuzz run` would have left them.
    fn keep_artifacts(&self, found: &Path) -> io::Result<Vec<PathBuf>> {
        let (folder, mut kept) = (self.folder.join("artifacts").join(&self.name), Vec::new());
        for file in fs::read_dir(found)? {
            let file = file?;
            if !file.file_name().to_string_lossy().starts_with("slow-unit") {
                fs::create_dir_all(&folder)?;
                fs::copy(file.path(), folder.join(file.file_name()))?;
                kept.push(folder.join(file.file_name()));
            }
        }
        kept.sort();
        Ok(kept)
    }
}

/// Waits until all have ended well, or Ctrl-C, or one has failed; then it says which.
fn wait(children: &mut [Child]) -> io::Result<Option<usize>> {
    loop {
        let statuses = children.iter_mut().map(Child::try_wait).collect::<io::Result<Vec<_>>>()?;
        let failed = statuses.iter().position(|status| status.is_some_and(|status| !status.success()));
        if failed.is_some() || interrupted() || statuses.iter().all(Option::is_some) {
            return Ok(failed);
        }
        thread::sleep(Duration::from_millis(50));
    }
}

/// Counts the runs that a fuzzer's log tells of, and returns the log's end.
fn follow(log: impl io::Read, monitor: &Monitor) -> String {
    let (mut counted, mut last_lines) = (0, VecDeque::new());
    for line in BufReader::new(log).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line).into_owned();
        let count = line.strip_prefix('#').or_else(|| line.strip_prefix("stat::number_of_executed_units:"));
        let runs = count
            .and_then(|rest| rest.split_whitespace().next()?.parse().ok())
            .map_or(counted, |runs: u64| runs.max(counted));
        monitor.advance(runs - std::mem::replace(&mut counted, runs));
        last_lines.push_back(line);
        last_lines.drain(..last_lines.len().saturating_sub(LOG_LINES));
    }
    Vec::from(last_lines).join("\n")
}
