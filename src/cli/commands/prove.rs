//! `dissent prove`

use std::time::Duration;

use clap::Args;

use super::Job;
use crate::cli::args::{Reporting, parse_count};
use crate::cli::progress::Goal;
use crate::cli::report::{self, Proof, Section};
use crate::cli::{Done, watchdog};
use crate::engine::Outcome;
use crate::engine::proof::ProofPlan;
use crate::load::{AnySubject, Subject, with_subject};
use crate::runner::parse_time;
use crate::store::{Claim, ProofRecord, add_up_shards, fingerprint};
use crate::work::{Shard, interrupted};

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
    let section = with_subject!(&AnySubject::open(&args.problem)?, |problem| prove(args, problem), else {
        Err("`prove` is for the built-in problems, whose inputs it can go through; use `check` on a problem file".to_owned())
    })?;
    report::publish(&[section], None, &args.reporting)
}

fn prove<P: crate::builtin::BuiltIn + 'static>(args: &Prove, problem: &P) -> Result<Section, String> {
    let bounds = problem.bounds(args.size, args.max_value)?;
    let mut job = Job {
        shard: args.shard,
        ..Job::new(&args.problem, problem, args.solver.as_slice(), &args.reporting)?
    };
    job.solvers.truncate(1);
    let solver = &job.solvers[0];
    let is_program = solver.runner.reads_files();
    let stages = problem.stages(bounds, is_program)?;
    let build = fingerprint(&solver.runner.build()?);
    let claim = Claim { problem: problem.name().to_owned(), solver: solver.name.clone(), build, bounds };
    let mut record = ProofRecord::new(claim, args.shard, stages.iter().map(|stage| (stage.n, stage.units)));
    let folder = problem.corpus(args.reporting.corpus.as_deref()).proofs_folder();
    let path = &record.path(&folder);

    let mut confirmed_from = None;
    if args.confirm {
        confirmed_from = Some(add_up_shards(&mut record, &folder)?);
    } else if !args.restart {
        record =
            record.resumed(path).map_err(|refusal| format!("{refusal}; use --restart to begin again"))?;
    }
    let earlier = record.inputs();
    let plan = ProofPlan { bounds, jobs: args.reporting.jobs(), time: args.time, path };
    let goal = Goal { steps: Some(record.units()), time: args.time, unit: Some("unit") };
    let mut section = job.run(goal, |run| {
        Ok(if args.confirm { Outcome::default() } else { run.prove(&stages, &plan, &mut record) })
    })?;
    if interrupted() && !record.is_complete() && section.outcome.findings.is_empty() {
        section.outcome.troubles.push("the proof was interrupted; the same command resumes it".to_owned());
    }
    section.proof = Some(Proof {
        methods: stages.iter().map(|stage| stage.method).collect(),
        not_covered: problem.not_covered(bounds, is_program),
        path: path.exists().then(|| path.display().to_string()),
        record,
        earlier,
        confirmed_from,
    });
    Ok(section)
}
