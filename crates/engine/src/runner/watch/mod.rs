//! Notices a call that will never return: it hangs, overflows its stack, aborts or segfaults.
//!
//! A thread cannot be stopped, and one that has crashed may hold any lock. So nothing here recovers. The watchdog tells
//! whoever made the call which case it died on, and the caller has to end the process.

mod function;
#[cfg(unix)]
mod signals;
pub mod watchdog;

use std::sync::atomic::{AtomicI32, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use function::{OnCase, Watched};
#[cfg(unix)]
pub use signals::{ignore_alarms, restore_signal_handlers};
pub use watchdog::{MOST_GROWTH, disable_memory_limit, resident_memory, timeout_failure, too_much_memory};

use super::RunFailure;
use crate::work::locked;

/// This value stands for a signal where a thread has called `exit`.
const EXITED: i32 = -1;

/// How some calls are watched.
#[derive(Clone, Copy)]
struct WatchOptions<'a> {
    /// The time limit for each call.
    time_limit: Option<Duration>,
    /// The handler is given the number of the call, on another thread, while that call is still stuck.
    on_death: &'a (dyn Fn(usize, RunFailure) + Sync),
}

/// What one thread is doing.
#[derive(Default)]
struct ThreadState {
    options: Mutex<Option<WatchOptions<'static>>>,
    call: AtomicUsize,
    /// This number changes with each call, for the watchdog to see progress by.
    serial: AtomicU64,
    /// The signal that has stopped the thread, or 0.
    signal: AtomicI32,
}

/// The signal that has stopped an unwatched thread, such as one that a solver started.
static UNWATCHED_THREAD_SIGNAL: AtomicI32 = AtomicI32::new(0);

thread_local! {
    static STATE: Arc<ThreadState> = watchdog::new_state();
}

/// Calls `call` with each number below `count`.
#[inline]
fn watched<T>(options: WatchOptions, count: usize, mut call: impl FnMut(usize) -> T) -> Vec<T> {
    // `exit` drops what is local to the thread, but not what is on its stack.
    let state = &*STATE.with(Arc::clone);
    let _guard = WatchGuard::begin(state, options);
    #[cfg(unix)]
    let _reporting = signals::Reporting::to(state);
    let watched_call = |number| {
        state.call.store(number, Relaxed);
        state.serial.store(state.serial.load(Relaxed) + 1, Relaxed);
        call(number)
    };
    (0..count).map(watched_call).collect()
}

/// While this lives, the thread's calls are watched with some options.
struct WatchGuard<'p> {
    state: &'p ThreadState,
    /// The options of an enclosing call, since a solver may make a comparison of its own.
    outer: Option<WatchOptions<'static>>,
    outer_call: usize,
}

impl<'p> WatchGuard<'p> {
    #[expect(unsafe_code, reason = "one watchdog serves all threads, so it cannot borrow from any")]
    fn begin(state: &'p ThreadState, options: WatchOptions<'p>) -> Self {
        // SAFETY: The watchdog uses the options only while it holds the state's lock. `drop` takes them back under that
        // lock, before `'p` ends, and `watched` never leaks a guard.
        let options = unsafe { std::mem::transmute::<WatchOptions<'p>, WatchOptions<'static>>(options) };
        let outer = locked(&state.options).replace(options);
        Self { state, outer, outer_call: state.call.load(Relaxed) }
    }
}

impl Drop for WatchGuard<'_> {
    fn drop(&mut self) {
        *locked(&self.state.options) = self.outer;
        self.state.call.store(self.outer_call, Relaxed);
    }
}
