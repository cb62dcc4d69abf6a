//! Built-in solvers that hang or crash.
//!
//! A thread cannot be stopped. So when the watchdog sees a built-in solver die, the command starts again in place
//! with `--isolate`, and the failure is found and shrunk like any program's.

use std::convert::Infallible;
use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

use dissent_engine::work::{interrupted, own_executable};

use super::status::Status;
use super::{progress, seed, terminal};

pub fn isolated() {
    if !interrupted() {
        terminal::note("a solver seems to hang or has crashed, so the run starts again with --isolate");
        let Err(error) = start_again();
        terminal::error(&error);
    }
    // The watchdog would take a plain `exit` for one more solver that ends the process.
    signal_hook::low_level::exit(Status::Error as i32);
}

fn start_again() -> Result<Infallible, String> {
    progress::clear();
    let mut arguments = env::args_os().skip(1).peekable();
    // The first argument is a command or an operand, unless the command is left out and an option comes first.
    let first = arguments.next_if(|first| !first.to_string_lossy().starts_with('-'));
    let mut command = Command::new(own_executable()?);
    command.args(first).arg("--isolate").args(arguments);
    seed::hand_on(&mut command);
    Err(format!("cannot start again: {}", command.exec()))
}
