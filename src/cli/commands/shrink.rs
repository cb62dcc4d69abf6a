//! `dissent shrink`

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Job;
use crate::cli::args::Reporting;
use crate::cli::progress::Goal;
use crate::cli::subject::{AnyProblem, with_problem};
use crate::cli::{Done, report, watchdog};
use crate::problem::{Problem, case_from_bytes};
use crate::store::open_bounded;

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
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: &Shrink) -> Done {
    watchdog::watch_for_hangs(&args.reporting.running, None);
    let section = with_problem!(&AnyProblem::open(&args.problem)?, |problem| {
        let job = Job::new(&args.problem, problem, std::slice::from_ref(&args.solver), &args.reporting)?;
        job.judge(Goal::default(), |run| match args.bytes {
            true => run.shrink_cases(vec![artifact(problem, &args.file)?], &args.file.to_string_lossy()),
            false => run.shrink_file(&args.file),
        })?
    });
    report::publish(&[section], None, &args.reporting)
}

/// The case that a file of libFuzzer's stands for.
pub fn artifact<P: Problem>(problem: &P, path: &Path) -> Result<P::Case, String> {
    let mut bytes = Vec::new();
    open_bounded(path)
        .and_then(|mut file| file.read_to_end(&mut bytes))
        .map_err(|error| format!("{}: {error}", path.display()))?;
    Ok(case_from_bytes(problem, &bytes))
}
