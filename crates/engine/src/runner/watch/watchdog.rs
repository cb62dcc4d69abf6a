//! The thread that polls all watched calls.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::Duration;
use std::{fs, thread};

use super::{EXITED, Post, STRAY};
use crate::runner::{Kind, Mishap};
use crate::work::{STACK, catching_panic, heartbeat, locked};

/// Time is counted in polls, so that a stop in a debugger or by Ctrl-Z is no hang.
const PATROL: Duration = Duration::from_millis(50);
/// An endless loop that allocates would fill the machine long before its time is up.
pub const MOST_GROWTH: u64 = 2 << 30;

/// A call that is stuck for this long while another thread has crashed is taken to wait for that thread.
const WAIT_FOR_A_STRAY: Duration = Duration::from_millis(500);

static OVERLOOKS_MEMORY: AtomicBool = AtomicBool::new(false);
static NEW_POSTS: Mutex<Vec<Weak<Post>>> = Mutex::new(Vec::new());

/// A thread, and the call that it was last seen in.
struct Sighting {
    post: Weak<Post>,
    serial: u64,
    stuck_for: Duration,
    memory_at_first: u64,
}

/// Starts the watchdog unless it runs already, and says whether it does. Its polling is also the heartbeat by which the
/// clock leaves out time that the process spends stopped.
pub fn start() -> bool {
    static IS_RUNNING: OnceLock<bool> = OnceLock::new();
    *IS_RUNNING.get_or_init(|| {
        thread::Builder::new().name("dissent watchdog".into()).stack_size(STACK).spawn(patrol).is_ok()
    })
}

pub(super) fn new_post() -> Arc<Post> {
    // Without a watchdog, a thread that the handlers had stopped would wait for ever.
    if start() {
        #[cfg(unix)]
        super::signals::catch_fatal_ones();
    }
    #[cfg(unix)]
    super::signals::make_room_for_handlers();
    let post = Arc::default();
    locked(&NEW_POSTS).push(Arc::downgrade(&post));
    post
}

fn patrol() {
    let mut sightings: Vec<Sighting> = Vec::new();
    loop {
        heartbeat();
        thread::sleep(PATROL);
        let first_sighting =
            |post| Sighting { post, serial: 0, stuck_for: Duration::ZERO, memory_at_first: 0 };
        sightings.extend(locked(&NEW_POSTS).drain(..).map(first_sighting));
        sightings
            .retain_mut(|sighting| sighting.post.upgrade().map(|post| sighting.look_in(&post)).is_some());
    }
}

impl Sighting {
    fn look_in(&mut self, post: &Post) {
        let mut duty = locked(&post.ward);
        let Some(ward) = *duty else { return };
        let serial = post.serial.load(Relaxed);
        if serial != self.serial {
            (self.serial, self.stuck_for, self.memory_at_first) =
                (serial, Duration::ZERO, resident_memory("self"));
            return;
        }
        self.stuck_for += PATROL;
        let stray = if self.stuck_for >= WAIT_FOR_A_STRAY { STRAY.load(Relaxed) } else { 0 };
        let signal = Some(post.signal.load(Relaxed)).filter(|&own| own != 0).unwrap_or(stray);
        let mishap = match (signal, ward.time_limit) {
            (0, Some(limit)) if self.stuck_for >= limit => overtime(limit),
            (0, Some(_)) if self.has_grown_too_much() => too_much_memory(Kind::Memory),
            (0, _) => return,
            (EXITED, _) => Mishap::new(Kind::Crash, "it ended the process"),
            (signal, _) => Mishap::new(Kind::Crash, format!("killed by signal {signal}")),
        };
        // The handler prints the input, with the user's own code. The dead thread waits for the process to end.
        if let Err(panic) = catching_panic(|| (ward.on_death)(post.call.load(Relaxed), mishap)) {
            eprintln!("dissent: a function has died, and printing its input {}", panic.message);
            #[cfg(unix)]
            super::let_go(true);
            std::process::abort();
        }
        *duty = None;
    }

    fn has_grown_too_much(&self) -> bool {
        !OVERLOOKS_MEMORY.load(Relaxed) && resident_memory("self") > self.memory_at_first + MOST_GROWTH
    }
}

/// Stops watching memory, for a program in which other threads take much of it.
pub fn overlook_memory() {
    OVERLOOKS_MEMORY.store(true, Relaxed);
}

pub fn overtime(limit: Duration) -> Mishap {
    Mishap::new(Kind::Timeout, format!("no answer within {limit:?}; `time_limit` sets that"))
}

pub fn too_much_memory(kind: Kind) -> Mishap {
    Mishap::new(kind, format!("no answer by the time it had taken {} GiB of memory", MOST_GROWTH >> 30))
}

/// The resident memory of a process in bytes, or 0 where there is no `/proc`.
pub fn resident_memory(process: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let kibibytes = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
    kibibytes.and_then(|number| number.parse::<u64>().ok()).unwrap_or(0) << 10
}
