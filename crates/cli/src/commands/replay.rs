//! `dissent replay`

use std::time::Instant;

use clap::Args;
use dissent_engine::execution::Results;
use dissent_engine::space::Space;
use dissent_engine::verdict::Verdict;
use dissent_engine::work::Shard;

use crate::input_sources::{InputSource, InputSources, SourceSearch};
use crate::keys::KeyFlags;
use crate::load::{AlwaysTaken, AnySubject, JudgedInputs, Naming, Opening, Subject, with_subject};
use crate::options::Reporting;
use crate::package::{self, PackageCommand, PackageSearch};
use crate::progress::Goal;
use crate::publish::print_report;
use crate::report::{Evidence, Section};
use crate::session::Session;
use crate::status::Done;
use crate::task;

const NOTHING_SAVED: &str = "no finding is saved for these flags; another --reference or --input, or an edited generator or sample, has a corpus of its own";

/// Run the regression corpus only, and a package's stored tests
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent replay
  dissent replay fatmouse mouse.cpp
  dissent replay problem.toml --refresh    after fixing the reference or a range")]
pub struct Replay {
    /// A built-in problem, a problem file or a package; flags may stand for it [default: both built-in problems]
    problem: Option<String>,
    /// Built-in names, source files, executables or cmd:... [default: the problem's own]
    #[arg(value_name = "SOLVER")]
    solvers: Vec<String>,
    /// Run only this share of the entries, with I from 0
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
    /// Look for one finding of each kind for each solver
    #[arg(long)]
    keep_going: bool,
    /// Run no solver, but rewrite stored answers from the reference, and set aside entries that are no longer legal
    #[arg(long, conflicts_with = "keep_going")]
    refresh: bool,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
    #[command(flatten)]
    pub(super) reporting: Reporting,
}

pub fn run(args: &Replay) -> Done {
    let operands: Vec<String> = args.problem.iter().chain(&args.solvers).cloned().collect();
    let (naming, ref solvers) = args.keys.find(&operands, AlwaysTaken::BruteForce)?;
    let start = Instant::now();
    let reporting = &args.reporting;
    let opening = &args.reporting.opening();
    reporting.corpus_error().map_or(Ok(()), Err)?;

    if !args.refresh
        && let Some(open_package) = AnySubject::open_package(
            &naming,
            &Opening { judged_inputs: JudgedInputs::Stored, ..reporting.opening() },
        )?
    {
        let search = PackageSearch::Corpus(args.shard);
        let keep_going = args.keep_going;
        return package::run(
            open_package,
            &PackageCommand {
                naming: &naming,
                solvers,
                reporting,
                keep_going,
                search,
                warnings: &[],
                corpus_error: None,
            },
            start,
        );
    }
    let sources = InputSources::named_or_built_in(naming, opening)?;
    let mut sections =
        sources.search(reporting, None, Verdict::Error, |SourceSearch { source, reporting, .. }| {
            let section = with_subject!(&source.subject, |subject| match args.refresh {
                true => refresh(args, &source.naming, solvers, subject, reporting),
                false => replay(args, &source.naming, solvers, subject, reporting),
            })?;
            Ok(vec![section])
        })?;
    let has_no_corpus =
        |source: &InputSource| source.naming.problem.is_none() && !source.corpus(reporting).folder.exists();
    if let Some(first) =
        sections.first_mut().filter(|_| !args.refresh && sources.all.iter().all(has_no_corpus))
    {
        first.results.warnings.push(NOTHING_SAVED.into());
    }
    print_report(sections, None, &args.reporting)
}

fn replay<S: Space>(
    args: &Replay,
    naming: &Naming,
    solvers: &[String],
    subject: &dyn Subject<S>,
    reporting: &Reporting,
) -> Result<Section, String> {
    let mut session = Session::cold(naming, subject, solvers, reporting)?;
    session.keep_going = args.keep_going;
    session.replay(args.shard)
}

fn refresh<S: Space>(
    args: &Replay,
    naming: &Naming,
    solvers: &[String],
    subject: &dyn Subject<S>,
    reporting: &Reporting,
) -> Result<Section, String> {
    let mut entries = Vec::new();
    let mut section = Session::without_solvers(naming, subject, reporting)?.run(Goal::default(), |job| {
        let mut results = Results::default();
        (entries, results.errors) = task::refresh(job, args.shard)?;
        Ok(results.requiring_an_end())
    })?;
    if !solvers.is_empty() {
        section.results.warnings.push("--refresh runs no solver; replay again without it".into());
    }
    section.evidence = Evidence::Refresh(entries);
    Ok(section)
}
