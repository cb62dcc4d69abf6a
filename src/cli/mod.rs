//! The command line. Only this folder prints.

mod args;
mod commands;
mod progress;
mod session;
mod terminal;
mod watchdog;

use std::process::ExitCode;

use clap::Parser;

use self::args::{Cli, Command};

/// The exit status, as for `diff`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Status {
    Clean = 0,
    Finding = 1,
    Trouble = 2,
}

/// A command's status, or the trouble that stopped it.
type Done = Result<Status, String>;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let done = match Cli::parse().command {
        Command::List(args) => commands::list::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Repro(args) => commands::repro::run(&args),
        Command::Shrink(args) => commands::shrink::run(&args),
        Command::Replay(args) => commands::replay::run(&args),
        Command::Fuzz(args) => commands::fuzz::run(&args),
        Command::Prove(args) => commands::prove::run(&args),
        Command::Solve(args) => commands::solve::run(&args),
        Command::Gen(args) => commands::generate::run(&args),
        Command::Init(args) => commands::init::run(&args),
        Command::Completions(args) => commands::completions::run(&args),
    };
    let status = done.unwrap_or_else(|trouble| {
        terminal::error(&trouble);
        Status::Trouble
    });
    ExitCode::from(status as u8)
}
