//! One file for each command.

mod against;
mod check;
mod completions;
mod fuzz;
mod generate;
mod init;
mod list;
mod prove;
mod replay;
mod repro;
mod shrink;
mod solve;
mod validate;

use std::env;
use std::ffi::OsString;
use std::path::Path;
use std::time::Instant;

use clap::{CommandFactory, Parser, Subcommand};
use dissent_engine::work::is_out_of_time;
use dissent_exec::is_source;

use super::keys::KeyFlags;
use super::options::Reporting;
use super::progress;
use super::publish::{publish, publish_early_error};
use super::report::Section;
use super::status::Done;

const OVERVIEW: &str = "\
`dissent solution.cpp` checks a solution with what lies beside it:
  a brute force   brute.py, naive.cpp, solution_brute.py, in any language
  the statement   statement.html, .md, .tex or .txt, which gives the format and the limits
  a generator     gen.py, which gets a seed as its argument and prints an input
  samples         1.in with 1.ans, or as oj, cph, CP Editor, cf-tool and the like save them
  if needed       checker.py, validator.py, interactor.py, problem.toml
The failing input is left in corpus/last.in. For the options, see `dissent check --help`.

PROBLEM is fatmouse, square-destroyer, a problem file, or a Kattis or Polygon package.
SOLVER is a source, an executable, git:REV:FILE, 'cmd:COMMAND', a built-in name or mutant:NAME.
Exit status: 0 pass, 1 fail, 2 undecided or error.

Examples:
  dissent solution.cpp
  dissent solution.cpp --input 'n: 1..2e5; a[n]: 1..1e9'    make inputs by the statement's limits
  dissent solution.cpp --against HEAD                       compare it with the last commit
  dissent check examples/package                            check a setter's package";
const USAGE: &str = "dissent <SOLUTION> [OPTIONS]\n       dissent <COMMAND>";

/// Finds the smallest input on which a fast solver and a naive one disagree
#[derive(Parser)]
#[command(name = "dissent", bin_name = "dissent", version, override_usage = USAGE, after_help = OVERVIEW, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Check(check::Check),
    Repro(repro::Repro),
    Shrink(shrink::Shrink),
    Replay(replay::Replay),
    Fuzz(fuzz::Fuzz),
    Prove(prove::Prove),
    Solve(solve::Solve),
    Gen(generate::Gen),
    Validate(validate::Validate),
    Init(init::Init),
    Completions(completions::Completions),
}

impl Cli {
    /// Reads the arguments. Without a command they are those of `check`.
    pub fn of_this_process() -> Self {
        let mut arguments: Vec<OsString> = env::args_os().collect();
        let is_implied = arguments.get(1).is_some_and(|first| implies_check(&first.to_string_lossy()));
        if is_implied {
            arguments.insert(1, "check".into());
        }
        let mut cli = Self::parse_from(arguments);
        if let Command::Check(check) = &mut cli.command {
            check.is_implied = is_implied;
        }
        cli
    }

    pub fn run(&self) -> Done {
        let start = Instant::now();
        self.keys().inspect(|keys| keys.compiling.apply());
        self.reporting().inspect(|_| progress::start_spinner());
        match (self.dispatch(), self.reporting()) {
            // A program that was stopped during the set-up looks broken, and is not.
            (Err(error), Some(reporting)) if is_out_of_time() => {
                publish(vec![Section::unfinished(&error, start)], None, reporting)
            }
            (Err(error), Some(reporting)) if reporting.json => {
                publish_early_error(&error);
                Err(error)
            }
            (done, _) => done,
        }
    }

    /// The options of a command that ends in a verdict.
    fn reporting(&self) -> Option<&Reporting> {
        match &self.command {
            Command::Check(args) => Some(&args.reporting),
            Command::Repro(args) => Some(&args.reporting),
            Command::Shrink(args) => Some(&args.reporting),
            Command::Replay(args) => Some(&args.reporting),
            Command::Fuzz(args) => Some(&args.reporting),
            Command::Prove(args) => Some(&args.reporting),
            _ => None,
        }
    }

    /// The keys of a command that takes a problem.
    fn keys(&self) -> Option<&KeyFlags> {
        match &self.command {
            Command::Check(args) => Some(&args.keys),
            Command::Repro(args) => Some(&args.keys),
            Command::Shrink(args) => Some(&args.keys),
            Command::Replay(args) => Some(&args.keys),
            Command::Fuzz(args) => Some(&args.keys),
            Command::Prove(args) => Some(&args.keys),
            Command::Solve(args) => Some(&args.keys),
            Command::Gen(args) => Some(&args.keys),
            Command::Validate(args) => Some(&args.keys),
            Command::List(_) | Command::Init(_) | Command::Completions(_) => None,
        }
    }

    fn dispatch(&self) -> Done {
        match &self.command {
            Command::List(args) => list::run(args),
            Command::Check(args) => check::run(args),
            Command::Repro(args) => repro::run(args),
            Command::Shrink(args) => shrink::run(args),
            Command::Replay(args) => replay::run(args),
            Command::Fuzz(args) => fuzz::run(args),
            Command::Prove(args) => prove::run(args),
            Command::Solve(args) => solve::run(args),
            Command::Gen(args) => generate::run(args),
            Command::Validate(args) => validate::run(args),
            Command::Init(args) => init::run(args),
            Command::Completions(args) => completions::run(args, Self::command()),
        }
    }
}

/// Whether a first argument is an operand or an option of `check`. Any other word may be a misspelt command.
fn implies_check(first: &str) -> bool {
    let is_a_command =
        ["help", "-h", "--help", "-V", "--version"].contains(&first) || Command::has_subcommand(first);
    !is_a_command && (first.starts_with('-') || is_source(Path::new(first)) || Path::new(first).exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_well_formed_and_has_examples() {
        Cli::command().debug_assert();
        for command in Cli::command().get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("dissent {}", command.get_name())), "{}", command.get_name());
        }
    }
}
