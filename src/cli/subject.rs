//! From the names on the command line to problems, solvers and a corpus.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::args::Running;
use crate::builtin::BuiltIn;
use crate::builtin::described::Described;
use crate::builtin::fatmouse::FatMouse;
use crate::builtin::square_destroyer::SquareDestroyer;
use crate::problem::Problem;
use crate::runner::program::{self, Program};
use crate::runner::{FreshProcess, Function, Limits, Solver};
use crate::store::{Corpus, ShippedFile};
use crate::text::suggestion;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// Any problem that PROBLEM can name.
pub enum AnyProblem {
    FatMouse(FatMouse),
    SquareDestroyer(SquareDestroyer),
    Described(Box<Described>),
}

/// Evaluates an expression with `$problem` as whichever type it is. A further arm is for a problem file.
macro_rules! with_problem {
    ($any:expr, |$problem:ident| $body:expr) => {
        with_problem!($any, |$problem| $body, |$problem| $body)
    };
    ($any:expr, |$problem:ident| $body:expr, |$described:pat_param| $otherwise:expr) => {
        match $any {
            $crate::cli::subject::AnyProblem::FatMouse($problem) => $body,
            $crate::cli::subject::AnyProblem::SquareDestroyer($problem) => $body,
            $crate::cli::subject::AnyProblem::Described(boxed) => {
                let $described = &**boxed;
                $otherwise
            }
        }
    };
}
pub(super) use with_problem;

impl AnyProblem {
    pub fn built_in() -> Vec<(String, Self)> {
        let named = |any: Self| (with_problem!(&any, |problem| problem.name().to_owned()), any);
        [Self::FatMouse(FatMouse), Self::SquareDestroyer(SquareDestroyer)].map(named).into()
    }

    pub fn open(name: &str) -> Result<Self, String> {
        if let Some((_, problem)) = Self::built_in().into_iter().find(|(known, _)| known == name) {
            return Ok(problem);
        }
        let path = if Path::new(name).is_dir() { Path::new(name).join("problem.toml") } else { name.into() };
        if program::is_source(&path) {
            return Err(format!("`{name}` is a solver; name the problem before it"));
        }
        if !path.exists() && !name.contains(['/', '.']) {
            let hint = suggestion(name, Self::built_in().iter().map(|(known, _)| known));
            return Err(format!("`{name}` is neither a built-in problem nor a problem file{hint}"));
        }
        Ok(Self::Described(Box::new(Described::open(&path)?)))
    }

    /// The problem that was named, or else both built-in ones.
    pub fn named_or_all(name: Option<&str>) -> Result<Vec<(String, Self)>, String> {
        name.map_or(Ok(Self::built_in()), |name| Ok(vec![(name.to_owned(), Self::open(name)?)]))
    }
}

/// What the command line needs of a problem, beyond what the engine does.
pub trait Subject: Problem + 'static {
    /// The solvers and mutants that have a name.
    fn functions(&self) -> Vec<Solver<'static, Self>> {
        Vec::new()
    }

    /// The solvers to check when none is named.
    fn usual_solvers(&self, running: &Running) -> Result<Vec<Solver<'static, Self>>, String>;

    /// The solver for `solve`.
    fn answerer(&self, running: &Running) -> Result<Solver<'static, Self>, String> {
        Ok(self.usual_solvers(running)?.remove(0))
    }

    /// Gets ready to judge.
    fn prepare(&self) -> Result<(), String> {
        Ok(())
    }

    fn usual_limits(&self) -> Limits {
        Limits::default()
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus;

    fn solvers(&self, names: &[String], running: &Running) -> Result<Vec<Solver<'static, Self>>, String> {
        let is_first = |&(at, name): &(usize, &String)| !names[..at].contains(name);
        match names {
            [] => self.usual_solvers(running),
            _ => names
                .iter()
                .enumerate()
                .filter(is_first)
                .map(|(_, name)| self.solver(name, running))
                .collect(),
        }
    }

    fn solver(&self, name: &str, running: &Running) -> Result<Solver<'static, Self>, String> {
        let (limits, mut functions) = (running.limits(self.usual_limits()), self.functions());
        if let Some(at) = functions.iter().position(|function| function.name == name) {
            if !running.isolate {
                return Ok(functions.swap_remove(at));
            }
            let own = crate::work::own_executable()?;
            let command =
                [own.into()].into_iter().chain(["solve", self.name(), "--solver", name].map(OsString::from));
            return Ok(as_solver(name, Program::from_command(command.collect(), limits)));
        }
        if !name.starts_with("cmd:") && !name.contains(['/', '.']) && !Path::new(name).exists() {
            let hint = suggestion(name, functions.iter().map(|function| &function.name));
            return Err(format!("`{name}` is neither a solver of {} nor a file{hint}", self.name()));
        }
        Ok(as_solver(name, Program::new(name, Path::new(""), limits, running.sanitize)?))
    }
}

impl<P: BuiltIn + 'static> Subject for P {
    fn functions(&self) -> Vec<Solver<'static, Self>> {
        P::all().into_iter().map(|named| Solver::new(&named.name, Function(named.solve))).collect()
    }

    fn usual_solvers(&self, running: &Running) -> Result<Vec<Solver<'static, Self>>, String> {
        P::solvers().iter().map(|named| self.solver(&named.name, running)).collect()
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        let files = SHIPPED.get_dir(self.name()).into_iter().flat_map(Dir::files);
        let shipped = files.filter_map(|file| {
            Some(ShippedFile { name: file.path().file_name()?.to_str()?, contents: file.contents() })
        });
        Corpus { shipped: shipped.collect(), ..Corpus::new(root.unwrap_or(Path::new("corpus")), self.name()) }
    }
}

impl Subject for Described {
    fn usual_solvers(&self, running: &Running) -> Result<Vec<Solver<'static, Self>>, String> {
        let spec =
            self.solution().ok_or("name the SOLVER to check, or set `solution` in the problem file")?;
        let program = Program::new(spec, self.folder(), running.limits(self.limits()), running.sanitize)?;
        // The name has to work as a SOLVER from here, in the line that reproduces a finding.
        let name = if spec.starts_with("cmd:") { PathBuf::from(spec) } else { self.folder().join(spec) };
        Ok(vec![as_solver(&name.to_string_lossy(), program)])
    }

    fn answerer(&self, running: &Running) -> Result<Solver<'static, Self>, String> {
        let spec = self.reference_name()?;
        Ok(as_solver(
            spec,
            Program::new(spec, self.folder(), running.limits(self.helper_limits()), running.sanitize)?,
        ))
    }

    fn prepare(&self) -> Result<(), String> {
        self.build_helpers()
    }

    fn usual_limits(&self) -> Limits {
        self.limits()
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        Corpus::new(root.unwrap_or(&self.folder().join("corpus")), self.name())
    }
}

impl Running {
    pub fn limits(&self, usual: Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(usual.time),
            memory: self.memory_limit.unwrap_or(usual.memory),
        }
    }
}

fn as_solver<P: Problem>(name: &str, program: Program) -> Solver<'static, P> {
    Solver::new(name, FreshProcess::new(program))
}
