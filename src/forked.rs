//! Runs a function in a copy of this process, only to see whether it survives. Its answers stay there.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::api::advice::with_advice;
use dissent_engine::runner::{
    Answers, FailureKind, Identity, MOST_GROWTH, Mode, Output, RunError, RunFailure, RunRequest, Runner,
    Runs, isolated_only, resident_memory, restore_signal_handlers, timeout_failure, too_much_memory,
};
use dissent_engine::space::{Input, Space};
use dissent_engine::work::catching_panic;

/// The status of a copy whose function has returned or panicked. Any other means that it ended the process.
const SURVIVED: i32 = 93;
/// Nearly all small cases take far less than the first of these limits.
const SHORTER_LIMITS: [Duration; 2] = [Duration::from_millis(20), Duration::from_millis(300)];
const LONGEST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_MESSAGE: u64 = 2_000;

pub struct Forked<'a, S: Space> {
    pub function: &'a (dyn Fn(&Input<S>) + Sync),
    pub time_limit: Duration,
}

impl<S: Space> Runner<S> for Forked<'_, S> {
    fn run(&self, requests: &[RunRequest<S>], mode: Mode) -> Runs<S::Answer> {
        isolated_only(requests, mode, |input, run_options| {
            input.argument()?;
            let time = run_options.timeout.allowance(self.time_limit, Duration::ZERO);
            let cannot_fork =
                |error| RunError::fatal(format!("cannot run the function in a process of its own: {error}"));
            match run_failure_of(|| (self.function)(input), time).map_err(cannot_fork)? {
                Some(run_failure) => Err(run_failure.into()),
                None => Ok(Output::of(Answers::Text(String::new()))),
            }
        })
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(self.time_limit)
    }

    fn shorter_limits(&self) -> &[Duration] {
        &SHORTER_LIMITS[..SHORTER_LIMITS.partition_point(|&shorter| shorter < self.time_limit)]
    }

    fn reads_files(&self) -> bool {
        false
    }

    fn identity(&self) -> Result<Identity, String> {
        Identity::of_this_program()
    }
}

fn run_failure_of(call: impl FnOnce(), time: Duration) -> io::Result<Option<RunFailure>> {
    let mut stderr = tempfile::tempfile()?;
    let most_memory = resident_memory("self") + MOST_GROWTH;
    let mut child = Child::start(call, &stderr)?;
    let start = Instant::now();
    loop {
        match child.status()? {
            Some(status) if status.code() == Some(SURVIVED) => return Ok(None),
            Some(status) => return crash(status, &mut stderr).map(Some),
            None if start.elapsed().saturating_sub(child.time_in_queue()) > time => {
                return Ok(Some(with_advice(timeout_failure(time))));
            }
            None if resident_memory(&child.id.to_string()) > most_memory => {
                return Ok(Some(too_much_memory(FailureKind::Timeout)));
            }
            None => thread::sleep((start.elapsed() / 4).min(LONGEST_PAUSE)),
        }
    }
}

fn crash(status: ExitStatus, stderr: &mut File) -> io::Result<RunFailure> {
    let length = stderr.metadata()?.len();
    let mut message = Vec::new();
    stderr.seek(io::SeekFrom::Start(length.saturating_sub(LONGEST_MESSAGE)))?;
    stderr.read_to_end(&mut message)?;
    let detail = format!("{status}\n{}", String::from_utf8_lossy(&message).trim());
    Ok(RunFailure { cause: status.to_string(), ..RunFailure::new(FailureKind::Crash, detail.trim_end()) })
}

/// A forked process, which is killed when this is dropped.
struct Child {
    id: libc::pid_t,
    has_ended: bool,
}

#[expect(unsafe_code, reason = "a closure that borrows can reach another process only by `fork`")]
impl Child {
    fn start(call: impl FnOnce(), stderr: &File) -> io::Result<Self> {
        // SAFETY: The copy has only this thread, and never returns from here. If `call` needs a lock that another
        // thread held, it waits until it is killed. The other calls get valid pointers and open files.
        unsafe {
            match libc::fork() {
                -1 => Err(io::Error::last_os_error()),
                0 => {
                    #[cfg(target_os = "linux")]
                    libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                    libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
                    libc::dup2(stderr.as_raw_fd(), libc::STDOUT_FILENO);
                    libc::dup2(stderr.as_raw_fd(), libc::STDERR_FILENO);
                    restore_signal_handlers(!cfg!(fuzzing));
                    _ = catching_panic(call);
                    libc::_exit(SURVIVED)
                }
                id => Ok(Self { id, has_ended: false }),
            }
        }
    }

    fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        let mut status = 0;
        // SAFETY: The pointer is valid.
        let ended = unsafe { libc::waitpid(self.id, &raw mut status, libc::WNOHANG) };
        self.has_ended = ended != 0;
        if ended < 0 {
            Err(io::Error::last_os_error())
        } else {
            Ok(self.has_ended.then(|| ExitStatus::from_raw(status)))
        }
    }

    /// How long the child has waited for a core, which on a busy machine is no sign of a hang.
    fn time_in_queue(&self) -> Duration {
        let times = fs::read_to_string(format!("/proc/{}/schedstat", self.id)).unwrap_or_default();
        Duration::from_nanos(times.split(' ').nth(1).and_then(|time| time.parse().ok()).unwrap_or(0))
    }
}

#[expect(unsafe_code, reason = "the standard library kills only the processes that it has started")]
impl Drop for Child {
    fn drop(&mut self) {
        if !self.has_ended {
            // SAFETY: Until it has been waited for, the id is that of our own child.
            unsafe {
                libc::kill(self.id, libc::SIGKILL);
                libc::waitpid(self.id, std::ptr::null_mut(), 0);
            }
        }
    }
}
