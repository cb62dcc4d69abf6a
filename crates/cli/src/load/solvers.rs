//! From whatever SOLVER can name to a runner.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use dissent_engine::runner::{Limits, Solver};
use dissent_engine::space::Space;
use dissent_engine::text::suggestion;
use dissent_engine::work::parallel_map;
use dissent_exec::{Program, Setup, Spec, command_line_in};

use super::subject::Subject;

/// How the user wants solvers to be built and run.
#[derive(Debug, Clone, Copy)]
pub struct SolverOptions {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// Whether C, C++ and Rust are built with run-time checks. If the user has not said, they get a checked build as well.
    pub sanitize: Option<bool>,
    /// Built-in solvers run as processes.
    pub isolate: bool,
    /// Called when a built-in solver hangs or crashes in this process. It has to end the process.
    pub on_death: Option<fn()>,
    /// Whether to ignore case, which overrides what the problem says.
    pub ignore_case: Option<bool>,
    /// Every run gets a fresh process.
    pub cold: bool,
}

impl SolverOptions {
    pub const COLD: Self = Self {
        time_limit: None,
        memory_limit: None,
        sanitize: None,
        isolate: false,
        on_death: None,
        ignore_case: None,
        cold: true,
    };

    /// Whether the user has given a value of their own for a flag such as `--time-limit=2s`.
    pub fn overrides(&self, flag: &str) -> bool {
        match flag.split('=').next() {
            Some("--time-limit") => self.time_limit.is_some(),
            Some("--memory-limit") => self.memory_limit.is_some(),
            Some("--ignore-case") => self.ignore_case.is_some(),
            _ => false,
        }
    }

    pub fn limits(&self, usual: Limits) -> Limits {
        usual.with(self.time_limit, self.memory_limit)
    }

    pub(super) fn applied_to(&self, usual: Setup) -> Setup {
        Setup {
            limits: self.limits(usual.limits),
            sanitize: self.sanitize == Some(true),
            may_run_warm: !self.cold,
            ..usual
        }
    }
}

/// The solvers that are named, each once, or else the usual ones.
pub fn solvers<S: Space>(
    subject: &dyn Subject<S>,
    names: &[String],
    options: &SolverOptions,
) -> Result<Vec<Solver<'static, S>>, String> {
    if names.is_empty() {
        return subject.usual_solvers(options);
    }
    let mut distinct: Vec<&String> = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    parallel_map(&distinct, |name| subject.solver(name, options)).into_iter().collect()
}

/// Builds the program that a user names as a solver.
pub(super) fn program(name: &str, usual: Setup, options: &SolverOptions) -> Result<Arc<Program>, String> {
    Program::new(&Spec::named(name), Path::new(""), options.applied_to(usual)).map(Arc::new)
}

/// Refuses a name that cannot be that of a program. `known` are the names that the user may have meant.
pub(super) fn expect_a_program(name: &str, problem: &str, known: &[String]) -> Result<(), String> {
    if may_be_a_program(name) {
        return Ok(());
    }
    Err(format!("`{name}` is neither a solver of {problem} nor a file{}", suggestion(name, known)))
}

pub fn may_be_a_program(name: &str) -> bool {
    command_line_in(name).is_some() || name.contains(['/', '.']) || Path::new(name).exists()
}
