//! `dissent fuzz`

mod built_in;
mod rust_test;

use std::ffi::OsString;
use std::time::Duration;

use clap::Args;
use dissent_engine::runner::{Tracer, parse_time};
use dissent_engine::space::Space;
use dissent_engine::strategy::Plan;
use dissent_engine::verdict::Verdict;
use dissent_engine::work::{Budget, Shard};

use crate::earlier_failures::{Fixes, try_the_last_input};
use crate::input_sources::{InputSource, InputSources, SourceSearch};
use crate::keys::KeyFlags;
use crate::load::{AnySubject, Naming, Subject, may_be_a_program, with_built_in, with_subject};
use crate::options::{Reporting, parse_count};
use crate::progress::Goal;
use crate::publish::{add_unless_found, publish};
use crate::report::{Evidence, Section};
use crate::search::{Guiding, Search};
use crate::session::Session;
use crate::status::Done;
use crate::time_bound::TimeBound;
use crate::{seed, task};

/// This is long enough for coverage to be of any guidance.
const USUAL_TIME: Duration = Duration::from_secs(60);

/// Search for longer, under the guidance of what the solver does, or look for its slowest input
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent fuzz problem.toml solution.cpp
  dissent fuzz solution.py --reference brute.py --input 'n: 1..50; a[n]: 1..1e9'
  dissent fuzz problem.toml solution.cpp --slowest
  dissent fuzz --test kadane_agrees                in a Rust crate whose test uses the library
  dissent fuzz square-destroyer mutant:shift-32    a built-in solver needs cargo-fuzz and a checkout")]
pub struct Fuzz {
    /// A built-in problem, a problem file or a package; flags may stand for it
    problem: Option<String>,
    /// A source file, an executable, cmd:... or a built-in name [default: the problem's own]
    solver: Option<String>,
    /// Run this #[test] of the Rust crate in the current folder under libFuzzer
    #[arg(long, value_name = "NAME", conflicts_with_all = rust_test::OTHER_ARGUMENTS)]
    test: Option<String>,
    /// With --test, more arguments for `cargo test`, such as --features simd
    #[arg(last = true, value_name = "CARGO_ARGUMENTS", requires = "test")]
    cargo_arguments: Vec<OsString>,
    /// Look for a time-out, or else for the slowest input
    #[arg(long)]
    slowest: bool,
    /// Stop after this long [default: 60s, unless --cases is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Stop after about this many runs
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    cases: Option<u64>,
    /// The seed of the search [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For a program: the largest n, or of a description the largest count or length
    #[arg(long, value_name = "N", value_parser = parse_count::<usize>)]
    size: Option<usize>,
    /// Start from nothing: not from the corpus, nor from what earlier runs kept
    #[arg(long)]
    no_replay: bool,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

pub fn run(args: &Fuzz) -> Done {
    if let Some(name) = &args.test {
        return rust_test::fuzz(args, name);
    }
    let (naming, solver) = args.keys.split_off_solver(&args.problem, &args.solver)?;
    let plan = Plan {
        seed: seed::asked_for_or_fresh(args.seed),
        cases: args.cases,
        size: args.size,
        shard: Shard::WHOLE,
        jobs: args.reporting.jobs(),
    };
    let bound = TimeBound::of(Budget::new(args.time));
    let sources = InputSources::open(naming, &args.reporting.opening())?;
    let solver = solver.as_deref();
    let is_for_libfuzzer = !args.slowest && !solver.is_some_and(may_be_a_program);
    let corpus_error = args.reporting.corpus_error().filter(|_| !args.no_replay && !args.slowest);
    let usual_time = USUAL_TIME / if args.slowest { 1 } else { sources.all.len() as u32 };
    let replays_all = !args.no_replay && args.size.is_none();
    let fixes = &mut Fixes::new(replays_all);
    let mut search = |source: &InputSource, reporting: &Reporting, time| {
        let budget = Budget::new(time).or_fixed(usual_time, args.cases);
        with_subject!(&source.subject, |subject| {
            let session = isolated_session(&source.naming, subject, solver, reporting, budget)?;
            if args.slowest { slowest(session, plan) } else { guided(session, plan, !args.no_replay, fixes) }
        })
    };
    let mut sections = match sources.best_described() {
        InputSource { naming, subject: AnySubject::BuiltIn(any), .. } if is_for_libfuzzer => {
            // Cargo takes minutes over the target, so the time counts from the start of the search.
            drop(bound);
            vec![with_built_in!(any, |problem| built_in::fuzz(args, naming, solver, problem, plan))?]
        }
        source if args.slowest => vec![search(source, &args.reporting, args.time)?],
        _ => {
            let each = |SourceSearch { source, reporting, time }: SourceSearch| {
                Ok(vec![search(source, reporting, time)?])
            };
            let mut sections = sources.search(&args.reporting, args.time, Verdict::Fail, each)?;
            if replays_all {
                try_the_last_input(&sources, &mut sections, &args.reporting, fixes.has_replayed_a_failure);
            }
            sections
        }
    };
    add_unless_found(&mut sections, corpus_error);
    publish(sections, Some(plan.seed), &args.reporting)
}

/// Only a process can be timed and stopped, and an input may hang its solver or overflow its stack.
fn isolated_session<'a, S: Space>(
    naming: &'a Naming,
    subject: &'a dyn Subject<S>,
    solver: Option<&str>,
    reporting: &Reporting,
    budget: Budget,
) -> Result<Session<'a, S>, String> {
    let mut reporting = reporting.clone();
    reporting.running.isolate = true;
    let mut session = Session::new(naming, subject, solver.map(String::from).as_slice(), &reporting)?;
    session.budget = budget;
    Ok(session)
}

/// The first solver is traced, and any others are judged on the same inputs.
fn guided<S: Space>(
    mut session: Session<S>,
    plan: Plan,
    replays: bool,
    fixes: &mut Fixes,
) -> Result<Section, String> {
    let Some(tracer) = tracer_or_warning(&mut session, "the search has no guidance") else {
        return Search { plan, replays, guiding: Guiding::Off }.run(&mut session, fixes);
    };
    let structure = session.subject.structure();
    if let Err(reason) = &structure {
        session.warnings.push(format!("inputs are only drawn, and not mutated: {reason}"));
    }
    let examples =
        &task::Examples { structure: structure.as_deref().ok(), cases: session.subject.examples() };
    let traced_copy = &task::TracedCopy::from(Ok(tracer));
    Search { plan, replays, guiding: Guiding::AskedFor(examples, traced_copy) }.run(&mut session, fixes)
}

fn slowest<S: Space>(mut session: Session<S>, plan: Plan) -> Result<Section, String> {
    // The slowest input is one solver's.
    session.solvers.truncate(1);
    let structure = session
        .subject
        .structure()
        .map_err(|reason| format!("--slowest needs a description; give --input: {reason}"))?;
    let tracer = tracer_or_warning(&mut session, "patterns are only timed");
    let mut evidence = Evidence::Tallies;
    let mut section =
        session.run(Goal { unit: Some("pattern"), ..Goal::of(plan, session.budget) }, |job| {
            let (results, slowest_search) = task::slowest(job, plan, &*structure, tracer.as_deref());
            evidence = Evidence::SlowestSearch(slowest_search);
            Ok(results)
        })?;
    section.evidence = evidence;
    Ok(section)
}

/// Builds the traced copy of the first solver. If there can be none, a warning says so, with the `consequence`.
fn tracer_or_warning<S: Space>(session: &mut Session<S>, consequence: &str) -> Option<Box<dyn Tracer>> {
    let solver = &session.solvers[0];
    let warn = |reason| {
        session.warnings.push(format!("{} cannot be traced, so {consequence}: {reason}", solver.name))
    };
    solver.runner.tracer().map_err(warn).ok()
}
