//! `dissent check`

use std::time::Duration;

use clap::Args;

use crate::cli::keys::KeyFlags;
use crate::cli::options::{Reporting, parse_count};
use crate::cli::progress::Goal;
use crate::cli::session::{Session, publish};
use crate::cli::status::Done;
use crate::cli::{seed, watchdog};
use crate::load::{AnySubject, Naming, Subject, with_subject};
use crate::report::Section;
use crate::runner::{Solver, parse_time};
use crate::space::Space;
use crate::strategy::Plan;
use crate::task;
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
  dissent check solution.cpp --reference brute.py --generator gen.py
  dissent check solution.cpp --reference brute.py --input 'n: 1..2e5; a[n]: 1..1e9'
  dissent check solution.cpp --reference brute.py --like 1.in 2.in
  dissent check fatmouse mutant:never-up --seed 42 --no-replay
  dissent check square-destroyer solution.cpp --time 1m --sanitize
  dissent check problem.toml fast.cpp slow.py --keep-going")]
pub struct Check {
    /// A built-in problem or a problem file; flags may stand for it [default: both built-in problems]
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
    /// Stop searching after this long [default: until there is evidence, up to 30s, unless --cases is given]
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
    keys: KeyFlags,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Check) -> Done {
    let operands: Vec<String> = args.problem.iter().chain(&args.solvers).cloned().collect();
    let (naming, solvers) = args.keys.split(&operands);
    let seed = seed::asked_for_or_fresh(args.seed);
    let problems = AnySubject::named_or_all(naming)?;
    watchdog::watch_for_hangs(&args.reporting.running, Some(seed));
    let plan = Plan {
        seed,
        cases: args.cases,
        time: args.time.map(|time| time / problems.len() as u32),
        longest: None,
        size: args.size,
        shard: args.shard,
        jobs: args.reporting.jobs(),
    };
    let slips = slips(args);
    let mut sections = Vec::new();
    for (naming, any) in problems.iter().take_while(|_| !interrupted()) {
        sections.push(with_subject!(any, |subject| check(args, naming, solvers, subject, plan))?);
    }
    if let Some(first) = sections.first_mut() {
        first.results.warnings.splice(..0, slips);
    }
    publish(sections, Some(seed), &args.reporting)
}

fn slips(args: &Check) -> Vec<String> {
    let is_shard = args.shard != Shard::WHOLE;
    // Each shard may well be given a new folder of its own.
    let missing_corpus = args.reporting.missing_corpus().filter(|_| !args.no_replay && !is_shard);
    let own_seed = (is_shard && args.seed.is_none()).then(|| "this shard drew a seed of its own, so it is no share of the others' run; give them all the same --seed".to_owned());
    missing_corpus.into_iter().chain(own_seed).collect()
}

fn check(
    args: &Check,
    naming: &Naming,
    solvers: &[String],
    subject: &impl Subject,
    plan: Plan,
) -> Result<Section, String> {
    let mut session = Session::new(naming, subject, solvers, &args.reporting)?;
    session.keep_going = args.keep_going;
    let plan = plan.or_for(usual_time(&session.solvers));
    let goal =
        Goal { steps: plan.cases.map(|cases| plan.shard.share_of(cases)), time: plan.time, unit: None };
    session.run(goal, |job| Ok(task::check(job, plan, !args.no_replay)))
}

fn usual_time(solvers: &[Solver<impl Space>]) -> Duration {
    match solvers.iter().filter(|solver| solver.runner.reads_files()).count() {
        0 => FUNCTION_TIME,
        programs => PROGRAM_TIME + TIME_PER_PROGRAM * programs as u32,
    }
}
