//! `dissent prove`

use std::path::Path;
use std::time::Duration;

use clap::Args;

use crate::builtin::BuiltIn;
use crate::cli::options::{Reporting, parse_count};
use crate::cli::progress::Goal;
use crate::cli::session::{Session, publish};
use crate::cli::status::Done;
use crate::cli::watchdog;
use crate::engine::{Results, Run};
use crate::load::{AnySubject, Naming, with_subject};
use crate::report::{Evidence, ProofSummary, Section};
use crate::runner::parse_time;
use crate::store::{Census, Claim, ProofRecord, add_up_shards, fingerprint};
use crate::strategy::proof::{Proof, ProofPlan};
use crate::work::{Shard, interrupted};

const NOT_BUILT_IN: &str =
    "`prove` is for the built-in problems, whose inputs it can go through; use `check` on a problem file";

/// Check every input up to a size, with no sampling
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent prove square-destroyer --size 4
  dissent prove fatmouse solution.cpp --size 3 --max-value 4
  dissent prove square-destroyer --size 5 --shard 7/100    one share; run it again to resume
  dissent prove square-destroyer --size 5 --confirm        add up the shards' records")]
pub struct Prove {
    /// fatmouse or square-destroyer
    problem: String,
    /// A built-in name, a source file, an executable or cmd:... [default: the problem's own]
    solver: Option<String>,
    /// The largest n [default: 3 for fatmouse, 4 for square-destroyer]
    #[arg(long, value_name = "N", value_parser = parse_count::<usize>)]
    size: Option<usize>,
    /// The most cheese in a cell [default: 3]
    #[arg(long, value_name = "N")]
    max_value: Option<u8>,
    /// Stop after this long; the same command resumes
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Prove only this share, with I from 0
    #[arg(long, value_name = "I/N", default_value_t = Shard::WHOLE, hide_default_value = true)]
    shard: Shard,
    /// Ignore recorded progress and start again
    #[arg(long)]
    restart: bool,
    /// Run nothing, but confirm from the shards' records that the proof is complete
    #[arg(long, conflicts_with_all = ["shard", "restart", "time"])]
    confirm: bool,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Prove) -> Done {
    watchdog::watch_for_hangs(&args.reporting.running, None);
    let any = AnySubject::open(&Naming::of(&args.problem))?;
    let section = with_subject!(&any, |problem| prove(args, problem), else Err(NOT_BUILT_IN.to_owned()))?;
    publish(vec![section], None, &args.reporting)
}

fn prove<P: BuiltIn + 'static>(args: &Prove, problem: &P) -> Result<Section, String> {
    let bounds = problem.bounds(args.size, args.max_value)?;
    let naming = Naming::of(&args.problem);
    let mut session = Session::new(&naming, problem, args.solver.as_slice(), &args.reporting)?;
    session.solvers.truncate(1);
    let solver = &session.solvers[0];
    let is_program = solver.runner.reads_files();
    let stages = &problem.stages(bounds, is_program)?;
    let identity = solver.runner.identity()?;
    let (build, modules) = (fingerprint(&identity.command), Some(fingerprint(&identity.modules)));
    let claim =
        Claim { problem: problem.name().to_owned(), solver: solver.name.clone(), build, modules, bounds };
    let unbegun = ProofRecord::new(claim, args.shard, stages.iter().map(|stage| (stage.n, stage.units)));
    let folder = session.corpus.proofs_folder();
    let path = &unbegun.path(&folder);
    let census = &|shard, stage: usize, units| problem.inputs_in(&stages[stage], bounds, shard, units);
    let (mut record, confirmed_from) = progress_so_far(args, unbegun, &folder, census)?;
    let earlier_inputs = record.inputs();

    let plan = ProofPlan { stages, jobs: args.reporting.jobs(), time: args.time, path };
    let goal = Goal { steps: Some(record.units()), time: args.time, unit: Some("unit") };
    let mut section = session.run(goal, |job| {
        job.monitor.advance(record.units_done());
        if args.confirm {
            return Ok(Results::default());
        }
        let mut run = Run::new(job);
        run.follow_despite_trouble(&Proof::new(problem, &plan, &mut record), &job.everyone());
        Ok(run.shrink_and_save())
    })?;
    if interrupted() && !record.is_complete() && section.results.findings.is_empty() {
        section.results.troubles.push("the proof was interrupted; the same command resumes it".to_owned());
    }
    section.evidence = Evidence::Proof(Box::new(ProofSummary {
        methods: stages.iter().map(|stage| stage.method).collect(),
        not_covered: problem.not_covered(bounds, is_program),
        path: path.exists().then(|| path.display().to_string()),
        record,
        earlier_inputs,
        confirmed_from,
    }));
    Ok(section)
}

/// The record to go on from and, with `--confirm`, the number of shards that it was added up from.
fn progress_so_far(
    args: &Prove,
    mut record: ProofRecord,
    folder: &Path,
    census: Census,
) -> Result<(ProofRecord, Option<u64>), String> {
    if args.confirm {
        let shards = add_up_shards(&mut record, folder, census)?;
        return Ok((record, Some(shards)));
    }
    if !args.restart {
        let path = record.path(folder);
        record = record
            .resumed(&path, census)
            .map_err(|refusal| format!("{refusal}; use --restart to begin again"))?;
    }
    Ok((record, None))
}
