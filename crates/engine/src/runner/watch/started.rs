//! Stops the threads and kills the processes that an abandoned call has started. They would take the cores from the search, and
//! scoped threads would outlive what they borrow.
//!
//! Linux does not say which thread has started another, but a new thread inherits the set of blocked signals. So while a
//! thread makes some calls, it blocks those of a few unused signals that spell its number.
#![expect(unsafe_code, reason = "the standard library can neither block a signal nor stop a thread")]

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU32, Ordering::Relaxed};
use std::time::Duration;
use std::{fs, mem, process, ptr, thread};

use super::TaskStatus;
use super::descendants::{children_of, kill_with_descendants, threads_of};
use super::signals::{INTERRUPT, set_of};
use super::watchdog::{INTERRUPT_INTERVAL, TRIES_OUTSIDE_LIBC};
use crate::work::locked;

/// Programs take real-time signals from the lowest up, and Valgrind has the highest.
const MARKING_SIGNALS: Range<libc::c_int> = 52..64;
/// A thread that is asleep for this many tries in a row is waiting in a system call, where it can be stopped too.
const TRIES_ASLEEP: u32 = 10;

/// The id of the thread that is being stopped, or 0.
static TO_STOP: AtomicI32 = AtomicI32::new(0);
static IS_ASLEEP: AtomicBool = AtomicBool::new(false);

/// While this lives, the threads that this one starts can be told from all others.
pub struct Mark {
    blocked_before: libc::sigset_t,
}

impl Mark {
    pub fn this_thread() -> Self {
        static THREADS: AtomicU32 = AtomicU32::new(0);
        thread_local!(static SIGNALS: libc::sigset_t = signals_for(THREADS.fetch_add(1, Relaxed)));
        // SAFETY: Both pointers are valid, and so is a set of all zeros.
        unsafe {
            let mut blocked_before = mem::zeroed();
            SIGNALS.with(|signals| libc::pthread_sigmask(libc::SIG_BLOCK, signals, &raw mut blocked_before));
            Self { blocked_before }
        }
    }

    /// `since` counts from the machine's start, and is up to 20 ms before the call's. Whatever is older has outlived an
    /// earlier call, so it may be a pool or a server that other tests use too.
    pub fn stop_what_it_has_started(self, since: Duration) {
        let own_id = own_id();
        let own_mark = mark_of(own_id);
        let is_new = |task: &str| TaskStatus::of(task).is_some_and(|status| status.has_started_after(since));
        let is_its_own = |&id: &i32| is_new(&folder_of(id)) && own_mark.is_some() && mark_of(id) == own_mark;
        let mut stopped = HashSet::from([own_id]);
        // A thread may start another before it is stopped itself.
        while let Some(id) = threads_of("self").filter(|id| !stopped.contains(id)).find(is_its_own) {
            stop(id);
            stopped.insert(id);
        }
        let processes = stopped.iter().flat_map(|&id| children_of(&folder_of(id)));
        processes.filter(|id| is_new(&id.to_string())).for_each(kill_with_descendants);
    }
}

impl Drop for Mark {
    fn drop(&mut self) {
        // SAFETY: The set is valid.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &raw const self.blocked_before, ptr::null_mut()) };
    }
}

/// Whether this thread is to be stopped where it is. If so, the caller has to keep it from going on.
pub fn claim_stop_request(is_in_own_code: bool) -> bool {
    (is_in_own_code || IS_ASLEEP.load(Relaxed))
        && TO_STOP.compare_exchange(own_id(), 0, Relaxed, Relaxed).is_ok()
}

/// At least one signal is in the set, since a thread without a mark has none.
fn signals_for(thread_number: u32) -> libc::sigset_t {
    let bits = 1 + thread_number % ((1 << MARKING_SIGNALS.len()) - 1);
    let has_its_bit = |signal: &libc::c_int| bits >> (signal - MARKING_SIGNALS.start) & 1 == 1;
    set_of(&Vec::from_iter(MARKING_SIGNALS.filter(has_its_bit)))
}

/// The marking signals that a thread blocks, if any. Bit 0 of `SigBlk` stands for signal 1.
fn mark_of(thread: i32) -> Option<u64> {
    let status = fs::read(format!("/proc/{}/status", folder_of(thread))).ok()?;
    let status = String::from_utf8_lossy(&status);
    let blocked = status.lines().find_map(|line| line.strip_prefix("SigBlk:"))?;
    let blocked = u64::from_str_radix(blocked.trim(), 16).ok()?;
    Some(blocked >> (MARKING_SIGNALS.start - 1) & ((1 << MARKING_SIGNALS.len()) - 1))
        .filter(|&mark| mark != 0)
}

fn stop(thread: i32) {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = locked(&ONE_AT_A_TIME);
    TO_STOP.store(thread, Relaxed);
    let mut tries_asleep = 0;
    for _ in 0..TRIES_OUTSIDE_LIBC {
        let is_asleep = TaskStatus::of(&folder_of(thread)).is_some_and(|status| status.is_asleep);
        tries_asleep = if is_asleep { tries_asleep + 1 } else { 0 };
        IS_ASLEEP.store(tries_asleep >= TRIES_ASLEEP, Relaxed);
        // SAFETY: The signal goes to a thread of this process or to none, and our handler takes it.
        let is_gone = unsafe { libc::syscall(libc::SYS_tgkill, process::id(), thread, INTERRUPT) } != 0;
        thread::sleep(INTERRUPT_INTERVAL);
        if is_gone || TO_STOP.load(Relaxed) == 0 {
            break;
        }
    }
    TO_STOP.store(0, Relaxed);
}

fn folder_of(thread: i32) -> String {
    format!("self/task/{thread}")
}

fn own_id() -> i32 {
    // SAFETY: The call has no precondition, and may be made in a handler.
    unsafe { libc::syscall(libc::SYS_gettid) as i32 }
}

/// The time since the machine's start, by the clock that `/proc` dates tasks with.
pub fn uptime() -> Duration {
    // SAFETY: The pointer is valid, and all zeros is a valid time.
    unsafe {
        let mut time: libc::timespec = mem::zeroed();
        libc::clock_gettime(libc::CLOCK_BOOTTIME, &raw mut time);
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    }
}
