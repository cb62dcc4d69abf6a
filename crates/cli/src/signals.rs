//! Ctrl-C, and the system's requests to end.

use std::sync::{Once, OnceLock};
use std::thread;

use dissent_engine::work::interrupt;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::signal_name;

static TERMINATION: OnceLock<i32> = OnceLock::new();

/// From now on a signal asks the work to wind up. If this fails, it still ends the process.
pub fn catch() {
    static CATCHING: Once = Once::new();
    CATCHING.call_once(|| {
        let hang_up = is_not_ignored(SIGHUP).then_some(SIGHUP);
        if let Ok(mut signals) = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up)) {
            thread::spawn(move || signals.forever().for_each(wind_up));
        }
    });
}

/// Ctrl-C is how a user ends a search, but a run that the system ended has not passed.
pub fn termination() -> Option<String> {
    let name = signal_name(*TERMINATION.get()?)?;
    Some(format!("stopped by {name} before the end, so this is no pass"))
}

fn wind_up(signal: i32) {
    if signal != SIGINT {
        _ = TERMINATION.set(signal);
    }
    interrupt();
}

/// Whether a signal is known not to be ignored, as it is under `nohup`.
#[cfg(target_os = "linux")]
fn is_not_ignored(signal: i32) -> bool {
    let status = procfs::process::Process::myself().and_then(|process| process.status());
    let bit = 1 << (signal - 1);
    status.is_ok_and(|status| status.sigign & bit == 0)
}

#[cfg(not(target_os = "linux"))]
fn is_not_ignored(_signal: i32) -> bool {
    false
}
