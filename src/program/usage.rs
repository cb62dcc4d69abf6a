//! What the operating system says a program has used, and the limits that it enforces itself.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::Duration;
use std::{fs, io};

use rustix::process::{Pid, Resource, Rlimit, getrlimit, setrlimit};

#[derive(Debug, Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
    /// Whether it has work to do, even if the machine has no time for it.
    pub is_runnable: bool,
}

/// Sets the limits that children inherit. Doing it here, not between fork and exec, lets them be
/// started by the much cheaper `posix_spawn`.
pub fn bequeath_limits(stack: u64) {
    let Rlimit { current, maximum } = getrlimit(Resource::Stack);
    let wanted = stack.min(maximum.unwrap_or(u64::MAX));
    // A limit that the system refuses only leaves the usual one in place.
    _ = setrlimit(Resource::Stack, Rlimit { current: current.map(|current| current.max(wanted)), maximum });
    _ = setrlimit(Resource::Core, Rlimit { current: Some(0), ..getrlimit(Resource::Core) });
}

/// Makes sure that a program ends, and leaves the disk alone, even if the harness is killed outright.
#[cfg(target_os = "linux")]
pub fn set_backstops(pid: Pid, time: Duration) {
    for (resource, limit) in [(Resource::Cpu, time.as_secs() + 2), (Resource::Fsize, 1 << 30)] {
        _ = rustix::process::prlimit(
            Some(pid),
            resource,
            Rlimit { current: Some(limit), maximum: Some(limit + 1) },
        );
    }
}

#[cfg(not(target_os = "linux"))]
pub fn set_backstops(_: Pid, _: Duration) {}

/// The sum over the living processes of a group, and the children that they have waited for.
pub fn of_group(group: Pid) -> Usage {
    let mut usage = Usage::default();
    for process in numbered(Path::new("/proc")) {
        let fields = stat(&process);
        let field = |number: usize| {
            fields.get(number - FIRST_FIELD).and_then(|field| field.parse().ok()).unwrap_or(0u64)
        };
        if field(5) == group.as_raw_nonzero().get() as u64 {
            let ticks: u64 = (14..=17).map(field).sum();
            usage.cpu += Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second());
            usage.memory += field(24) * rustix::param::page_size() as u64;
            usage.is_runnable |=
                numbered(&process.join("task")).any(|thread| matches!(&*stat(&thread)[0], "R" | "D"));
        }
    }
    usage
}

/// The folders of processes or threads in a folder of `/proc`.
fn numbered(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| entry.file_name().as_encoded_bytes()[0].is_ascii_digit()).map(|entry| entry.path())
}

/// proc_pid_stat(5) numbers its fields from 1. The second is a name that may hold anything.
const FIRST_FIELD: usize = 3;

/// The fields from [`FIRST_FIELD`] on, or one empty field if the process is gone.
fn stat(folder: &Path) -> Vec<String> {
    let line = fs::read(folder.join("stat")).unwrap_or_default();
    String::from_utf8_lossy(&line)
        .rsplit(") ")
        .next()
        .unwrap_or_default()
        .split(' ')
        .map(String::from)
        .collect()
}

/// Waits for a child, and tells its exact CPU time and its peak memory.
#[expect(unsafe_code, reason = "neither std nor rustix offers a child's resource usage")]
pub fn reap(pid: Pid) -> io::Result<(ExitStatus, Usage)> {
    let mut status = 0;
    // SAFETY: `rusage` is plain integers, for which all zeros is a value.
    let (mut child, mut own): (libc::rusage, libc::rusage) = unsafe { std::mem::zeroed() };
    // SAFETY: both calls only write through the pointers, which are to live locals of the right type.
    while unsafe {
        libc::wait4(pid.as_raw_nonzero().get(), &mut status, 0, &mut child) < 0
            || libc::getrusage(libc::RUSAGE_SELF, &mut own) < 0
    } {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let time = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    // A child's peak starts at its parent's, so it says something only if it is clearly higher.
    let peak = if child.ru_maxrss > own.ru_maxrss + own.ru_maxrss / 8 { child.ru_maxrss as u64 } else { 0 };
    let memory = if cfg!(target_vendor = "apple") { peak } else { peak << 10 };
    Ok((
        ExitStatus::from_raw(status),
        Usage { cpu: time(child.ru_utime) + time(child.ru_stime), memory, is_runnable: false },
    ))
}
