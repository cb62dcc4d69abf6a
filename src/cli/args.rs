//! The commands, and the options that several of them share.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand};

use super::commands::{check, completions, fuzz, generate, init, list, prove, replay, repro, shrink, solve};
use crate::runner::{parse_memory, parse_time};

const OVERVIEW: &str = "\
PROBLEM is fatmouse, square-destroyer, or the path of a problem file.
SOLVER is a built-in name, mutant:NAME, a source file, an executable, or 'cmd:COMMAND LINE'.
Exit status: 0 nothing found, 1 a finding, 2 trouble.

Examples:
  dissent check                                  check the built-in solvers
  dissent check square-destroyer solution.cpp    check your program
  dissent init mine                              start a problem of your own";

/// Finds the smallest input on which a fast solver and a naive one disagree
#[derive(Parser)]
#[command(name = "dissent", bin_name = "dissent", version, after_help = OVERVIEW, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    List(list::List),
    Check(check::Check),
    Repro(repro::Repro),
    Shrink(shrink::Shrink),
    Replay(replay::Replay),
    Fuzz(fuzz::Fuzz),
    Prove(prove::Prove),
    Solve(solve::Solve),
    Gen(generate::Gen),
    Init(init::Init),
    Completions(completions::Completions),
}

/// How solvers are built and run.
#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Running solvers")]
pub struct Running {
    /// CPU time for a case [default: 2s, or the problem file's]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
    /// Memory for a program, and its stack [default: 1G, or the problem file's]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    pub memory_limit: Option<u64>,
    /// Build C and C++ with the address and undefined-behaviour sanitizers
    #[arg(long)]
    pub sanitize: bool,
    /// Run built-in solvers as separate processes, so that a hang or a stack overflow is a finding
    #[arg(long)]
    pub isolate: bool,
}

impl Running {
    pub fn options(&self) -> crate::load::RunOptions {
        let Self { time_limit, memory_limit, sanitize, isolate } = *self;
        crate::load::RunOptions { time_limit, memory_limit, sanitize, isolate }
    }
}

/// The options of every command that reports findings.
#[derive(Args, Clone)]
pub struct Reporting {
    /// Where findings are kept [default: ./corpus, or beside the problem file]
    #[arg(long, value_name = "DIR")]
    pub corpus: Option<PathBuf>,
    /// Threads or processes [default: all cores]
    #[arg(long, short, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    pub jobs: Option<usize>,
    /// Print one JSON object instead of the report
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub running: Running,
}

impl Reporting {
    pub fn jobs(&self) -> usize {
        self.jobs.unwrap_or_else(crate::work::all_cores)
    }

    /// The options that a finding needs in order to happen again.
    pub fn to_repeat(&self) -> Vec<String> {
        let Running { time_limit, memory_limit, sanitize, isolate } = self.running;
        let memory = |bytes: u64| {
            if bytes.is_multiple_of(1 << 20) {
                format!("{}M", bytes >> 20)
            } else {
                format!("{}K", bytes >> 10)
            }
        };
        let valued = [
            ("--corpus", self.corpus.as_ref().map(|folder| folder.display().to_string())),
            ("--time-limit", time_limit.map(|time| format!("{}s", time.as_secs_f64()))),
            ("--memory-limit", memory_limit.map(memory)),
        ];
        let valued = valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        let switches =
            [("--sanitize", sanitize), ("--isolate", isolate)].into_iter().filter(|switch| switch.1);
        valued.chain(switches.map(|(flag, _)| flag.to_owned())).collect()
    }
}

/// A count of at least 1, which may be written `200000`, `200_000` or `2e5`.
pub fn parse_count<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    let count =
        crate::text::scaled(&text.replace(['_', ','], ""), 0).and_then(|count| u64::try_from(count).ok());
    count
        .filter(|&count| count > 0)
        .and_then(|count| count.try_into().ok())
        .ok_or_else(|| "expected a whole number from 1".to_owned())
}

/// The seed that was asked for, or a fresh one that is short enough to type.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    seed.or_else(super::watchdog::inherited_seed).unwrap_or_else(|| rand::random::<u32>().into())
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_well_formed_and_has_examples() {
        super::Cli::command().debug_assert();
        for command in super::Cli::command().get_subcommands() {
            let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(examples.contains(&format!("dissent {}", command.get_name())), "{}", command.get_name());
        }
    }
}
