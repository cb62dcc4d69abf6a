//! Holds a thread that has crashed, or has called `exit`, where it is until the watchdog has dealt with it.
//!
//! A handler that was there before gets its signal first, since a garbage collector or a virtual machine may fault on
//! purpose.
#![expect(unsafe_code, reason = "the standard library has no way to handle a signal")]

use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;
use std::{mem, ptr, thread};

use libc::{c_int, c_void, siginfo_t};

use super::own_stack::{self, has_overflowed, is_at_the_stack_pointer, is_in_own_code};
use super::watchdog;
use super::{ABANDONED_WHILE_BLOCKED, OVERFLOWED, Progress, UNWATCHED_THREAD_SIGNAL};

/// The watchdog interrupts a call with this signal, which few programs use and which is ignored by default.
pub const INTERRUPT: c_int = libc::SIGURG;
const HANDLED: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGABRT, libc::SIGILL, libc::SIGFPE, INTERRUPT];
const HANDLER_STACK: usize = 64 << 10;
/// A crash on a thread for which no call is seen to wait by then takes its usual course.
const TIME_TO_BE_NOTICED: Duration = Duration::from_secs(3);
/// A watchdog that has not come by then is waiting for a lock which the crashed thread holds.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const PAUSE: Duration = Duration::from_millis(1);

static WATCHED_THREADS: AtomicUsize = AtomicUsize::new(0);
static EARLIER_ACTIONS: OnceLock<[libc::sigaction; HANDLED.len()]> = OnceLock::new();

thread_local! {
    /// This thread's progress. The pointer has no destructor, so a handler can read it at any time.
    static OWN_PROGRESS: Cell<*const Progress> = const { Cell::new(ptr::null()) };
}

/// While this lives, a crash of the thread is recorded in its progress.
pub struct Reporting<'p> {
    outer: *const Progress,
    _progress: &'p Progress,
}

impl<'p> Reporting<'p> {
    pub(super) fn to(progress: &'p Progress) -> Self {
        WATCHED_THREADS.fetch_add(1, Relaxed);
        Self { outer: OWN_PROGRESS.replace(progress), _progress: progress }
    }
}

impl Drop for Reporting<'_> {
    fn drop(&mut self) {
        OWN_PROGRESS.set(self.outer);
        WATCHED_THREADS.fetch_sub(1, Relaxed);
    }
}

pub fn install_signal_handlers() {
    EARLIER_ACTIONS.get_or_init(|| {
        super::exit::trap_on_all_threads();
        HANDLED.map(|signal| replace_action(signal, Some(&own_action())))
    });
}

/// Restores the default actions or the earlier handlers, so that a crash ends the process. libFuzzer's handlers also
/// leave an artifact.
pub fn restore_signal_handlers(to_earlier_handlers: bool) {
    // A fork has none of the threads that were being watched.
    WATCHED_THREADS.store(0, Relaxed);
    OWN_PROGRESS.set(ptr::null());
    // SAFETY: All zeros is the default action.
    let default = [unsafe { mem::zeroed() }; HANDLED.len()];
    let actions = if to_earlier_handlers { EARLIER_ACTIONS.get() } else { Some(&default) };
    for (&signal, action) in HANDLED.iter().zip(actions.into_iter().flatten()) {
        replace_action(signal, Some(action));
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

/// A handler that has abandoned a call never returns, so its signals are still blocked.
#[allow(dead_code, reason = "calls are not abandoned on every system")]
pub fn unblock_signals() {
    // SAFETY: The set is valid.
    unsafe { libc::pthread_sigmask(libc::SIG_UNBLOCK, &set_of(&HANDLED), ptr::null_mut()) };
}

fn own_action() -> libc::sigaction {
    // SAFETY: All zeros is a valid action.
    let mut action: libc::sigaction = unsafe { mem::zeroed() };
    action.sa_sigaction = on_signal as *const () as usize;
    action.sa_flags = libc::SA_ONSTACK | libc::SA_SIGINFO | libc::SA_RESTART;
    // An interrupt would take the handler's own code for a safe place.
    action.sa_mask = set_of(&[INTERRUPT]);
    action
}

pub(super) fn set_of(signals: &[c_int]) -> libc::sigset_t {
    // SAFETY: The pointer is valid, and `sigemptyset` makes the set so.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&raw mut set);
        signals.iter().for_each(|&signal| _ = libc::sigaddset(&raw mut set, signal));
        set
    }
}

/// Returns the action that was in place.
fn replace_action(signal: c_int, action: Option<&libc::sigaction>) -> libc::sigaction {
    // SAFETY: The pointers are valid or null, and each action is ours or one that was in place before.
    unsafe {
        let mut before = mem::zeroed();
        libc::sigaction(signal, action.map_or(ptr::null(), ptr::from_ref), &raw mut before);
        before
    }
}

fn own_progress<'p>() -> Option<&'p Progress> {
    // SAFETY: The pointer is null, or comes from a `Reporting` that is alive on this thread's stack.
    unsafe { OWN_PROGRESS.get().as_ref() }
}

extern "C" fn on_signal(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    // SAFETY: The kernel gives a handler valid information.
    let address = unsafe { (*info).si_addr() }.addr();
    match own_progress() {
        Some(_) if signal == INTERRUPT && own_stack::is_in_the_reserve() => {
            if is_in_own_code(context) {
                stop_if_watched(OVERFLOWED);
            }
        }
        Some(progress) if signal == INTERRUPT && progress.must_abandon() => {
            if is_in_own_code(context) || progress.is_forced.load(Relaxed) {
                own_stack::abandon();
            }
        }
        Some(_) if signal == libc::SIGSEGV && has_overflowed(address) => {
            if is_in_own_code(context) || !own_stack::go_on_in_the_reserve(address) {
                stop_if_watched(OVERFLOWED);
            }
        }
        #[cfg(target_os = "linux")]
        None if signal == INTERRUPT && super::started::claim_stop_request(is_in_own_code(context)) => stay(),
        // Rust's own handler would abort at an overflow, and leaves no room on its stack for another signal.
        None if signal == libc::SIGSEGV && is_at_the_stack_pointer(address, context) => {
            park_if_a_call_waits(signal);
            if !is_handled_by_another(signal, info, context) {
                take_the_usual_course(signal);
            }
        }
        _ if is_handled_by_another(signal, info, context) || signal == INTERRUPT => {}
        Some(_) => stop_if_watched(signal),
        None => {
            park_if_a_call_waits(signal);
            take_the_usual_course(signal);
        }
    }
}

fn take_the_usual_course(signal: c_int) {
    restore_signal_handlers(cfg!(fuzzing));
    // SAFETY: `raise` may be called in a handler.
    unsafe { libc::raise(signal) };
}

/// Calls the handler that was there before, and returns whether the thread may go on.
fn is_handled_by_another(signal: c_int, info: *mut siginfo_t, context: *mut c_void) -> bool {
    let mut actions = HANDLED.iter().zip(EARLIER_ACTIONS.get().into_iter().flatten());
    let Some((_, earlier)) = actions.find(|&(&its_signal, _)| its_signal == signal) else { return false };
    // libFuzzer's handlers would end the process before the input is shrunk.
    if [libc::SIG_DFL, libc::SIG_IGN].contains(&earlier.sa_sigaction) || cfg!(fuzzing) {
        return false;
    }
    // SAFETY: The flag says which of the two signatures the handler has.
    unsafe {
        if earlier.sa_flags & libc::SA_SIGINFO == 0 {
            mem::transmute::<usize, extern "C" fn(c_int)>(earlier.sa_sigaction)(signal);
        } else {
            type Handler = extern "C" fn(c_int, *mut siginfo_t, *mut c_void);
            mem::transmute::<usize, Handler>(earlier.sa_sigaction)(signal, info, context);
        }
    }
    // A handler turns a fault down by restoring the default action, as Rust's own does.
    let has_declined = replace_action(signal, Some(&own_action())).sa_sigaction == libc::SIG_DFL;
    !has_declined && signal != libc::SIGABRT
}

/// Waits for the watchdog, and then abandons the call. It returns only if the thread is in no watched call.
pub fn stop_if_watched(signal: c_int) {
    let Some(progress) = own_progress() else { return };
    own_stack::stop_interrupts();
    progress.signal.store(signal, Relaxed);
    let mut waited = Duration::ZERO;
    while !progress.must_abandon() {
        thread::sleep(PAUSE);
        waited += PAUSE;
        if waited > LONGEST_WAIT && !watchdog::is_ending_the_process() {
            restore_signal_handlers(false);
            std::process::abort();
        }
    }
    own_stack::abandon();
    stay();
}

/// An unwatched thread may be one that a solver has started. The call that waits for it is then abandoned.
pub fn park_if_a_call_waits(signal: c_int) {
    if WATCHED_THREADS.load(Relaxed) > 0 {
        let before = ABANDONED_WHILE_BLOCKED.load(Relaxed);
        UNWATCHED_THREAD_SIGNAL.store(signal, Relaxed);
        thread::sleep(TIME_TO_BE_NOTICED);
        UNWATCHED_THREAD_SIGNAL.store(0, Relaxed);
        if ABANDONED_WHILE_BLOCKED.load(Relaxed) != before {
            stay();
        }
    }
}

fn stay() -> ! {
    loop {
        thread::sleep(TIME_TO_BE_NOTICED);
    }
}
