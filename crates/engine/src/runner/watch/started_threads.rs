//! Stops the threads that an abandoned call has left running. They would take the cores from the search, and scoped ones
//! would outlive what they borrow.
//!
//! Linux does not say which thread has started another, but a new thread inherits its name. So a thread goes by a name
//! of its own for as long as it makes some calls.
#![expect(unsafe_code, reason = "the standard library can neither rename a thread nor stop one")]

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicI32, AtomicU32, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, process, thread};

use super::TaskStatus;
use super::signals::INTERRUPT;
use crate::work::locked;

/// A thread is interrupted this often, until a signal finds it outside the C library.
const INTERRUPT_INTERVAL: Duration = Duration::from_micros(100);
const TRIES: u32 = 2_000;

/// A name with the zero that ends it.
type Name = [u8; 16];
const FIRST_NAME: Name = *b"dissent 0000000\0";
const DIGITS: Range<usize> = 8..15;

/// The id of the thread that is being stopped, or 0.
static TO_STOP: AtomicI32 = AtomicI32::new(0);

/// While this lives, the threads that this one starts can be told from all others.
pub struct StartedThreads {
    name: Name,
    name_before: Name,
}

impl StartedThreads {
    pub fn from_now_on() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let number = NEXT.fetch_add(1, Relaxed);
        let mut name = FIRST_NAME;
        for (place, digit) in name[DIGITS].iter_mut().rev().enumerate() {
            *digit = b"0123456789abcdef"[(number >> (4 * place)) as usize % 16];
        }
        let mut name_before = Name::default();
        // SAFETY: A name has at most 16 bytes.
        unsafe { libc::prctl(libc::PR_GET_NAME, name_before.as_mut_ptr()) };
        rename_this_thread(&name);
        Self { name, name_before }
    }

    /// A thread that is waiting is left alone, since it may be of a pool that other tests use too.
    pub fn stop_those_that_run(self) {
        let name = String::from_utf8_lossy(&self.name[..DIGITS.end]).into_owned();
        drop(self);
        threads_named(&name).filter(|thread| thread.is_running).for_each(|thread| stop(thread.id));
    }
}

impl Drop for StartedThreads {
    fn drop(&mut self) {
        rename_this_thread(&self.name_before);
    }
}

/// The CPU time of the threads that one has started under its present name, if any of them is running. `task` is its
/// folder in `/proc`.
pub fn cpu_time_if_running(task: &str) -> Option<Duration> {
    let starter = TaskStatus::of(task)
        .filter(|starter| starter.name.as_bytes().starts_with(&FIRST_NAME[..DIGITS.start]))?;
    let started: Vec<_> = threads_named(&starter.name).filter(|thread| thread.id != starter.id).collect();
    started.iter().any(|thread| thread.is_running).then(|| started.iter().map(|thread| thread.cpu).sum())
}

fn threads_named(name: &str) -> impl Iterator<Item = TaskStatus> {
    let folders = fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let threads =
        folders.filter_map(|folder| TaskStatus::of(&format!("self/task/{}", folder.file_name().display())));
    threads.filter(move |thread| thread.name == name)
}

/// Whether this thread is the one that is being stopped. If so, the caller has to keep it from going on.
pub fn claim_stop_request() -> bool {
    // SAFETY: The call has no precondition, and may be made in a handler.
    let own_id = unsafe { libc::syscall(libc::SYS_gettid) } as i32;
    TO_STOP.compare_exchange(own_id, 0, Relaxed, Relaxed).is_ok()
}

fn stop(id: i32) {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = locked(&ONE_AT_A_TIME);
    TO_STOP.store(id, Relaxed);
    for _ in 0..TRIES {
        // SAFETY: The signal goes to a thread of this process or to none, and our handler takes it.
        let is_gone = unsafe { libc::syscall(libc::SYS_tgkill, process::id(), id, INTERRUPT) } != 0;
        thread::sleep(INTERRUPT_INTERVAL);
        if is_gone || TO_STOP.load(Relaxed) == 0 {
            break;
        }
    }
    TO_STOP.store(0, Relaxed);
}

fn rename_this_thread(name: &Name) {
    // SAFETY: The name ends in a zero.
    unsafe { libc::prctl(libc::PR_SET_NAME, name.as_ptr()) };
}
