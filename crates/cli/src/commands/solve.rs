//! `dissent solve`

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use dissent_engine::oracle::{NotPassed, Role};
use dissent_engine::runner::{Answers, RunOptions, Runner, TimeoutPolicy, run_isolated};
use dissent_engine::space::{Input, Space, read_all, read_each};
use dissent_engine::store::{LARGEST_FILE, too_large};
use dissent_engine::text::{ReadError, about, printable};

use crate::keys::KeyFlags;
use crate::load::{AnySubject, JudgedInputs, Opening, Subject, with_subject};
use crate::options::Running;
use crate::status::{Done, Status};
use crate::{signals, terminal};

/// Answer an input, in the judge's format
#[derive(Args)]
#[command(after_help = "\
Examples:
  dissent solve fatmouse < cheese.in
  dissent solve square-destroyer sticks.in --explain
  dissent solve problem.toml 1.in --solver solution.cpp")]
pub struct Solve {
    /// A built-in problem, a problem file or a package; flags may stand for it
    problem: Option<PathBuf>,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Any SOLVER [default: the built-in solver, or the problem file's reference]
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    /// Draw each case after its answer, with a checked best solution
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    pub(super) keys: KeyFlags,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: &Solve) -> Done {
    let operands: Vec<&PathBuf> = args.problem.iter().chain(&args.file).collect();
    let (naming, files @ ([] | [_])) = args.keys.split(&operands) else {
        return Err("expected one FILE".to_owned());
    };
    let judged_inputs = if args.solver.is_some() { JudgedInputs::None } else { JudgedInputs::Any };
    let opening = &Opening { judged_inputs, ..Opening::default() };
    with_subject!(&AnySubject::open(&naming, opening)?, |subject| solve(
        args,
        files.first().map(|file| file.as_path()),
        subject
    ))
}

fn solve<S: Space>(args: &Solve, file: Option<&Path>, subject: &dyn Subject<S>) -> Done {
    subject.warnings().iter().for_each(|warning| terminal::warning(warning));
    let options = &args.running.options();
    let (solver, role) = match &args.solver {
        Some(name) => (subject.solver(name, options)?, Role::Solver),
        None => subject.answerer(options)?,
    };
    let (label, source) = open(file)?;
    let answerer = Answerer { subject, runner: &*solver.runner, role, explains: args.explain };
    let mut out = BufWriter::new(io::stdout().lock());
    let answered = if solver.runner.reads_files() {
        answerer.all_at_once(source, &mut out)
    } else {
        answerer.case_by_case(source, &mut out)
    };
    terminal::written(out.flush())?;
    match answered {
        Ok(()) => Ok(Status::Clean),
        Err(SolveError::Writing(error)) => terminal::written(Err(error)).map(|()| Status::Clean),
        Err(SolveError::Reading(error)) => Err(error.in_file(label)),
        Err(SolveError::TooLarge) => Err(format!("{label}: {}", too_large())),
        Err(SolveError::Setup(error)) => Err(error),
        Err(SolveError::Running(ref not_passed @ NotPassed::Failed(ref failure)))
            if failure.is_solver_failure() =>
        {
            terminal::error(&format!("{}: {not_passed}", solver.name));
            Ok(Status::Finding)
        }
        Err(SolveError::Running(ref not_passed @ NotPassed::Failed(ref failure))) if failure.role == role => {
            Err(format!("{}: {not_passed}", solver.name))
        }
        Err(SolveError::Running(ref not_passed @ NotPassed::Failed(ref failure))) => {
            Err(format!("the {} is broken: {not_passed}", failure.role))
        }
        Err(SolveError::Running(not_passed)) => Err(format!("{label}: {not_passed}")),
    }
}

/// The input, and what to call it in a message.
fn open(file: Option<&Path>) -> Result<(String, Box<dyn Read>), String> {
    Ok(match file.filter(|path| path.as_os_str() != "-") {
        Some(path) => (path.display().to_string(), Box::new(File::open(path).map_err(about(path))?)),
        None => ("<stdin>".to_owned(), Box::new(io::stdin().lock())),
    })
}

/// What keeps an input from being answered in full.
enum SolveError {
    Setup(String),
    Reading(ReadError),
    TooLarge,
    Running(NotPassed),
    Writing(io::Error),
}

struct Answerer<'a, S: Space> {
    subject: &'a dyn Subject<S>,
    runner: &'a dyn Runner<S>,
    role: Role,
    explains: bool,
}

impl<S: Space> Answerer<'_, S> {
    /// Answers as the cases stream by, so memory does not grow with the file.
    fn case_by_case(&self, source: impl Read, out: &mut impl Write) -> Result<(), SolveError> {
        let space = self.subject.space();
        let mut answered = Ok(());
        let read = read_each(space, source, |case| {
            answered = self.answer(&Input::single(space, &case), out);
            if answered.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        answered.and(read.map_err(SolveError::Reading))
    }

    fn all_at_once(&self, source: impl Read, out: &mut impl Write) -> Result<(), SolveError> {
        let mut source = source.take(LARGEST_FILE + 1);
        let cases = read_all(self.subject.space(), &mut source);
        if source.limit() == 0 {
            return Err(SolveError::TooLarge);
        }
        let cases = cases.map_err(SolveError::Reading)?;
        let input = Input::new(self.subject.space(), &cases);
        signals::catch();
        if let Some(validator) = self.subject.validator(false).map_err(SolveError::Setup)? {
            validator.admit(input.text()).map_err(SolveError::Running)?;
        }
        self.answer(&input, out)
    }

    fn answer(&self, input: &Input<S>, out: &mut impl Write) -> Result<(), SolveError> {
        let outcome =
            run_isolated(self.runner, input, RunOptions::without_expected_output(TimeoutPolicy::PerCase));
        let output = outcome.map_err(|error| SolveError::Running(self.role.blame(error)))?;
        self.write(input, &output.answers, out).map_err(SolveError::Writing)
    }

    fn write(&self, input: &Input<S>, answers: &Answers<S::Answer>, out: &mut impl Write) -> io::Result<()> {
        match answers {
            Answers::Values(values) => values.iter().try_for_each(|value| writeln!(out, "{value}"))?,
            Answers::Text(text) => out.write_all(printable(text).as_bytes())?,
        }
        if self.explains {
            for case in input.cases {
                out.write_all(self.subject.explain(case).as_bytes())?;
            }
        }
        Ok(())
    }
}
