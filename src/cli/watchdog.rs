//! Built-in solvers that hang.
//!
//! A thread cannot be stopped. So when a call of a built-in solver outlasts the time limit, the
//! command starts again in place with `--isolate`, and the hang is found and shrunk like any
//! program's time-out.

use std::convert::Infallible;
use std::os::unix::process::CommandExt;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, thread};

use super::options::Running;
use super::seed::RESTART_VARIABLE;
use super::status::Status;
use super::terminal;
use crate::runner::{Limits, longest_call};
use crate::work::{heartbeat, interrupted, own_executable};

const PATROL: Duration = Duration::from_millis(100);
/// A call is of a whole batch, which may honestly take this long.
const LEAST_WAIT: Duration = Duration::from_secs(1);

/// Its patrol is also the heartbeat by which time spent stopped is left out.
pub fn watch_for_hangs(running: &Running, seed: Option<u64>) {
    let longest_wait = running.time_limit.unwrap_or(Limits::default().time).max(LEAST_WAIT);
    thread::spawn(move || {
        while longest_call() < longest_wait {
            heartbeat();
            thread::sleep(PATROL);
        }
        if !interrupted() {
            terminal::note("a solver seems to hang, so the run starts again with --isolate");
            let Err(trouble) = start_again_isolated(seed);
            terminal::error(&trouble);
        }
        process::exit(Status::Trouble as i32);
    });
}

fn start_again_isolated(seed: Option<u64>) -> Result<Infallible, String> {
    let mut arguments = env::args_os().skip(1);
    let mut command = Command::new(own_executable()?);
    command.args(arguments.next()).arg("--isolate").args(arguments);
    if let Some(seed) = seed {
        command.env(RESTART_VARIABLE, seed.to_string());
    }
    Err(format!("cannot start again: {}", command.exec()))
}
