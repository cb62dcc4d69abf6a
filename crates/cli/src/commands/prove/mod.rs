//! `dissent prove`

mod attempt;
mod described;

use std::time::Duration;

use clap::Args;
use dissent_engine::runner::parse_time;
use dissent_engine::work::{Budget, Shard};
use dissent_problems::BuiltIn;
use dissent_proof::{Scope, Tabled};

use self::attempt::Attempt;
use crate::input_sources::{InputSource, InputSources};
use crate::keys::KeyFlags;
use crate::load::{AnySubject, Naming, with_built_in};
use crate::options::{Reporting, parse_count};
use crate::progress::Goal;
use crate::publish::{add_unless_found, publish};
use crate::report::{Evidence, Section};
use crate::session::Session;
use crate::status::Done;
use crate::time_bound::TimeBound;

const NOT_DESCRIBED: &str =
    "`prove` goes through the inputs of a description, and a generator gives none; add an --input";

/// Check every input up to a size, with no sampling
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent prove problem.toml solution.cpp --size 6 --max-value 4
  dissent prove problem.toml solution.cpp --time 1m        as far as it gets
  dissent prove square-destroyer --size 5 --shard 0/2      one share; run it again to resume
  dissent prove square-destroyer --size 5 --shard 1/2
  dissent prove square-destroyer --size 5 --confirm        add up the shards' records")]
pub struct Prove {
    /// A built-in problem, a problem file or a package; flags may stand for it
    problem: Option<String>,
    /// A built-in name, a source file, an executable or cmd:... [default: the problem's own]
    solver: Option<String>,
    /// The largest count or length [default: as far as --time allows; 3 for fatmouse, 4 for square-destroyer]
    #[arg(long, value_name = "N", value_parser = parse_count::<usize>)]
    size: Option<usize>,
    /// The largest magnitude of other numbers [default: what is affordable; 3 for fatmouse]
    #[arg(long, value_name = "N", value_parser = parse_magnitude)]
    max_value: Option<u64>,
    /// Stop after this long; the same command resumes [default: 30s if nothing else bounds the proof]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Prove only this share, with I from 0; a problem of your own then needs a --size
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
    /// Ignore recorded progress and start again
    #[arg(long)]
    restart: bool,
    /// Run no solver, but confirm from the shards' records that the proof is complete
    #[arg(long, conflicts_with_all = ["shard", "restart", "time"])]
    confirm: bool,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

fn parse_magnitude(text: &str) -> Result<u64, String> {
    text.parse().or_else(|_| parse_count(text)).map_err(|_| "expected a whole number from 0".to_owned())
}

pub fn run(args: &Prove) -> Done {
    let _bound = TimeBound::of(Budget::new(args.time));
    let (naming, solver) = args.keys.split_off_solver(&args.problem, &args.solver)?;
    let sources = InputSources::open(naming, &args.reporting.opening())?;
    let InputSource { naming, subject: any, .. } = sources.best_described();
    let solvers = solver.as_slice();
    let is_missing = args.reporting.corpus.as_ref().is_some_and(|folder| !folder.exists());
    let corpus_error = args.reporting.corpus_error().filter(|_| is_missing);
    let section = match any {
        AnySubject::BuiltIn(any) => with_built_in!(any, |problem| prove(args, naming, solvers, problem)),
        AnySubject::Described(subject) => described::prove(args, naming, solvers, &**subject),
        AnySubject::Opaque(_) => Err(NOT_DESCRIBED.to_owned()),
    }?;
    let mut sections = vec![section];
    add_unless_found(&mut sections, corpus_error);
    publish(sections, None, &args.reporting)
}

fn prove<P: BuiltIn + 'static>(
    args: &Prove,
    naming: &Naming,
    solvers: &[String],
    problem: &P,
) -> Result<Section, String> {
    let bounds = problem.bounds(args.size, args.max_value)?;
    let mut session = Session::new(naming, problem, solvers, &args.reporting)?;
    session.solvers.truncate(1);
    session.budget = Budget::new(args.time);
    let scope = Scope { bounds, is_program: session.solvers[0].runner.reads_files() };
    let method = &Tabled::new(problem, scope)?;
    let mut attempt = Attempt::not_started(args, &session, problem, method)?;
    attempt.take_up_records().map_err(|refusal| attempt.with_advice(refusal))?;
    let goal = Goal { steps: Some(attempt.record.units()), time: args.time, unit: Some("unit") };
    let mut section = attempt.advance(goal, attempt.record.units_done(), None)?;
    section.evidence = Evidence::Proof(attempt.summary(&mut section.results).into());
    Ok(section)
}
