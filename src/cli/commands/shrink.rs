//! `dissent shrink`

use std::path::PathBuf;

use clap::Args;

use crate::cli::options::Reporting;
use crate::cli::progress::Goal;
use crate::cli::session::{Session, publish};
use crate::cli::status::Done;
use crate::cli::watchdog;
use crate::engine::Job;
use crate::load::{AnySubject, with_subject};
use crate::space::Space;
use crate::strategy::Given;
use crate::task;

/// Minimize a failing input
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent shrink problem.toml solution.cpp test-17.in
  dissent shrink fatmouse memo-dfs --bytes fuzz/artifacts/fatmouse/crash-3fa9c2")]
pub struct Shrink {
    /// A built-in problem or a problem file
    problem: String,
    /// A built-in name, a source file, an executable or cmd:...
    solver: String,
    /// An input in the judge's format
    file: PathBuf,
    /// FILE is a libFuzzer artifact
    #[arg(long)]
    bytes: bool,
    /// Another solver to compare with, where the reference cannot judge
    #[arg(long, value_name = "SOLVER")]
    peer: Option<String>,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Shrink) -> Done {
    watchdog::watch_for_hangs(&args.reporting.running, None);
    let solvers: Vec<String> = args.peer.iter().chain([&args.solver]).cloned().collect();
    let section = with_subject!(&AnySubject::open(&args.problem)?, |subject| {
        let session = Session::new(&args.problem, subject, &solvers, &args.reporting)?;
        session.run(Goal::default(), |job| task::shrink(job, &given(args, job)?))?
    });
    publish(vec![section], None, &args.reporting)
}

fn given<S: Space>(args: &Shrink, job: &Job<S>) -> Result<Given<S>, String> {
    if args.bytes {
        Given::from_artifact(job.space, &args.file)
    } else {
        Given::from_file(job.space, job.oracle, &args.file)
    }
}
