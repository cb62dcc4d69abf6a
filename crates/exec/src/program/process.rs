//! A program that has been started in its own process group, and what it has used so far.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io};

use dissent_engine::runner::{FailureKind, Limits, RunFailure};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};

use super::usage::{self, Usage};
use super::{Invocation, ReaperEntry};

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(20);
/// These variables are set for every program, unless the user has set them. The last two keep runtimes from leaving
/// files behind.
const ENVIRONMENT: [(&str, &str); 3] =
    [("ONLINE_JUDGE", "1"), ("PYTHONDONTWRITEBYTECODE", "1"), ("DOTNET_EnableDiagnostics", "0")];
/// Containers often set this variable. No judge does, and it would hide a missing flush.
const FLUSHES_UNASKED: &str = "PYTHONUNBUFFERED";
/// The user's own options follow these, and so win. Contest programs rightly leave their memory for the
/// system to free.
const SANITIZER_OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:print_legend=0"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

pub struct Process {
    pub child: Child,
    pub pid: Pid,
    pub limits: Limits,
    listing: ReaperEntry,
    /// The CPU time when the process was last measured.
    cpu: Duration,
}

impl Process {
    /// Starts a process whose standard output and standard error are pipes.
    pub fn start(
        program: &[OsString],
        folder: &Path,
        invocation: &Invocation,
        memory: u64,
        stdin: Stdio,
    ) -> io::Result<Self> {
        let listing = ReaperEntry::reserve();
        let mut command = command(&[program, invocation.arguments].concat(), folder, invocation.hash_seed);
        let child = command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pid = Pid::from_child(&child);
        listing.enter(pid);
        usage::set_backstops(pid, invocation.time);
        Ok(Self {
            child,
            pid,
            limits: Limits { time: invocation.time, memory },
            listing,
            cpu: Duration::ZERO,
        })
    }

    /// Measures the process, and returns whether it has been idle since the last time.
    pub fn measure(&mut self) -> Result<bool, RunFailure> {
        let used = usage::of_group(self.pid);
        let is_idle = !used.is_runnable && used.cpu == self.cpu;
        self.cpu = used.cpu;
        within_limits(used, self.limits).map(|()| is_idle)
    }

    /// Kills whatever is left of the process group. The result is its status and its CPU time, if it kept within its
    /// limits.
    pub fn end(mut self) -> io::Result<Result<(ExitStatus, Duration), RunFailure>> {
        // The leader is not yet reaped, so its number cannot have passed to a stranger.
        _ = kill_process_group(self.pid, Signal::KILL);
        _ = kill_process(self.pid, Signal::KILL);
        drop(self.listing);
        let (status, used) = usage::reap(&mut self.child, self.limits.memory)?;
        Ok(within_limits(used, self.limits).map(|()| (status, used.cpu)))
    }
}

/// Only time in which a program has nothing to do counts, so a busy machine cannot time it out.
pub struct IdleClock {
    ticked_at: Instant,
    idle: Duration,
    most: Duration,
}

impl IdleClock {
    pub fn new(time_limit: Duration) -> Self {
        Self { ticked_at: Instant::now(), idle: Duration::ZERO, most: time_limit * 3 / 2 + 10 * TICK }
    }

    pub fn is_due(&self) -> bool {
        self.ticked_at.elapsed() >= TICK
    }

    pub fn tick(&mut self, was_idle: bool) -> Result<(), RunFailure> {
        if was_idle {
            self.idle += self.ticked_at.elapsed().min(5 * TICK);
        }
        self.ticked_at = Instant::now();
        if self.idle > self.most {
            let detail = format!("it sat idle for {:.1?}, asleep or waiting", self.idle);
            return Err(RunFailure::new(FailureKind::Timeout, detail));
        }
        Ok(())
    }
}

/// The command with everything that a program is given except its streams.
pub fn command(words: &[OsString], folder: &Path, hash_seed: Option<u32>) -> Command {
    let hash_seed = hash_seed.map(|seed| seed.to_string());
    let ours = ENVIRONMENT.into_iter().chain(hash_seed.as_deref().map(|seed| ("PYTHONHASHSEED", seed)));
    let unset = ours.filter(|(name, _)| env::var_os(name).is_none());
    let joined = SANITIZER_OPTIONS
        .map(|(name, ours)| (name, format!("{ours}:{}", env::var(name).unwrap_or_default())));
    let mut command = Command::new(&words[0]);
    command
        .args(&words[1..])
        .envs(unset)
        .envs(joined)
        .env_remove(FLUSHES_UNASKED)
        .current_dir(folder)
        .process_group(0);
    command
}

/// Whether the process has ended. It is left to be reaped.
pub fn has_ended(pid: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(pid), options)?.is_some())
}

fn within_limits(used: Usage, limits: Limits) -> Result<(), RunFailure> {
    if used.memory > limits.memory {
        return Err(RunFailure::new(
            FailureKind::Memory,
            format!("it used more than {} MiB", limits.memory >> 20),
        ));
    }
    if used.cpu > limits.time {
        return Err(RunFailure::new(
            FailureKind::Timeout,
            format!("it used more than {:.2?} of CPU time", limits.time),
        ));
    }
    Ok(())
}
