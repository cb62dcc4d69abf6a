//! Ctrl-C, and built-in solvers that hang.
//!
//! A thread cannot be stopped. So when a call of a built-in solver outlasts the time limit, the
//! command starts again in place with `--isolate`, and the hang is found and shrunk like any
//! program's time-out.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{env, thread};

use super::args::Running;
use super::{Status, terminal};
use crate::runner::{Limits, longest_call};
use crate::work::{interrupt, interrupted};

/// Carries a drawn seed over to the second start.
const SEED_VARIABLE: &str = "DISSENT_RESTART_SEED";
const PATROL: Duration = Duration::from_millis(100);
/// A call is of a whole batch, which may honestly take this long.
const LEAST_PATIENCE: Duration = Duration::from_secs(1);

/// From now on Ctrl-C asks the work to wind up. Without a handler it would still end the process.
pub fn catch_interrupts() {
    _ = ctrlc::set_handler(interrupt);
}

pub fn watch_for_hangs(running: &Running, seed: Option<u64>) {
    let patience = running.time_limit.unwrap_or(Limits::default().time).max(LEAST_PATIENCE);
    thread::spawn(move || {
        while longest_call() < patience {
            thread::sleep(PATROL);
        }
        if !interrupted() {
            terminal::note("a solver seems to hang, so the run starts again with --isolate");
            let mut arguments: Vec<_> = env::args_os().skip(1).collect();
            arguments.insert(1, "--isolate".into());
            let seed = seed.map(|seed| (SEED_VARIABLE, seed.to_string()));
            let error = env::current_exe()
                .map_or_else(|error| error, |own| Command::new(own).args(arguments).envs(seed).exec());
            terminal::error(&format!("cannot start again: {error}"));
        }
        std::process::exit(Status::Trouble as i32);
    });
}

pub fn inherited_seed() -> Option<u64> {
    env::var(SEED_VARIABLE).ok()?.parse().ok()
}
