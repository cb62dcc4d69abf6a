//! `dissent fuzz`

mod cargo_fuzz;

use std::time::Duration;

use clap::Args;

use self::cargo_fuzz::{Campaign, Target};
use crate::cli::args::{Reporting, parse_count, seed_or_fresh};
use crate::cli::progress::Goal;
use crate::cli::session::{Session, publish};
use crate::cli::{Done, terminal};
use crate::engine::{Job, Results};
use crate::load::{AnySubject, Subject, with_subject};
use crate::report::{Evidence, Section};
use crate::runner::{Limits, parse_time};
use crate::strategy::Given;
use crate::text::suggestion;

/// Long enough for coverage to be of any guidance.
const USUAL_TIME: Duration = Duration::from_secs(60);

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
    let seed = seed_or_fresh(args.seed);
    let section = with_subject!(&AnySubject::open(&args.problem)?, |problem| fuzz(args, problem, seed), else {
        Err("libFuzzer needs a solver that is compiled into its target; use `check` on a problem file"
            .to_owned())
    })?;
    publish(vec![section], Some(seed), &args.reporting)
}

fn fuzz<P: Subject>(args: &Fuzz, problem: &P, seed: u64) -> Result<Section, String> {
    let names: Vec<String> = problem.functions().into_iter().map(|function| function.name).collect();
    if let Some(name) = args.solver.as_ref().filter(|name| !names.contains(name)) {
        let hint = if name.contains(['.', '/']) {
            "; use `check` on a program".to_owned()
        } else {
            suggestion(name, &names)
        };
        return Err(format!(
            "`{name}` is not a built-in solver, and libFuzzer needs one that is compiled into its target{hint}"
        ));
    }
    let target = Target::find(&problem.corpus_name().replace('-', "_"))?;
    terminal::status("building the fuzz target, which takes a minute or two the first time");
    target.build()?;

    // An artifact may hang its solver or overflow its stack, so it is shrunk in separate processes.
    let mut reporting = args.reporting.clone();
    reporting.running.isolate = true;
    let job = Session::new(&args.problem, problem, args.solver.as_slice(), &reporting)?;
    let campaign = Campaign {
        solver: args.solver.as_deref(),
        seed,
        jobs: reporting.jobs(),
        time: args.time.or(args.cases.is_none().then_some(USUAL_TIME)),
        runs: args.cases,
        limits: reporting.running.options().limits(Limits::default()),
        uses_seeds: !args.no_replay,
    };
    let mut runs = 0;
    let mut section = job.run(Goal { steps: args.cases, time: campaign.time, unit: Some("run") }, |run| {
        let artifacts = target.fuzz(&campaign, run.monitor)?;
        runs = run.monitor.steps();
        let mut all = Results::default();
        artifacts.iter().try_for_each(|path| minimize(run, path, &mut all))?;
        Ok(all)
    })?;
    if runs == 0 && section.results.findings.is_empty() {
        section.results.troubles.push("nothing was judged: libFuzzer made no runs".to_owned());
    }
    section.evidence = Evidence::FuzzRuns(runs);
    Ok(section)
}

fn minimize<P: crate::space::Space>(
    run: &Job<P>,
    artifact: &std::path::Path,
    all: &mut Results,
) -> Result<(), String> {
    let label = artifact.display().to_string();
    let outcome = run.shrink(&Given::from_artifact(run.space, artifact)?)?;
    if outcome.findings.is_empty() {
        all.troubles.push(format!(
            "{label} fails in the fuzz target but not in this binary; \
             if the checkout has changed, use `cargo run --release -- fuzz`, or see the failure with `cargo fuzz run`"
        ));
    }
    for finding in outcome.findings {
        if all.findings.iter().all(|other| (&other.solver, &other.input) != (&finding.solver, &finding.input))
        {
            all.findings.push(finding);
        }
    }
    all.warnings.extend(outcome.warnings);
    Ok(())
}
