//! One command of a build, such as a compiler's, run until it ends or the work is interrupted.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Command, Output};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use dissent_engine::work::interrupted;
use rustix::process::{Pid, Signal, kill_process_group};

use super::process::has_ended;
use super::scratch::{anonymous_file, temporary_folder};
use super::{BuildCost, ReaperEntry, usage};

const POLL: Duration = Duration::from_millis(1);

static RUNNING_STEPS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// Says when this thread's build is no longer wanted.
    static IS_UNWANTED: RefCell<Option<Arc<AtomicBool>>> = const { RefCell::new(None) };
}

/// Makes a `build` on this thread, which fails as soon as `is_unwanted` is set.
pub fn building_until<T>(is_unwanted: &Arc<AtomicBool>, build: impl FnOnce() -> T) -> T {
    IS_UNWANTED.set(Some(Arc::clone(is_unwanted)));
    let built = build();
    IS_UNWANTED.take();
    built
}

fn is_stopped() -> bool {
    interrupted() || IS_UNWANTED.with_borrow(|flag| flag.as_ref().is_some_and(|flag| flag.load(Relaxed)))
}

pub fn is_building() -> bool {
    RUNNING_STEPS.load(Relaxed) > 0
}

/// Like [`Command::output`], but an interruption stops the command.
pub fn output_of(command: &mut Command) -> io::Result<Output> {
    if is_stopped() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    RUNNING_STEPS.fetch_add(1, Relaxed);
    let ended = run_in_a_group(command);
    RUNNING_STEPS.fetch_sub(1, Relaxed);
    ended
}

/// A compiler starts programs of its own, which can be stopped only as a group.
fn run_in_a_group(command: &mut Command) -> io::Result<Output> {
    // A compiler that is killed does not remove its temporary files.
    let temporary = temporary_folder()?;
    let stdout = anonymous_file()?;
    let stderr = anonymous_file()?;
    let listing = ReaperEntry::reserve();
    command.env("TMPDIR", temporary.path()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut child = command.process_group(0).spawn()?;
    let group = Pid::from_child(&child);
    listing.enter(group);
    while !has_ended(group)? {
        if is_stopped() {
            _ = kill_process_group(group, Signal::KILL);
        }
        thread::sleep(POLL);
    }
    drop(listing);
    let (status, used) = usage::reap(&mut child, 0)?;
    BuildCost::note_command(used);
    if !status.success() && is_stopped() {
        return Err(io::ErrorKind::Interrupted.into());
    }
    Ok(Output { status, stdout: contents(stdout)?, stderr: contents(stderr)? })
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
