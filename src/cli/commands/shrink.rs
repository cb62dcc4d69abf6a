//! `dissent shrink`

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;

use super::Job;
use crate::cli::args::Reporting;
use crate::cli::progress::Goal;
use crate::cli::{Done, report, watchdog};
use crate::load::{AnySubject, with_subject};
use crate::space::Space;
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
    let section = with_subject!(&AnySubject::open(&args.problem)?, |problem| {
        let job = Job::new(&args.problem, problem, std::slice::from_ref(&args.solver), &args.reporting)?;
        job.judge(Goal::default(), |run| match args.bytes {
            true => run.shrink_cases(artifact(run.problem, &args.file)?, &args.file.to_string_lossy()),
            false => run.shrink_file(&args.file),
        })?
    });
    report::publish(&[section], None, &args.reporting)
}

/// The case that a file of libFuzzer's stands for.
pub fn artifact<P: Space>(problem: &P, path: &Path) -> Result<Vec<P::Case>, String> {
    let mut bytes = Vec::new();
    open_bounded(path)
        .and_then(|mut file| file.read_to_end(&mut bytes))
        .map_err(|error| format!("{}: {error}", path.display()))?;
    let choices = &mut crate::space::Choices::from_bytes(&bytes);
    let size = crate::space::size_from_bytes(choices, problem.max_size());
    problem.generated(choices, size).map_err(|halt| halt.to_string())
}
