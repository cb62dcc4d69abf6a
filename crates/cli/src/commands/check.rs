//! `dissent check`

use std::time::{Duration, Instant};

use clap::Args;
use dissent_engine::runner::parse_time;
use dissent_engine::space::Space;
use dissent_engine::strategy::Plan;
use dissent_engine::verdict::Verdict;
use dissent_engine::work::{Budget, Shard};

use super::against;
use crate::earlier_failures::{Fixes, try_the_last_input};
use crate::input_sources::{InputSources, SourceSearch};
use crate::keys::KeyFlags;
use crate::load::{AlwaysTaken, AnySubject, Naming, with_subject};
use crate::options::{Reporting, parse_count};
use crate::package::{self, PackageCommand, PackageSearch};
use crate::publish::{add_unless_found, publish};
use crate::report::Section;
use crate::search::{Guiding, Search};
use crate::session::Session;
use crate::status::Done;
use crate::time_bound::TimeBound;
use crate::{seed, task};

/// In a shorter run, building the traced copy would cost more cases than its turn is worth. This is the time of the whole
/// run, since its later searches find the build in the cache.
const SHORTEST_WITH_GUIDANCE: Duration = Duration::from_secs(6);
const OWN_SEED: &str =
    "this shard drew a seed of its own, so it is no share of the others' run; give them all the same --seed";

/// Replay the corpus, then search; shrink and save what fails
#[derive(Args)]
#[command(after_help = "\
In --input, `;` ends a line of the input and `,` parts its fields:
  'n: 1..2e5, k: 1..n; a[n]: -1e9..1e9'       a limit may use earlier names; add `sorted` or `distinct`
  'n: 1..100; repeat n; l: 1..99, r: l+1..100; end; k: 1..n'   `repeat` takes all up to `end`, if any
  'cases t: 1..1e4, sum(n) <= 2e5; n: 1..2e5; s: string(n, \"a-z\")'
  'n: 2..1e5; p[n]: permutation; repeat n-1; e: tree(n)'
  'n: 2..1e5, m: n-1..2e5; repeat m; e: graph(n) simple connected, w: 1..1e9'
  'n: 2..1e5; p[i in 2..n]: 1..i-1'           a limit may use the index
  'h: 1..50, w: 1..50; g: grid(h, w, \".#ST\") once(\"ST\")'
  'n: 2..100 where n % 2 == 0; s: brackets(n, \"()\"); a[n]: 1..9; require sum(a) <= 500'
  'n: 1..9, q: 1..9; repeat q; oneof; \"1\", x: 1..9; \"2\", i: 1..n, x: 1..9'   queries of several types

Examples:
  dissent solution.cpp                   with the brute force, the generator and the samples beside it
  dissent solution.cpp --against HEAD    against the last commit
  dissent check solution.cpp --reference brute.py --generator gen.py
  dissent check solution.cpp --reference brute.py --input 'n: 1..2e5; a[n]: 1..1e9'
  dissent check solution.cpp --reference brute.py --like 1.in 2.in
  dissent check fatmouse mutant:never-up --seed 42 --no-replay
  dissent check square-destroyer sticks.cpp --time 1m --sanitize
  dissent check problem.toml solution.cpp other.py --keep-going
  dissent check examples/package --write-tests    a Kattis or Polygon package")]
pub struct Check {
    /// A built-in problem, a problem file or a package; flags or the files beside a solver may stand for it [default: this folder's, or else both built-in problems]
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
    /// Search for this long; set-up and shrinking get as long again, from 8s to 60s [default: until there is evidence, up to 60s]
    #[arg(long, value_parser = parse_time)]
    pub(super) time: Option<Duration>,
    /// Compare answers and speed with the solver as it was at this git revision
    #[arg(long, value_name = "REV")]
    against: Option<String>,
    /// The largest n, or of a description the largest count or length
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
    /// Add to a package the tests that kill the wrong submissions which its own let through
    #[arg(long)]
    write_tests: bool,
    /// Whether the user has left the command's name out, which asks for all that lies beside the solver.
    #[arg(skip)]
    pub(super) is_implied: bool,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

pub fn run(args: &Check) -> Done {
    let _bound = TimeBound::of(Budget::new(args.time));
    let operands: Vec<String> = args.problem.iter().chain(&args.solvers).cloned().collect();
    let taken = if args.is_implied { AlwaysTaken::Everything } else { AlwaysTaken::BruteForce };
    let (naming, ref solvers) = args.keys.find(&operands, taken)?;
    let seed = seed::asked_for_or_fresh(args.seed);
    let plan =
        Plan { seed, cases: args.cases, size: args.size, shard: args.shard, jobs: args.reporting.jobs() };
    let start = Instant::now();
    let reporting = &args.reporting;
    let is_shard = args.shard != Shard::WHOLE;
    let warnings = Vec::from_iter((is_shard && args.seed.is_none()).then(|| OWN_SEED.to_owned()));
    let corpus_error = reporting.corpus_error().filter(|_| !args.no_replay);
    if let Some(open_package) = AnySubject::open_package(&naming, &reporting.opening())? {
        if args.against.is_some() {
            return Err("--against is not for a package; name git:REV:FILE as one more solver".to_owned());
        }
        let search = PackageSearch::Generated {
            plan,
            time: args.time,
            replays: !args.no_replay,
            writes_tests: args.write_tests,
        };
        let command = PackageCommand {
            naming: &naming,
            solvers,
            reporting,
            keep_going: args.keep_going,
            search,
            warnings: &warnings,
            corpus_error: corpus_error.as_deref(),
        };
        return package::run(open_package, &command, start);
    }
    if args.write_tests {
        return Err("--write-tests is for a Kattis or Polygon package".to_owned());
    }
    let mut sections = match &args.against {
        Some(revision) => against::check(args, revision, naming, solvers, plan)?,
        None => check_each(args, naming, solvers, plan)?,
    };
    sections[0].results.warnings.splice(..0, warnings.into_iter().map(Into::into));
    add_unless_found(&mut sections, corpus_error);
    publish(sections, Some(seed), &args.reporting)
}

impl Check {
    /// The verdict after which a problem is searched no further.
    pub(super) fn stop_at(&self) -> Verdict {
        if self.keep_going { Verdict::Error } else { Verdict::Fail }
    }

    /// Only a run that replays the whole corpus can say that a failure is fixed.
    pub(super) fn replays_all(&self) -> bool {
        !self.no_replay && self.shard == Shard::WHOLE && self.size.is_none()
    }
}

fn check_each(args: &Check, naming: Naming, solvers: &[String], plan: Plan) -> Result<Vec<Section>, String> {
    let sources = InputSources::named_or_built_in(naming, &args.reporting.opening())?;
    let fixes = &mut Fixes::new(args.replays_all());
    let check = |SourceSearch { source, reporting, time }: SourceSearch| {
        with_subject!(&source.subject, |subject| {
            let session = &mut Session::new(&source.naming, subject, solvers, reporting)?;
            Ok(vec![search(args, session, plan, time, fixes)?])
        })
    };
    let mut sections = sources.search(&args.reporting, args.time, args.stop_at(), check)?;
    if args.replays_all() {
        try_the_last_input(&sources, &mut sections, &args.reporting, fixes.has_replayed_a_failure);
    }
    Ok(sections)
}

/// Replays and searches.
pub(super) fn search<S: Space>(
    args: &Check,
    session: &mut Session<S>,
    plan: Plan,
    time: Option<Duration>,
    fixes: &mut Fixes,
) -> Result<Section, String> {
    session.keep_going = args.keep_going;
    session.budget = session.budget_for(plan, time);
    let is_guided = plan.cases.is_none()
        && args.time.is_none_or(|time| time >= SHORTEST_WITH_GUIDANCE)
        && session.solvers.first().is_some_and(|it| it.runner.program().is_some());
    // A guess about legality must not lead to inputs that the search would not draw.
    let legality = session.oracle().legality();
    let structure = (is_guided && legality.edited == legality.generated)
        .then(|| session.subject.structure().ok())
        .flatten();
    let examples = &task::Examples { structure: structure.as_deref(), cases: Vec::new() };
    let guiding = if is_guided { Guiding::Automatic(examples) } else { Guiding::Off };
    Search { plan, replays: !args.no_replay, guiding }.run(session, fixes)
}
