//! `dissent replay`

use clap::Args;

use crate::cli::options::Reporting;
use crate::cli::progress::Goal;
use crate::cli::session::{Session, publish};
use crate::cli::status::Done;
use crate::cli::watchdog;
use crate::load::{AnySubject, with_subject};
use crate::task;
use crate::work::Shard;

/// Run the regression corpus only
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent replay
  dissent replay fatmouse solution.cpp --corpus tests/corpus")]
pub struct Replay {
    /// A built-in problem or a problem file [default: both built-in problems]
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
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Replay) -> Done {
    watchdog::watch_for_hangs(&args.reporting.running, None);
    let mut sections = Vec::new();
    for (name, any) in &AnySubject::named_or_all(args.problem.as_deref())? {
        sections.push(with_subject!(any, |subject| {
            let mut session = Session::new(name, subject, &args.solvers, &args.reporting)?;
            session.keep_going = args.keep_going;
            session.run(Goal::default(), |job| Ok(task::replay(job, args.shard)))?
        }));
    }
    publish(sections, None, &args.reporting)
}
