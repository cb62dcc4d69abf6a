//! `dissent repro`

use clap::Args;

use crate::cli::options::Reporting;
use crate::cli::progress::Goal;
use crate::cli::session::{Session, publish};
use crate::cli::status::Done;
use crate::cli::watchdog;
use crate::load::{AnySubject, with_subject};
use crate::space::CaseId;
use crate::strategy::Given;
use crate::task;

/// Run one generated case again, and shrink it if it fails
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent repro fatmouse mutant:never-up v1-42-17n5
  dissent repro square-destroyer solution.cpp v1-42-17n4+20n2    two cases in one input")]
pub struct Repro {
    /// A built-in problem or a problem file
    problem: String,
    /// A built-in name, a source file, an executable or cmd:...
    solver: String,
    /// The id from a finding
    case_id: CaseId,
    /// Another solver to compare with, where the reference cannot judge
    #[arg(long, value_name = "SOLVER")]
    peer: Option<String>,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Repro) -> Done {
    watchdog::watch_for_hangs(&args.reporting.running, None);
    let solvers: Vec<String> = args.peer.iter().chain([&args.solver]).cloned().collect();
    let section = with_subject!(&AnySubject::open(&args.problem)?, |subject| {
        let session = Session::new(&args.problem, subject, &solvers, &args.reporting)?;
        session.run(Goal::default(), |job| task::shrink(job, &Given::from_id(job.space, &args.case_id)?))?
    });
    publish(vec![section], Some(args.case_id.seed), &args.reporting)
}
