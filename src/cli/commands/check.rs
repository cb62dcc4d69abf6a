//! `dissent check`

use std::time::Duration;

use clap::Args;

use super::Job;
use crate::cli::args::{Reporting, parse_count, seed_or_fresh};
use crate::cli::progress::Goal;
use crate::cli::report::{self, Section};
use crate::cli::{Done, watchdog};
use crate::engine::Plan;
use crate::load::{AnySubject, Subject, with_subject};
use crate::runner::parse_time;
use crate::work::{Shard, interrupted};

/// The search for one problem when neither `--cases` nor `--time` is given. Programs are slower to
/// ask than functions, and each further one adds a little.
const FUNCTION_TIME: Duration = Duration::from_secs(2);
const PROGRAM_TIME: Duration = Duration::from_secs(3);
const TIME_PER_PROGRAM: Duration = Duration::from_secs(2);

/// Replay the corpus, then search; shrink and save what fails
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent check
  dissent check fatmouse mutant:never-up --seed 42 --no-replay
  dissent check square-destroyer solution.cpp --time 1m --sanitize
  dissent check problem.toml fast.cpp slow.py --keep-going")]
pub struct Check {
    /// A built-in problem or a problem file [default: both built-in problems]
    problem: Option<String>,
    /// Built-in names, source files, executables or cmd:... [default: the problem's own]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    /// The seed of the search [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many generated cases of each problem, over all shards
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    cases: Option<u64>,
    /// Stop searching after this long [default: a few seconds, unless --cases is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// The largest n
    #[arg(long, value_name = "N", value_parser = parse_count::<usize>)]
    size: Option<usize>,
    /// Run only this share of the cases, with I from 0; give every shard the same --seed
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
    /// Skip all stored cases
    #[arg(long)]
    no_replay: bool,
    /// Look for one finding of each kind for each solver
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Check) -> Done {
    let (seed, problems) = (seed_or_fresh(args.seed), AnySubject::named_or_all(args.problem.as_deref())?);
    watchdog::watch_for_hangs(&args.reporting.running, Some(seed));
    let time = args.time.map(|time| time / problems.len() as u32);
    let mut sections = Vec::new();
    for (name, any) in problems.iter().take_while(|_| !interrupted()) {
        sections.push(with_subject!(any, |problem| check(args, name, problem, seed, time))?);
    }
    report::publish(&sections, Some(seed), &args.reporting)
}

fn check(
    args: &Check,
    name: &str,
    problem: &impl Subject,
    seed: u64,
    time: Option<Duration>,
) -> Result<Section, String> {
    let job = Job {
        shard: args.shard,
        keep_going: args.keep_going,
        ..Job::new(name, problem, &args.solvers, &args.reporting)?
    };
    let usual_time = match job.solvers.iter().filter(|solver| solver.runner.reads_files()).count() {
        0 => FUNCTION_TIME,
        programs => PROGRAM_TIME + TIME_PER_PROGRAM * programs as u32,
    };
    let time = time.or(args.cases.is_none().then_some(usual_time));
    let plan = Plan { seed, cases: args.cases, time, size: args.size, jobs: args.reporting.jobs() };
    let goal = Goal { steps: args.cases.map(|cases| args.shard.share_of(cases)), time, unit: None };
    job.judge(goal, |run| Ok(run.check(&plan, !args.no_replay)))
}
