//! A built-in problem as a subject.

use std::path::Path;

use include_dir::{Dir, File, include_dir};

use super::solvers::{RunOptions, solver};
use super::subject::{SolverOf, Subject};
use crate::builtin::BuiltIn;
use crate::oracle::{Oracle, Role, Validator};
use crate::problem::OwnJudges;
use crate::runner::program::Setup;
use crate::runner::{Function, Solver};
use crate::store::{Corpus, ShippedFile};

static SHIPPED: Dir = include_dir!("$CARGO_MANIFEST_DIR/corpus");

impl<P: BuiltIn + 'static> Subject for P {
    type Space = P;

    fn space(&self) -> &P {
        self
    }

    fn oracle(&self, _: &[String], _: &RunOptions) -> Result<Box<dyn Oracle<P> + Sync>, String> {
        Ok(Box::new(OwnJudges))
    }

    fn validator(&self) -> Result<Option<Validator>, String> {
        Ok(None)
    }

    fn corpus_name(&self) -> &str {
        self.name()
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        let files = SHIPPED.get_dir(self.name()).into_iter().flat_map(Dir::files);
        let on_disk = Corpus::new(root.unwrap_or(Path::new("corpus")), self.name());
        Corpus { shipped: files.filter_map(shipped).collect(), ..on_disk }
    }

    fn setup(&self) -> Setup {
        Setup::default()
    }

    fn functions(&self) -> Vec<SolverOf<P>> {
        P::all().into_iter().map(|named| Solver::new(&named.name, Function(named.solve))).collect()
    }

    fn usual_solvers(&self, options: &RunOptions) -> Result<Vec<SolverOf<P>>, String> {
        P::solvers().iter().map(|named| solver(self, &named.name, options)).collect()
    }

    fn answerer(&self, options: &RunOptions) -> Result<(SolverOf<P>, Role), String> {
        Ok((solver(self, &P::solvers()[0].name, options)?, Role::Solver))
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
