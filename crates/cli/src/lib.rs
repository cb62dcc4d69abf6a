//! The command line. Only this folder prints.

mod commands;
mod headings;
mod keys;
mod load;
mod options;
mod package;
mod progress;
mod publish;
mod report;
mod restart;
mod seed;
mod session;
mod signals;
mod status;
mod task;
mod terminal;

use std::process::ExitCode;

pub use self::load::described_in;

use clap::Parser;

use self::commands::Cli;
use self::status::Status;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let done = match (Cli::parse().run(), signals::termination()) {
        (Ok(Status::Clean), Some(error)) => Err(error),
        (done, _) => done,
    };
    let status = done.unwrap_or_else(|error| {
        terminal::error(&error);
        Status::Error
    });
    ExitCode::from(status as u8)
}
