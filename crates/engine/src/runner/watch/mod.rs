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
pub use signals::{ignore_alarms, let_go};
pub use watchdog::{MOST_GROWTH, overlook_memory, overtime, resident_memory, too_much_memory};

use super::Mishap;
use crate::work::locked;

/// This value stands for a signal where a thread has called `exit`.
const EXITED: i32 = -1;

/// How some calls are watched.
#[derive(Clone, Copy)]
struct Ward<'a> {
    /// The time limit for each call.
    time_limit: Option<Duration>,
    /// The handler is given the number of the call, on another thread, while that call is still stuck.
    on_death: &'a (dyn Fn(usize, Mishap) + Sync),
}

/// What one thread is doing.
#[derive(Default)]
struct Post {
    ward: Mutex<Option<Ward<'static>>>,
    call: AtomicUsize,
    /// This number changes with each call, for the watchdog to see progress by.
    serial: AtomicU64,
    /// The signal that has stopped the thread, or 0.
    signal: AtomicI32,
}

/// The signal that has stopped an unwatched thread, such as one that a solver started.
static STRAY: AtomicI32 = AtomicI32::new(0);

thread_local! {
    static POST: Arc<Post> = watchdog::new_post();
}

/// Calls `call` with each number below `count`.
#[inline]
fn watched<T>(ward: Ward, count: usize, mut call: impl FnMut(usize) -> T) -> Vec<T> {
    // `exit` drops what is local to the thread, but not what is on its stack.
    let post = &*POST.with(Arc::clone);
    let _duty = Duty::begin(post, ward);
    #[cfg(unix)]
    let _reporting = signals::Reporting::to(post);
    let watched_call = |number| {
        post.call.store(number, Relaxed);
        post.serial.store(post.serial.load(Relaxed) + 1, Relaxed);
        call(number)
    };
    (0..count).map(watched_call).collect()
}

/// While this lives, the thread's calls are watched with some options.
struct Duty<'p> {
    post: &'p Post,
    /// The options of an enclosing call, since a solver may make a comparison of its own.
    outer: Option<Ward<'static>>,
    outer_call: usize,
}

impl<'p> Duty<'p> {
    #[expect(unsafe_code, reason = "one watchdog serves all threads, so it cannot borrow from any")]
    fn begin(post: &'p Post, ward: Ward<'p>) -> Self {
        // SAFETY: The watchdog uses the options only while it holds the state's lock. `drop` takes them back under that
        // lock, before `'p` ends, and `watched` never leaks a guard.
        let ward = unsafe { std::mem::transmute::<Ward<'p>, Ward<'static>>(ward) };
        let outer = locked(&post.ward).replace(ward);
        Self { post, outer, outer_call: post.call.load(Relaxed) }
    }
}

impl Drop for Duty<'_> {
    fn drop(&mut self) {
        *locked(&self.post.ward) = self.outer;
        self.post.call.store(self.outer_call, Relaxed);
    }
}
