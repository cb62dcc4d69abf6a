//! A built-in problem as a subject.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use dissent_engine::oracle::{Oracle, Role};
use dissent_engine::problem::OwnJudges;
use dissent_engine::runner::{Function, Limits, Solver, Supervision};
use dissent_engine::store::{Corpus, ShippedFile};
use dissent_engine::work::own_executable;
use dissent_exec::{Process, Program, Setup, Validator};
use dissent_format::Structure;
use dissent_problems::BuiltIn;
use include_dir::{Dir, File, include_dir};

use super::solvers::{SolverOptions, expect_a_program, program};
use super::structure::by_text;
use super::subject::Subject;

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

/// With less time than this for a case, a busy machine would look like a hang.
const LEAST_WAIT: Duration = Duration::from_secs(1);

impl<P: BuiltIn + 'static> Subject<P> for P {
    fn corpus_name(&self) -> &str {
        self.name()
    }

    fn space(&self) -> &P {
        self
    }

    fn structure(&self) -> Result<Box<dyn Structure<P> + '_>, String> {
        by_text(self, P::DESCRIPTION)
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        let files = SHIPPED.get_dir(self.name()).into_iter().flat_map(Dir::files);
        let on_disk = Corpus::new(root.unwrap_or(Path::new("corpus")), self.name());
        Corpus { shipped: files.filter_map(shipped).collect(), ..on_disk }
    }

    fn oracle(&self, _: &[String], _: &SolverOptions) -> Result<Box<dyn Oracle<P> + Sync>, String> {
        Ok(Box::new(OwnJudges))
    }

    fn validator(&self, _: bool) -> Result<Option<Validator>, String> {
        Ok(None)
    }

    fn solver(&self, name: &str, options: &SolverOptions) -> Result<Solver<'static, P>, String> {
        let limits = options.limits(Limits::default());
        let Some(named) = P::all().into_iter().find(|named| named.name == name) else {
            expect_a_program(name, self.name(), &P::names())?;
            return Ok(Solver::new(name, Process::new(program(name, Setup::default(), options)?)));
        };
        if options.isolate {
            return Ok(Solver::new(name, Process::new(Arc::new(isolated(self.name(), name, limits)?))));
        }
        let time_limit = limits.time.max(LEAST_WAIT);
        let supervision = options.on_death.map(|on_death| Supervision { time_limit, on_death });
        Ok(Solver::new(name, Function { solve: named.solve, supervision }))
    }

    fn usual_solvers(&self, options: &SolverOptions) -> Result<Vec<Solver<'static, P>>, String> {
        P::solvers().iter().map(|named| self.solver(&named.name, options)).collect()
    }

    fn answerer(&self, options: &SolverOptions) -> Result<(Solver<'static, P>, Role), String> {
        Ok((self.solver(&P::solvers()[0].name, options)?, Role::Solver))
    }

    fn explain(&self, case: &P::Case) -> String {
        let mut explanation = self.draw(case).unwrap_or_default();
        if let Some(answer) = self.certified(case) {
            explanation += &format!("a checked certificate proves {answer}\n\n");
        }
        explanation
    }
}

fn shipped(file: &'static File) -> Option<ShippedFile> {
    Some(ShippedFile { name: file.path().file_name()?.to_str()?, contents: file.contents() })
}

/// A built-in solver as a program: `dissent solve`.
fn isolated(problem: &str, solver: &str, limits: Limits) -> Result<Program, String> {
    let mut command = vec![own_executable()?.into()];
    command.extend(["solve", problem, "--solver", solver].map(OsString::from));
    Ok(Program::from_command(command, limits))
}
