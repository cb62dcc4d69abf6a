//! A call that ends the process, whose `exit(0)` would make the tests pass.
//!
//! The standard library lets only one thread call `exit`, and has any other wait for ever. So once such a call has been
//! abandoned, the program can no longer end by itself, and the watchdog has to end it.
#![expect(
    unsafe_code,
    reason = "the standard library has no way to run code at exit, or to leave without it"
)]

use std::fs;

use super::EXITED;
use super::signals::{park_if_a_call_waits, stop_if_watched};

/// The exit status of a failed test.
const FAILED: i32 = 101;
/// The number of the system call in which a thread waits for ever.
const PAUSE: &str = if cfg!(target_arch = "x86_64") { "34 " } else { "73 0x0 0x0 " };

/// `exit` begins by dropping what is local to its thread, the newest first. This stops it before the older ones are gone.
struct Trap;

impl Drop for Trap {
    fn drop(&mut self) {
        stop_if_watched(EXITED);
    }
}

pub fn trap_on_this_thread() {
    thread_local!(static TRAP: Trap = const { Trap });
    _ = TRAP.try_with(|_| ());
}

/// Catches what the traps miss, such as a thread that a solver has started.
pub fn trap_on_all_threads() {
    extern "C" fn on_exit() {
        stop_if_watched(EXITED);
        park_if_a_call_waits(EXITED);
    }
    // SAFETY: The function lives as long as the program.
    unsafe { libc::atexit(on_exit) };
}

/// Whether it will show when the program wants to end.
pub fn can_be_finished() -> bool {
    fs::read_to_string("/proc/self/syscall").is_ok()
}

/// Ends the process if its main thread waits for the abandoned `exit`.
pub fn finish_if_main_has() {
    if fs::read_to_string("/proc/self/syscall").is_ok_and(|call| call.starts_with(PAUSE)) {
        fail_at_once();
    }
}

/// Ends the process as a failed test does. A plain `exit` would wait for one that a call has begun.
pub fn fail_at_once() -> ! {
    // SAFETY: `_exit` may be called at any time.
    unsafe { libc::_exit(FAILED) }
}
