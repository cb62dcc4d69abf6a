//! `dissent completions`

use clap::{Args, Command};
use clap_complete::Shell;

use crate::status::{Done, Status};
use crate::terminal;

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(dissent completions bash)
  dissent completions fish > dissent.fish")]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: &Completions, mut dissent: Command) -> Done {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut dissent, "dissent", &mut script);
    terminal::print_plain(script)?;
    Ok(Status::Clean)
}
