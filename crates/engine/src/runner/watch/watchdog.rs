//! The thread that polls all watched calls.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Duration;
use std::{fs, thread};

use super::{EXITED, ThreadState, UNWATCHED_THREAD_SIGNAL};
use crate::runner::{FailureKind, RunFailure};
use crate::work::{STACK, catching_panic, heartbeat, locked};

/// Time is counted in polls, so that a stop in a debugger or by Ctrl-Z is no hang.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// An endless loop that allocates would fill the machine long before its time is up.
pub const MOST_GROWTH: u64 = 2 << 30;

/// A call that is stuck for this long while another thread has crashed is taken to wait for that thread.
const WAIT_FOR_AN_UNWATCHED_THREAD: Duration = Duration::from_millis(500);

static IS_MEMORY_UNLIMITED: AtomicBool = AtomicBool::new(false);
static NEW_THREADS: Mutex<Vec<Weak<ThreadState>>> = Mutex::new(Vec::new());

/// A thread, and the call that it was last seen in.
struct WatchedThread {
    state: Weak<ThreadState>,
    serial: u64,
    stuck_for: Duration,
    memory_at_first: u64,
}

/// Starts the watchdog unless it runs already, and returns whether it does. Its polling is also the heartbeat by which
/// the clock leaves out time that the process spends stopped.
pub fn start() -> bool {
    static IS_RUNNING: OnceLock<bool> = OnceLock::new();
    *IS_RUNNING.get_or_init(|| {
        thread::Builder::new().name("dissent watchdog".into()).stack_size(STACK).spawn(poll).is_ok()
    })
}

pub(super) fn new_state() -> Arc<ThreadState> {
    // Without a watchdog, a thread that the handlers had stopped would wait for ever.
    if start() {
        #[cfg(unix)]
        super::signals::install_fatal_signal_handlers();
    }
    #[cfg(unix)]
    super::signals::make_room_for_handlers();
    let state = Arc::default();
    locked(&NEW_THREADS).push(Arc::downgrade(&state));
    state
}

fn poll() {
    let mut threads: Vec<WatchedThread> = Vec::new();
    loop {
        heartbeat();
        thread::sleep(POLL_INTERVAL);
        let newly_watched =
            |state| WatchedThread { state, serial: 0, stuck_for: Duration::ZERO, memory_at_first: 0 };
        threads.extend(locked(&NEW_THREADS).drain(..).map(newly_watched));
        threads.retain_mut(|watched_thread| {
            watched_thread.state.upgrade().map(|state| watched_thread.poll_once(&state)).is_some()
        });
    }
}

impl WatchedThread {
    fn poll_once(&mut self, state: &ThreadState) {
        let mut watch = locked(&state.options);
        let Some(options) = *watch else { return };
        let serial = state.serial.load(Relaxed);
        if serial != self.serial {
            self.serial = serial;
            self.stuck_for = Duration::ZERO;
            self.memory_at_first = resident_memory("self");
            return;
        }
        self.stuck_for += POLL_INTERVAL;
        let stray = if self.stuck_for >= WAIT_FOR_AN_UNWATCHED_THREAD {
            UNWATCHED_THREAD_SIGNAL.load(Relaxed)
        } else {
            0
        };
        let signal = Some(state.signal.load(Relaxed)).filter(|&own| own != 0).unwrap_or(stray);
        let run_failure = match (signal, options.time_limit) {
            (0, Some(limit)) if self.stuck_for >= limit => timeout_failure(limit),
            (0, Some(_)) if self.has_grown_too_much() => too_much_memory(FailureKind::Memory),
            (0, _) => return,
            (EXITED, _) => RunFailure::new(FailureKind::Crash, "it ended the process"),
            (signal, _) => RunFailure::new(FailureKind::Crash, format!("killed by signal {signal}")),
        };
        // The handler prints the input, with the user's own code. The dead thread waits for the process to end.
        if let Err(panic) = catching_panic(|| (options.on_death)(state.call.load(Relaxed), run_failure)) {
            eprintln!("dissent: a function has died, and printing its input {}", panic.message);
            #[cfg(unix)]
            super::restore_signal_handlers(true);
            std::process::abort();
        }
        *watch = None;
    }

    fn has_grown_too_much(&self) -> bool {
        !IS_MEMORY_UNLIMITED.load(Relaxed) && resident_memory("self") > self.memory_at_first + MOST_GROWTH
    }
}

/// Stops watching memory, for a program in which other threads take much of it.
pub fn disable_memory_limit() {
    IS_MEMORY_UNLIMITED.store(true, Relaxed);
}

pub fn timeout_failure(limit: Duration) -> RunFailure {
    RunFailure::new(FailureKind::Timeout, format!("no answer within {limit:?}"))
}

pub fn too_much_memory(kind: FailureKind) -> RunFailure {
    RunFailure::new(kind, format!("no answer by the time it had taken {} GiB of memory", MOST_GROWTH >> 30))
}

/// The resident memory of a process in bytes, or 0 where there is no `/proc`.
pub fn resident_memory(process: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
    kibibytes.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0) << 10
}
