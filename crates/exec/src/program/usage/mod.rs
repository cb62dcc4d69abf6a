//! What the operating system says a program has used, and the limits that it enforces itself.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "other_unix.rs")]
mod system;

use std::io::{self, ErrorKind};
use std::process::{Child, ExitStatus};
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use wait4::{ResUse, Wait4};

use super::online_judge::online_judge;

pub use system::{of_group, peak_memory, reads_a_pipe, set_backstops, sleeps};

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether the program has work to do, even if the machine has no time for it.
    pub is_runnable: bool,
}

/// Sets the limits that children inherit. Doing it here, not between fork and exec, lets them be
/// started by the much cheaper `posix_spawn`.
pub fn set_inherited_limits(stack: u64) {
    let Rlimit { current, maximum } = getrlimit(Resource::Stack);
    // Each new thread maps a stack of this size too, and the system refuses one larger than its memory.
    let wanted = stack.min(system::physical_memory() / 2).min(maximum.unwrap_or(u64::MAX));
    let current = match online_judge().and_then(|judge| judge.native_stack) {
        Some(of_the_judge) => Some(of_the_judge.min(maximum.unwrap_or(u64::MAX))),
        None => current.map(|current| current.max(wanted)),
    };
    // A limit that the system refuses only leaves the usual one in place.
    _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
    _ = setrlimit(Resource::Core, Rlimit { current: Some(0), ..getrlimit(Resource::Core) });
}

/// Waits for a child, and tells its exact CPU time, and its peak memory if that was above `memory_limit`.
pub fn reap(child: &mut Child, memory_limit: u64) -> io::Result<(ExitStatus, Usage)> {
    let ResUse { status, rusage } = loop {
        match child.wait4() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => break result?,
        }
    };
    let is_above = rusage.maxrss > memory_limit && !system::may_be_inherited(rusage.maxrss);
    let memory = if is_above { rusage.maxrss } else { 0 };
    Ok((status, Usage { cpu: rusage.utime + rusage.stime, memory, is_runnable: false }))
}
