//! `dissent completions`

use std::io::{self, Write};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::cli::args::Cli;
use crate::cli::{Done, Status, terminal};

/// Print a completion script for a shell
#[derive(Args)]
#[command(after_help = "\
Examples:
  source <(dissent completions bash)
  dissent completions fish > ~/.config/fish/completions/dissent.fish")]
pub struct Completions {
    /// The shell to write it for
    shell: Shell,
}

pub fn run(args: &Completions) -> Done {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "dissent", &mut script);
    terminal::written(io::stdout().write_all(&script))?;
    Ok(Status::Clean)
}
