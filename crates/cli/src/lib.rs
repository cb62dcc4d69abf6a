//! The `dissent` command: it reads arguments, puts a job together from the other crates, and prints a report.
//!
//! | File or folder | Holds |
//! |---|---|
//! | `commands` | One file for each command. Start reading at `commands/check.rs` |
//! | `options`, `keys`, `compiling`, `headings`, `seed` | The flags that commands share |
//! | `load` | From a name, a problem file, flags, a package or the files beside a solution to a `Subject`: a space, an oracle and runners |
//! | `input_sources` | Searching both the generator and the statement of a problem |
//! | `session`, `package` | Making a job of a subject, and running a task on it |
//! | `search` | The search that `check` and `fuzz` share |
//! | `earlier_failures`, `last_input` | What helps between two edits: the note that a fix works, and `corpus/last.in` |
//! | `task` | The tasks that combine strategies from several crates |
//! | `report` | The results as text and as JSON |
//! | `publish`, `status`, `progress`, `terminal` | Printing, and the exit status |
//! | `signals`, `time_bound`, `restart` | Ctrl-C, the end of `--time`, and starting again after a built-in solver dies |
//! | `template` | The files that `init` writes |

mod commands;
mod compiling;
mod earlier_failures;
mod headings;
mod input_sources;
mod keys;
mod last_input;
mod load;
mod options;
mod package;
mod progress;
mod publish;
mod report;
mod restart;
mod search;
mod seed;
mod session;
mod signals;
mod status;
mod task;
mod terminal;
mod time_bound;

use std::process::ExitCode;

use self::commands::Cli;
pub use self::load::described_in;
use self::status::Status;

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    if let Some(error) = dissent_exec::act_as_rustc_if_asked() {
        terminal::error(&format!("cannot run the compiler: {error}"));
        return ExitCode::from(Status::Error as u8);
    }
    let done = Cli::of_this_process().run();
    progress::clear();
    let done = match (done, signals::termination()) {
        (Ok(Status::Clean), Some(error)) => Err(error),
        (done, _) => done,
    };
    let status = done.unwrap_or_else(|error| {
        terminal::error(&error);
        Status::Error
    });
    ExitCode::from(status as u8)
}
