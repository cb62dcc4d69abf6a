//! One run of a program on a file, watched until it ends.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::time::Duration;

use dissent_engine::runner::{Kind, Mishap, RunError};
use dissent_engine::text::to_bytes;
use dissent_engine::work::{Halt, interrupted};
use rustix::process::{Signal, kill_process_group};

use super::finished::Finished;
use super::process::{IdleClock, Process, TICK, has_ended};
use super::scratch::anonymous_file;
use super::streams::{LAST_READS, Streams};
use super::{Order, OutputBounds};

/// This much of the start of an output that is too long is shown.
const SHOWN_BYTES: usize = 200;

pub fn run(program: &[OsString], folder: &Path, order: &Order, memory: u64) -> Result<Finished, RunError> {
    if interrupted() {
        return Err(Halt::Interrupted.into());
    }
    let trouble =
        |error: io::Error| RunError::trouble(format!("cannot run {}: {error}", program[0].display()));
    let stdin = input_file(order.input).map_err(trouble)?;
    let mut process = Process::start(program, folder, order, memory, stdin.into()).map_err(trouble)?;
    let mut watch = Watch { streams: Streams::of(&mut process.child), bounds: order.bounds };
    let watched = watch.until_the_end(&mut process);
    let ended = process.end().map_err(trouble)?;
    let (status, cpu) = match watched {
        Ok(()) => ended.map_err(|mishap| watch.or_flood(mishap))?,
        Err(Cutoff::Io(error)) => return Err(trouble(error)),
        Err(Cutoff::Mishap(mishap)) => return Err(watch.or_flood(mishap).into()),
        Err(Cutoff::Interrupted) => return Err(Halt::Interrupted.into()),
    };
    let Streams { stdout, stderr, .. } = &mut watch.streams;
    Ok(Finished { status, stdout: stdout.take_text(), stderr: stderr.take_text(), cpu })
}

/// The input as a file, as on a judge. It can be mapped or left unread, and nobody waits to write it.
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
    streams: Streams,
    bounds: OutputBounds,
}

impl Watch {
    /// Collects output until the program ends, or until there is a reason to end it.
    fn until_the_end(&mut self, process: &mut Process) -> Result<(), Cutoff> {
        let mut clock = IdleClock::new(process.limits.time);
        loop {
            let got_any = self.read(TICK)?;
            let is_due = clock.is_due();
            if interrupted() {
                return Err(Cutoff::Interrupted);
            }
            let has_ended = (is_due || !got_any) && has_ended(process.pid).map_err(Cutoff::Io)?;
            if has_ended {
                _ = kill_process_group(process.pid, Signal::KILL);
            }
            if is_due {
                process.measure().and_then(|was_idle| clock.tick(was_idle)).map_err(Cutoff::Mishap)?;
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
}
