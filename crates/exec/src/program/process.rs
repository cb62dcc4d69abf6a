//! A program that has been started in its own process group, and what it has used so far.

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use dissent_engine::runner::{FailureKind, Limits, RunFailure};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};

use super::usage::{self, Usage};
use super::{Invocation, ReaperEntry, environment};

/// How often a running program is measured.
pub const TICK: Duration = Duration::from_millis(20);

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
        let mut command = environment::command(program, folder, invocation);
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
