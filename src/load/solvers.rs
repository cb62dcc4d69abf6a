//! From whatever SOLVER can name to a runner.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::subject::{SolverOf, Subject};
use crate::runner::program::{Program, Setup, command_line_in};
use crate::runner::{Limits, Solver};
use crate::text::suggestion;
use crate::work::{own_executable, side_by_side};

/// How the user wants solvers to be built and run.
#[derive(Debug, Clone, Copy)]
pub struct RunOptions {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub sanitize: bool,
    /// Built-in solvers run as processes.
    pub isolate: bool,
    /// Over the problem's own word.
    pub ignore_case: Option<bool>,
    /// Every run gets a fresh process.
    pub cold: bool,
}

impl RunOptions {
    pub const COLD: Self = Self {
        time_limit: None,
        memory_limit: None,
        sanitize: false,
        isolate: false,
        ignore_case: None,
        cold: true,
    };

    pub fn limits(&self, usual: Limits) -> Limits {
        usual.with(self.time_limit, self.memory_limit)
    }

    pub(super) fn applied_to(&self, usual: Setup) -> Setup {
        Setup {
            limits: self.limits(usual.limits),
            sanitize: self.sanitize,
            may_run_warm: !self.cold,
            ..usual
        }
    }
}

/// The solvers that are named, each once, or else the usual ones.
pub fn solvers<T: Subject>(
    subject: &T,
    names: &[String],
    options: &RunOptions,
) -> Result<Vec<SolverOf<T>>, String> {
    if names.is_empty() {
        return subject.usual_solvers(options);
    }
    let mut distinct: Vec<&String> = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    side_by_side(&distinct, |name| solver(subject, name, options)).into_iter().collect()
}

pub fn solver<T: Subject>(subject: &T, name: &str, options: &RunOptions) -> Result<SolverOf<T>, String> {
    if subject.solution_name().is_some_and(|own| own == name) {
        return Ok(subject.usual_solvers(options)?.remove(0));
    }
    let mut functions = subject.functions();
    let program = match functions.iter().position(|function| function.name == name) {
        Some(_) if options.isolate => {
            Arc::new(isolated(subject.corpus_name(), name, options.limits(subject.setup().limits))?)
        }
        Some(at) => return Ok(functions.swap_remove(at)),
        None if may_be_a_program(name) => subject.program(name, options)?,
        None => {
            let hint = suggestion(name, functions.iter().map(|function| &function.name));
            return Err(format!(
                "`{name}` is neither a solver of {} nor a file{hint}",
                subject.corpus_name()
            ));
        }
    };
    Ok(Solver { name: name.to_owned(), runner: subject.runner(program, options)? })
}

pub fn may_be_a_program(name: &str) -> bool {
    command_line_in(name).is_some() || name.contains(['/', '.']) || Path::new(name).exists()
}

/// A built-in solver as a program: `dissent solve`.
fn isolated(problem: &str, solver: &str, limits: Limits) -> Result<Program, String> {
    let mut command = vec![own_executable()?.into()];
    command.extend(["solve", problem, "--solver", solver].map(OsString::from));
    Ok(Program::from_command(command, limits))
}
