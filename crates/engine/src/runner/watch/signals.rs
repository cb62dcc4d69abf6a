//! Holds a thread that has crashed, or has called `exit`, where it is until the watchdog notices it.
#![expect(unsafe_code, reason = "the standard library has no way to handle a signal")]

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{mem, ptr, thread};

use libc::c_int;

use super::{EXITED, ThreadState, UNWATCHED_THREAD_SIGNAL};

const FATAL: [c_int; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT, libc::SIGILL, libc::SIGFPE];
const HANDLER_STACK: usize = 64 << 10;
/// A crash on a thread that no call has claimed by then takes its usual course.
const CLAIM_TIME: Duration = Duration::from_secs(3);

static WATCHED_THREADS: AtomicUsize = AtomicUsize::new(0);
static USUAL_ACTIONS: OnceLock<[libc::sigaction; FATAL.len()]> = OnceLock::new();

thread_local! {
    /// This thread's state. The pointer has no destructor, so a handler can read it at any time.
    static OWN_STATE: Cell<*const ThreadState> = const { Cell::new(ptr::null()) };
}

/// While this lives, a crash of the thread is recorded in its state.
pub struct Reporting<'p> {
    outer: *const ThreadState,
    _state: &'p ThreadState,
}

impl<'p> Reporting<'p> {
    pub(super) fn to(state: &'p ThreadState) -> Self {
        WATCHED_THREADS.fetch_add(1, Relaxed);
        Self { outer: OWN_STATE.replace(state), _state: state }
    }
}

impl Drop for Reporting<'_> {
    fn drop(&mut self) {
        OWN_STATE.set(self.outer);
        WATCHED_THREADS.fetch_sub(1, Relaxed);
    }
}

pub fn install_fatal_signal_handlers() {
    // SAFETY: All zeros is a valid action. The handlers use only atomics, a plain thread-local and sleep.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as *const () as usize;
        action.sa_flags = libc::SA_ONSTACK;
        USUAL_ACTIONS.get_or_init(|| {
            libc::atexit(on_exit);
            FATAL.map(|signal| replace_action(signal, &action))
        });
    }
}

/// Restores the default actions or the earlier handlers, so that a crash ends the process. libFuzzer's handlers also
/// leave an artifact.
pub fn restore_signal_handlers(to_usual_handlers: bool) {
    // A fork has none of the threads that were being watched.
    WATCHED_THREADS.store(0, Relaxed);
    // SAFETY: All zeros is the default action.
    let default = [unsafe { mem::zeroed() }; FATAL.len()];
    let actions = if to_usual_handlers { USUAL_ACTIONS.get() } else { Some(&default) };
    for (&signal, action) in FATAL.iter().zip(actions.into_iter().flatten()) {
        replace_action(signal, action);
    }
}

/// A handler cannot run on a stack that has overflowed. Rust gives its threads another, but not under libFuzzer.
pub fn make_room_for_handlers() {
    // SAFETY: Both calls get valid pointers, and the new stack is never freed.
    unsafe {
        let mut stack: libc::stack_t = mem::zeroed();
        if libc::sigaltstack(ptr::null(), &raw mut stack) == 0 && stack.ss_flags & libc::SS_DISABLE != 0 {
            let room = vec![0u8; HANDLER_STACK].leak();
            stack = libc::stack_t { ss_sp: room.as_mut_ptr().cast(), ss_size: room.len(), ss_flags: 0 };
            libc::sigaltstack(&raw const stack, ptr::null_mut());
        }
    }
}

/// Ignores libFuzzer's alarm, which would report the shrinking of a dead solver's input as a hang.
pub fn ignore_alarms() {
    // SAFETY: Ignoring a signal runs no code.
    unsafe { libc::signal(libc::SIGALRM, libc::SIG_IGN) };
}

fn replace_action(signal: c_int, action: &libc::sigaction) -> libc::sigaction {
    // SAFETY: Both pointers are valid, and each action is ours or one that was in place before.
    unsafe {
        let mut before = mem::zeroed();
        libc::sigaction(signal, action, &raw mut before);
        before
    }
}

extern "C" fn on_signal(signal: c_int) {
    stay_if_watched(signal);
    wait_to_be_claimed(signal);
    restore_signal_handlers(true);
    // A memory fault comes again by itself, with the address that Rust's handler needs.
    if signal != libc::SIGSEGV {
        // SAFETY: `raise` may be called in a handler.
        unsafe { libc::raise(signal) };
    }
}

/// A solver's `exit(0)` would make the tests pass.
extern "C" fn on_exit() {
    if !OWN_STATE.get().is_null() {
        // SAFETY: `atexit` may be called during `exit`. Each registration serves once, and another thread may be next.
        unsafe { libc::atexit(on_exit) };
    }
    stay_if_watched(EXITED);
    wait_to_be_claimed(EXITED);
}

/// Waits for the watchdog to notice a crashed thread, which may be one that a solver has started.
fn wait_to_be_claimed(signal: c_int) {
    if WATCHED_THREADS.load(Relaxed) > 0 {
        UNWATCHED_THREAD_SIGNAL.store(signal, Relaxed);
        thread::sleep(CLAIM_TIME);
    }
}

fn stay_if_watched(signal: c_int) {
    // SAFETY: The pointer is null, or comes from a `Reporting` that is alive on this thread's stack.
    if let Some(state) = unsafe { OWN_STATE.get().as_ref() } {
        state.signal.store(signal, Relaxed);
        loop {
            thread::sleep(Duration::from_secs(60));
        }
    }
}
