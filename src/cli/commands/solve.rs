//! `dissent solve`

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::Args;

use crate::cli::args::Running;
use crate::cli::{Done, Status, terminal, watchdog};
use crate::load::{AnySubject, Subject, with_subject};
use crate::oracle::{Role, Stop};
use crate::runner::{Patience, Terms};
use crate::space::{Input, Space, read_each};
use crate::store::LARGEST_FILE;
use crate::text::printable;

/// Answer an input, in the judge's format
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent solve fatmouse < cheese.in
  dissent solve square-destroyer sticks.in --explain
  dissent solve problem.toml test.in --solver solution.cpp")]
pub struct Solve {
    /// A built-in problem or a problem file
    problem: String,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Any SOLVER [default: the built-in solver, or the problem file's reference]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Draw each case after its answer, with a checked best solution
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: &Solve) -> Done {
    with_subject!(&AnySubject::open(&args.problem)?, |problem| solve(args, problem))
}

fn solve<P: Subject>(args: &Solve, subject: &P) -> Done {
    let (problem, options) = (subject.space(), &args.running.options());
    let (solver, role) = match &args.solver {
        Some(name) => (crate::load::solver(subject, name, options)?, Role::Solver),
        None => subject.answerer(options)?,
    };
    let (label, source): (String, Box<dyn Read>) =
        match args.file.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(path) => (
                path.display().to_string(),
                Box::new(File::open(path).map_err(|error| format!("{}: {error}", path.display()))?),
            ),
            None => ("<stdin>".to_owned(), Box::new(io::stdin().lock())),
        };
    let unreadable = |error| format!("{label}:{error}");
    let explanation = |case: &_| if args.explain { subject.explain(case) } else { String::new() };
    let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    let run = |input: &Input<P::Space>| {
        solver.runner.run(input, Terms::blind(Patience::Full)).map_err(|error| role.blame(error))
    };
    let ran = match solver.runner.reads_files() {
        // A function answers as the cases stream by, so memory does not grow with the file.
        false => {
            let mut ran = Ok(());
            let read = read_each(problem, source, |case| {
                ran = run(&Input::single(problem, &case))
                    .map(|output| written = write!(out, "{}{}", output.answers.text(), explanation(&case)));
                if ran.is_ok() && written.is_ok() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            ran.map(|()| read)
        }
        true => {
            let mut source = source.take(LARGEST_FILE + 1);
            let cases = crate::space::read_all(problem, &mut source);
            if source.limit() == 0 {
                return Err(format!("{label}: larger than the limit of {} MiB", LARGEST_FILE >> 20));
            }
            let (cases, ()) = (cases.map_err(unreadable)?, watchdog::catch_interrupts());
            let input = Input::new(problem, &cases);
            subject
                .validator()?
                .map_or(Ok(()), |validator| validator.admit(input.text()))
                .and_then(|()| run(&input))
                .map(|output| {
                    written = write!(
                        out,
                        "{}{}",
                        printable(&output.answers.text()),
                        cases.iter().map(explanation).collect::<String>()
                    );
                    Ok(())
                })
        }
    };
    terminal::written(written.and_then(|()| out.flush()))?;
    match ran {
        Ok(read) => read.map(|()| Status::Clean).map_err(unreadable),
        Err(stop @ Stop::Fault(_)) if role == Role::Solver => {
            terminal::error(&format!("{}: {stop}", solver.name));
            Ok(Status::Finding)
        }
        Err(stop @ Stop::Fault(_)) => Err(format!("{}: {stop}", solver.name)),
        Err(stop) => Err(format!("{label}: {stop}")),
    }
}
