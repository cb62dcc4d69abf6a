//! `dissent fuzz`

use std::time::Duration;

use clap::Args;

use crate::cli::options::{Reporting, parse_count};
use crate::cli::progress::Goal;
use crate::cli::session::{Session, publish};
use crate::cli::status::Done;
use crate::cli::{seed, terminal};
use crate::engine::Run;
use crate::load::{AnySubject, Naming, Subject, with_subject};
use crate::report::{Evidence, Section};
use crate::runner::{Limits, parse_time};
use crate::strategy::libfuzzer::{Campaign, LibFuzzer, Target};
use crate::text::suggestion;

/// Long enough for coverage to be of any guidance.
const USUAL_TIME: Duration = Duration::from_secs(60);
const NOT_BUILT_IN: &str =
    "libFuzzer needs a solver that is compiled into its target; use `check` on a problem file";

/// Search with libFuzzer, guided by coverage; needs cargo-fuzz and a checkout
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent fuzz fatmouse --time 10m
  dissent fuzz square-destroyer mutant:shift-32 --no-replay")]
pub struct Fuzz {
    /// fatmouse or square-destroyer
    problem: String,
    /// A built-in name or mutant:NAME [default: the problem's real solvers]
    solver: Option<String>,
    /// Stop after this long [default: 60s, unless --cases is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after about this many runs
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    cases: Option<u64>,
    /// libFuzzer's seed [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from nothing, not from the target's seed corpus
    #[arg(long)]
    no_replay: bool,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Fuzz) -> Done {
    let seed = seed::asked_for_or_fresh(args.seed);
    let any = AnySubject::open(&Naming::of(&args.problem))?;
    let section =
        with_subject!(&any, |problem| fuzz(args, problem, seed), else Err(NOT_BUILT_IN.to_owned()))?;
    publish(vec![section], Some(seed), &args.reporting)
}

fn fuzz(args: &Fuzz, subject: &impl Subject, seed: u64) -> Result<Section, String> {
    if let Some(name) = &args.solver {
        insist_on_built_in(subject, name)?;
    }
    let target = &Target::find(&subject.corpus_name().replace('-', "_"))?;
    terminal::status("building the fuzz target, which takes a minute or two the first time");
    target.build()?;

    // An artifact may hang its solver or overflow its stack, so it is shrunk in separate processes.
    let mut reporting = args.reporting.clone();
    reporting.running.isolate = true;
    let naming = Naming::of(&args.problem);
    let session = Session::new(&naming, subject, args.solver.as_slice(), &reporting)?;
    let campaign = Campaign {
        target,
        solver: args.solver.as_deref(),
        seed,
        jobs: reporting.jobs(),
        time: args.time.or(args.cases.is_none().then_some(USUAL_TIME)),
        runs: args.cases,
        limits: reporting.running.options().limits(Limits::default()),
        uses_seeds: !args.no_replay,
    };
    let goal = Goal { steps: campaign.runs, time: campaign.time, unit: Some("run") };
    let mut runs = 0;
    let mut section = session.run(goal, |job| {
        let mut run = Run::new(job);
        run.follow(&LibFuzzer::new(job.space, job.oracle, campaign, job.monitor), &job.everyone())?;
        runs = job.monitor.steps();
        Ok(run.shrink_and_save())
    })?;
    if runs == 0 && section.results.is_clean() {
        section.results.troubles.push("nothing was judged: libFuzzer made no runs".to_owned());
    }
    section.evidence = Evidence::FuzzRuns(runs);
    Ok(section)
}

fn insist_on_built_in(subject: &impl Subject, solver: &str) -> Result<(), String> {
    let names: Vec<String> = subject.functions().into_iter().map(|function| function.name).collect();
    if names.iter().any(|name| name == solver) {
        return Ok(());
    }
    let is_a_path = solver.contains(['.', '/']);
    let hint = if is_a_path { "; use `check` on a program".to_owned() } else { suggestion(solver, &names) };
    Err(format!(
        "`{solver}` is not a built-in solver, and libFuzzer needs one that is compiled into its target{hint}"
    ))
}
