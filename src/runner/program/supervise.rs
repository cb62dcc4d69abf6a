//! One run of a program: in its own process group and scratch folder, watched until it ends.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process, kill_process_group, waitid};

use super::finished::Finished;
use super::scratch::anonymous_file;
use super::streams::Streams;
use super::usage::{self, Usage};
use super::{Listing, Order, OutputBounds};
use crate::runner::{Kind, Limits, Mishap, RunError};
use crate::text::to_bytes;
use crate::work::{Halt, interrupted};

/// How often a running program is measured.
const TICK: Duration = Duration::from_millis(20);
/// Enough to empty the largest pipe. Anything more comes from a process that has left the group.
const LAST_READS: u32 = 64;
/// The start of a flood that is shown.
const SHOWN_BYTES: usize = 200;
/// Set for every program, unless the user has set them. The last two keep runtimes from leaving files behind.
const ENVIRONMENT: [(&str, &str); 3] =
    [("ONLINE_JUDGE", "1"), ("PYTHONDONTWRITEBYTECODE", "1"), ("DOTNET_EnableDiagnostics", "0")];
/// The user's own options follow these, and so win. Contest programs rightly leave their memory for the
/// system to free.
const SANITIZER_OPTIONS: [(&str, &str); 2] =
    [("ASAN_OPTIONS", "detect_leaks=0:print_legend=0"), ("UBSAN_OPTIONS", "print_stacktrace=1")];

pub fn run(program: &[OsString], folder: &Path, order: &Order, memory: u64) -> Result<Finished, RunError> {
    let (limits, bounds) = (Limits { time: order.time, memory }, order.bounds);
    if interrupted() {
        return Err(Halt::Interrupted.into());
    }
    let trouble =
        |error: io::Error| RunError::trouble(format!("cannot run {}: {error}", program[0].display()));
    let listing = Listing::reserve();
    let mut child = start(program, folder, order).map_err(trouble)?;
    let pid = Pid::from_child(&child);
    listing.enter(pid);
    usage::set_backstops(pid, limits.time);

    let mut watch = Watch::new(&mut child, limits, bounds);
    let watched = watch.until_the_end();
    // The leader is not yet reaped, so its number cannot have passed to a stranger.
    _ = kill_process_group(pid, Signal::KILL);
    _ = kill_process(pid, Signal::KILL);
    drop(listing);
    let (status, used) = usage::reap(&mut child, limits.memory).map_err(trouble)?;
    match watched {
        Ok(()) => within_limits(used, limits).map_err(|mishap| watch.or_flood(mishap))?,
        Err(Cutoff::Io(error)) => return Err(trouble(error)),
        Err(Cutoff::Mishap(mishap)) => return Err(watch.or_flood(mishap).into()),
        Err(Cutoff::Interrupted) => return Err(Halt::Interrupted.into()),
    }
    let Streams { stdout, stderr, .. } = watch.streams;
    Ok(Finished { status, stdout: stdout.into_text(), stderr: stderr.into_text(), cpu: used.cpu })
}

fn start(program: &[OsString], folder: &Path, order: &Order) -> io::Result<Child> {
    let mut command = command(&[program, order.arguments].concat(), folder, order.hash_seed);
    command.stdin(input_file(order.input)?).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// With all that a program is given but its streams.
pub fn command(words: &[OsString], folder: &Path, hash_seed: Option<u32>) -> Command {
    let hash_seed = hash_seed.map(|seed| seed.to_string());
    let ours = ENVIRONMENT.into_iter().chain(hash_seed.as_deref().map(|seed| ("PYTHONHASHSEED", seed)));
    let unset = ours.filter(|(name, _)| env::var_os(name).is_none());
    let joined = SANITIZER_OPTIONS
        .map(|(name, ours)| (name, format!("{ours}:{}", env::var(name).unwrap_or_default())));
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).envs(unset).envs(joined).current_dir(folder).process_group(0);
    command
}

/// It leaves the program to be reaped.
pub fn has_ended(pid: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(pid), options)?.is_some())
}

/// A file, as on a judge: it can be mapped or left unread, and nobody waits to write it.
fn input_file(input: &str) -> io::Result<File> {
    let mut file = anonymous_file()?;
    file.write_all(&to_bytes(input))?;
    file.rewind()?;
    Ok(file)
}

/// Why a program is ended before it ends by itself.
enum Cutoff {
    Mishap(Mishap),
    Interrupted,
    Io(io::Error),
}

struct Watch {
    pid: Pid,
    streams: Streams,
    limits: Limits,
    bounds: OutputBounds,
    measured_at: Instant,
    /// At that time.
    cpu: Duration,
    idle: Duration,
}

impl Watch {
    fn new(child: &mut Child, limits: Limits, bounds: OutputBounds) -> Self {
        Self {
            pid: Pid::from_child(child),
            streams: Streams::of(child),
            limits,
            bounds,
            measured_at: Instant::now(),
            cpu: Duration::ZERO,
            idle: Duration::ZERO,
        }
    }

    /// Collects output until the program ends, or until there is a reason to end it.
    fn until_the_end(&mut self) -> Result<(), Cutoff> {
        loop {
            let got_any = self.read(TICK)?;
            let is_due = self.measured_at.elapsed() >= TICK;
            if interrupted() {
                return Err(Cutoff::Interrupted);
            }
            let has_ended = (is_due || !got_any) && has_ended(self.pid).map_err(Cutoff::Io)?;
            if has_ended {
                _ = kill_process_group(self.pid, Signal::KILL);
            }
            if is_due {
                self.measure().map_err(Cutoff::Mishap)?;
            }
            if has_ended {
                return self.read_the_rest();
            }
        }
    }

    /// Empties the pipes, without waiting for whoever else holds them.
    fn read_the_rest(&mut self) -> Result<(), Cutoff> {
        for _ in 0..=LAST_READS {
            if !self.read(Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }

    fn read(&mut self, patience: Duration) -> Result<bool, Cutoff> {
        let got_any = self.streams.read(patience).map_err(Cutoff::Io)?;
        self.flood(false).map_or(Ok(got_any), |flood| Err(Cutoff::Mishap(flood)))
    }

    fn or_flood(&self, mishap: Mishap) -> Mishap {
        self.flood(mishap.kind == Kind::Timeout).unwrap_or(mishap)
    }

    fn flood(&self, has_timed_out: bool) -> Option<Mishap> {
        let printed = &self.streams.stdout.bytes;
        let flood = self.bounds.flood(printed.len(), has_timed_out)?;
        Some(Mishap {
            printed: Some(format!("{}…", String::from_utf8_lossy(&printed[..SHOWN_BYTES]))),
            ..flood
        })
    }

    fn measure(&mut self) -> Result<(), Mishap> {
        let used = usage::of_group(self.pid);
        // Only time in which the program had nothing to do counts, so a busy machine cannot time it out.
        if !used.is_runnable && used.cpu == self.cpu {
            self.idle += self.measured_at.elapsed().min(5 * TICK);
        }
        self.measured_at = Instant::now();
        self.cpu = used.cpu;
        within_limits(used, self.limits)?;
        let most_idle = self.limits.time * 3 / 2 + 10 * TICK;
        if self.idle > most_idle {
            return Err(Mishap::new(
                Kind::Timeout,
                format!("it sat idle for {:.1?}, asleep or waiting", self.idle),
            ));
        }
        Ok(())
    }
}

fn within_limits(used: Usage, limits: Limits) -> Result<(), Mishap> {
    if used.memory > limits.memory {
        return Err(Mishap::new(Kind::Memory, format!("it used more than {} MiB", limits.memory >> 20)));
    }
    if used.cpu > limits.time {
        return Err(Mishap::new(Kind::Timeout, format!("it used more than {:.2?} of CPU time", limits.time)));
    }
    Ok(())
}
