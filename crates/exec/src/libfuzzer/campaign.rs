//! One libFuzzer process for each job, all sharing a scratch corpus.

use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, io, thread};

use dissent_engine::runner::Limits;
use dissent_engine::work::{Monitor, interrupted};
use rustix::process::{Pid, Signal, kill_process_group};

use super::{Target, log};
use crate::program::{ReaperEntry, temporary_folder};

/// This is room for every cell of the largest grid.
const LONGEST_INPUT: u64 = 12_000;
/// libFuzzer's flags are 32-bit.
const LARGEST_FLAG: u64 = i32::MAX as u64;
/// The limit covers libFuzzer itself, and the inputs that it holds.
const LEAST_MEMORY_MIB: u64 = 256;
const POLL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy)]
pub struct Campaign<'a> {
    pub target: &'a Target,
    /// The solver to fuzz. Without one, the target runs the problem's real solvers.
    pub solver: Option<&'a str>,
    pub seed: u64,
    pub jobs: usize,
    pub time: Option<Duration>,
    pub runs: Option<u64>,
    pub limits: Limits,
    pub uses_seeds: bool,
}

impl Campaign<'_> {
    /// Fuzzes until the campaign ends or a process fails, and returns the artifacts.
    pub(super) fn run(&self, monitor: &Monitor) -> Result<Vec<PathBuf>, String> {
        let cannot_run = |error: io::Error| format!("cannot run the fuzzer: {error}");
        let corpus = temporary_folder().map_err(cannot_run)?;
        let found = temporary_folder().map_err(cannot_run)?;
        let failure = self.run_fuzzers(corpus.path(), found.path(), monitor).map_err(cannot_run)?;
        let artifacts = keep_artifacts(found.path(), &self.target.artifacts_folder()).map_err(cannot_run)?;
        match failure {
            Some(log) if artifacts.is_empty() => {
                Err(format!("the fuzzer failed without an artifact:\n{log}"))
            }
            _ => Ok(artifacts),
        }
    }

    /// Returns the end of the log of the fuzzer that failed, if one did.
    fn run_fuzzers(&self, corpus: &Path, found: &Path, monitor: &Monitor) -> io::Result<Option<String>> {
        thread::scope(|scope| {
            let mut fuzzers = Fuzzers::default();
            let mut logs = Vec::new();
            for job in 0..self.jobs {
                let listing = ReaperEntry::reserve();
                let mut child = self.command(job, corpus, found).spawn()?;
                listing.enter(Pid::from_child(&child));
                logs.extend(child.stderr.take().map(|log| scope.spawn(move || log::follow(log, monitor))));
                fuzzers.0.push((child, listing));
            }
            let failed = fuzzers.wait()?;
            Ok(failed.and_then(|job| logs.swap_remove(job).join().ok()))
        })
    }

    fn command(&self, job: usize, corpus: &Path, found: &Path) -> Command {
        let mut command = self.target.cargo("run");
        // libFuzzer adds only to the first folder, so the committed seeds stay as they are.
        command.arg(corpus).args(self.target.seeds().filter(|_| self.uses_seeds));
        command.arg("--").args(self.flags(job)).arg(format!("-artifact_prefix={}/", found.display()));
        command.env("DISSENT_SOLVER", self.solver.unwrap_or_default());
        command.stdout(Stdio::null()).stderr(Stdio::piped()).process_group(0);
        command
    }

    fn flags(&self, job: usize) -> impl Iterator<Item = String> {
        let seconds = |time: Duration| time.as_secs_f64().ceil() as u64;
        // A seed of 0 would mean "draw one".
        let seed = 1 + self.seed.wrapping_add(job as u64) % LARGEST_FLAG;
        let flags = [
            ("seed", Some(seed)),
            ("max_total_time", self.time.map(seconds)),
            ("runs", self.runs.map(|runs| runs.div_ceil(self.jobs as u64))),
            ("timeout", Some(seconds(self.limits.time) + 1)),
            ("rss_limit_mb", Some((self.limits.memory >> 20).max(LEAST_MEMORY_MIB))),
            ("max_len", Some(LONGEST_INPUT)),
            // A large grid takes as long as thousands of small ones, and should not get as many turns.
            ("entropic_scale_per_exec_time", Some(1)),
            ("print_final_stats", Some(1)),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some(format!("-{flag}={}", value?.min(LARGEST_FLAG))))
    }
}

/// The running fuzzers. Those that still run when this is dropped are killed.
#[derive(Default)]
struct Fuzzers(Vec<(Child, ReaperEntry)>);

impl Fuzzers {
    /// Waits until all have ended well, or Ctrl-C, or one has failed; then it says which.
    fn wait(mut self) -> io::Result<Option<usize>> {
        loop {
            let statuses =
                self.0.iter_mut().map(|(child, _)| child.try_wait()).collect::<io::Result<Vec<_>>>()?;
            let failed = statuses.iter().position(|status| status.is_some_and(|status| !status.success()));
            if failed.is_some() || interrupted() || statuses.iter().all(Option::is_some) {
                return Ok(failed);
            }
            thread::sleep(POLL);
        }
    }
}

impl Drop for Fuzzers {
    fn drop(&mut self) {
        for (child, _) in &mut self.0 {
            if matches!(child.try_wait(), Ok(None)) {
                _ = kill_process_group(Pid::from_child(child), Signal::KILL);
                _ = child.wait();
            }
        }
    }
}

/// Copies the artifacts from `found` to `folder`. An input that was only slow is no failure.
fn keep_artifacts(found: &Path, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut kept = Vec::new();
    for file in fs::read_dir(found)? {
        let name = file?.file_name();
        if !name.to_string_lossy().starts_with("slow-unit") {
            fs::create_dir_all(folder)?;
            fs::copy(found.join(&name), folder.join(&name))?;
            kept.push(folder.join(&name));
        }
    }
    kept.sort();
    Ok(kept)
}
