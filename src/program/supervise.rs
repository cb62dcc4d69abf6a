//! One run of a program: in its own process group and scratch folder, watched until it ends.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};

use super::{Limits, usage};
use crate::problem::{Fault, Kind, Stop};
use crate::work::interrupted;

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(20);
/// Enough to empty the largest pipe. Anything more comes from a process that has left the group.
const LAST_READS: u32 = 64;
/// The end of standard error that is kept, and the lines of it that are shown.
const STDERR_BYTES: usize = 16 << 10;
const STDERR_LINES: usize = 12;
/// What runtimes say when an allocation is refused.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "MemoryError", "memory allocation of", "allocator is out of memory"];
/// Set for every program, unless the user has set them.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("ONLINE_JUDGE", "1"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    // Contest programs rightly leave their memory for the system to free.
    ("ASAN_OPTIONS", "detect_leaks=0:print_legend=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// A program that ended by itself, within its limits.
pub struct Finished {
    pub status: ExitStatus,
    pub stdout: String,
    stderr: String,
    pub cpu: Duration,
}

impl Finished {
    /// The end of standard error, or the start of a sanitizer's report in it.
    pub fn message(&self) -> String {
        let lines: Vec<&str> = self.stderr.trim().lines().collect();
        let report =
            lines.iter().position(|line| line.contains("Sanitizer: ") || line.contains(": runtime error: "));
        let start = report.unwrap_or(lines.len().saturating_sub(STDERR_LINES));
        lines[start..lines.len().min(start + STDERR_LINES)].join("\n")
    }

    /// Whether Python or Java died of an exception.
    pub fn has_stack_trace(&self) -> bool {
        ["Traceback (most recent call last)", "Exception in thread \""]
            .iter()
            .any(|sign| self.stderr.contains(sign))
    }

    pub fn into_crash(self) -> Fault {
        let is_memory = OUT_OF_MEMORY.iter().any(|sign| self.stderr.contains(sign));
        let kind = match self.status.signal() {
            Some(libc::SIGXCPU) => Kind::Timeout,
            Some(libc::SIGXFSZ) => Kind::OutputLimit,
            _ if is_memory => Kind::Memory,
            _ => Kind::Crash,
        };
        let detail = format!("{}\n{}", self.status, self.message());
        Fault {
            actual: Some(self.stdout).filter(|text| !text.is_empty()),
            ..Fault::new(kind, detail.trim_end())
        }
    }
}

pub fn run(
    command: &[OsString],
    folder: &Path,
    input: &str,
    limits: Limits,
    output_limit: usize,
) -> Result<Finished, Stop> {
    let trouble = |error: io::Error| Stop::Trouble(format!("cannot run {}: {error}", command[0].display()));
    if interrupted() {
        return Err(Stop::Interrupted);
    }
    let mut process = Command::new(&command[0]);
    process.args(&command[1..]).current_dir(folder).process_group(0);
    process.envs(ENVIRONMENT.into_iter().filter(|(name, _)| std::env::var_os(name).is_none()));
    process.stdin(input_file(input).map_err(trouble)?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = process.spawn().map_err(trouble)?;
    let pid = Pid::from_child(&child);
    usage::set_backstops(pid, limits.time);

    let mut streams = Streams::new(&mut child);
    let watched = watch(pid, &mut streams, limits, output_limit);
    // The leader is not yet reaped, so its number cannot have passed to a stranger.
    _ = (kill_process_group(pid, Signal::KILL), kill_process(pid, Signal::KILL));
    let (status, used) = usage::reap(pid).map_err(trouble)?;
    watched.map_err(trouble)??;
    over_limits(used, limits)?;
    let [stdout, stderr] = streams.bytes.map(|bytes| {
        String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
    });
    Ok(Finished { status, stdout, stderr, cpu: used.cpu })
}

/// A file, as on a judge: it can be mapped or left unread, and nobody waits to write it.
fn input_file(input: &str) -> io::Result<File> {
    #[cfg(target_os = "linux")]
    let mut file = File::from(rustix::fs::memfd_create("input", rustix::fs::MemfdFlags::CLOEXEC)?);
    #[cfg(not(target_os = "linux"))]
    let mut file = tempfile::tempfile()?;
    file.write_all(input.as_bytes())?;
    file.rewind()?;
    Ok(file)
}

/// Collects output until the program ends, or until there is a reason to end it.
fn watch(
    pid: Pid,
    streams: &mut Streams,
    limits: Limits,
    output_limit: usize,
) -> io::Result<Result<(), Stop>> {
    let has_ended =
        || waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT);
    let (mut measured, mut cpu, mut idle) = (Instant::now(), Duration::ZERO, Duration::ZERO);
    let (mut is_over, mut last_reads) = (false, 0);
    loop {
        // Once the program has ended, what is left in the pipes is read without waiting for whoever else holds them.
        let got_any = streams.read(if is_over { Duration::ZERO } else { TICK })?;
        if streams.bytes[0].len() > output_limit {
            let detail = format!("it printed more than {} MiB", output_limit >> 20);
            let start = String::from_utf8_lossy(&streams.bytes[0][..200]).into_owned() + "…";
            return Ok(Err(Fault { actual: Some(start), ..Fault::new(Kind::OutputLimit, detail) }.into()));
        }
        last_reads += u32::from(is_over);
        if is_over && !got_any || last_reads > LAST_READS {
            return Ok(Ok(()));
        }
        let is_due = measured.elapsed() >= TICK;
        if !is_over && (is_due || !got_any) && has_ended()?.is_some() {
            is_over = true;
            _ = kill_process_group(pid, Signal::KILL);
        }
        if interrupted() {
            return Ok(Err(Stop::Interrupted));
        }
        if is_due {
            let used = usage::of_group(pid);
            // Only time in which the program had nothing to do counts, so a busy machine cannot time it out.
            if !used.is_runnable && used.cpu == cpu {
                idle += measured.elapsed().min(5 * TICK);
            }
            (measured, cpu) = (Instant::now(), used.cpu);
            if let Err(stop) = over_limits(used, limits) {
                return Ok(Err(stop));
            }
            if idle > limits.time + limits.time / 2 + 10 * TICK {
                return Ok(Err(Fault::new(
                    Kind::Timeout,
                    format!("it sat idle for {idle:.1?}, asleep or waiting"),
                )
                .into()));
            }
        }
    }
}

fn over_limits(used: usage::Usage, limits: Limits) -> Result<(), Stop> {
    if used.memory > limits.memory {
        return Err(Fault::new(Kind::Memory, format!("it used more than {} MiB", limits.memory >> 20)).into());
    }
    if used.cpu > limits.time {
        return Err(
            Fault::new(Kind::Timeout, format!("it used more than {:.2?} of CPU time", limits.time)).into()
        );
    }
    Ok(())
}

/// Standard output and standard error, each until it closes.
struct Streams {
    pipes: [Option<File>; 2],
    bytes: [Vec<u8>; 2],
    /// Calls since both closed.
    waits: u32,
}

impl Streams {
    fn new(child: &mut Child) -> Self {
        let pipes = [child.stdout.take().map(OwnedFd::from), child.stderr.take().map(OwnedFd::from)];
        Self { pipes: pipes.map(|pipe| pipe.map(File::from)), bytes: Default::default(), waits: 0 }
    }

    /// Reads what arrives within `patience`, and says whether anything did.
    fn read(&mut self, patience: Duration) -> io::Result<bool> {
        let mut open: Vec<PollFd> =
            self.pipes.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN)).collect();
        if open.is_empty() {
            // A process closes its files microseconds before it ends, unless it closed them itself.
            self.waits += 1;
            if self.waits < 200 {
                std::thread::yield_now()
            } else {
                std::thread::sleep(patience / 20)
            }
            return Ok(false);
        }
        let timeout = Timespec::try_from(patience).map_err(io::Error::other)?;
        rustix::io::retry_on_intr(|| poll(&mut open, Some(&timeout)))?;
        let ready: Vec<bool> = open.iter().map(|pipe| !pipe.revents().is_empty()).collect();
        let streams = self.pipes.iter_mut().zip(&mut self.bytes).filter(|(pipe, _)| pipe.is_some());
        let mut block = [0; 32 << 10];
        for ((pipe, bytes), _) in streams.zip(&ready).filter(|&(_, &is_ready)| is_ready) {
            match pipe.as_mut().map_or(Ok(0), |pipe| pipe.read(&mut block))? {
                0 => *pipe = None,
                count => bytes.extend_from_slice(&block[..count]),
            }
        }
        let stderr = &mut self.bytes[1];
        stderr.drain(..stderr.len().saturating_sub(STDERR_BYTES));
        Ok(ready.contains(&true))
    }
}
