//! What every kind of problem offers to put a job together from.

use std::path::Path;
use std::sync::Arc;

use super::solvers::RunOptions;
use super::structure::Structured;
use crate::engine::Results;
use crate::oracle::{Oracle, Role, Validator};
use crate::runner::program::{Program, Setup, Spec};
use crate::runner::{Process, Route, Runner, Solver};
use crate::space::Space;
use crate::store::Corpus;

pub const NO_ANSWERS: &str = "the problem is interactive, so an input has no answer to print";

pub type SolverOf<T> = Solver<'static, <T as Subject>::Space>;

#[derive(Clone)]
pub struct Guess {
    pub text: String,
    /// What it was learned from.
    pub from: &'static str,
}

pub struct Routed {
    /// As in reports, so for good.
    pub role: &'static str,
    pub program: String,
    pub route: Route,
}

/// A problem as a user names it. Its programs are built only when they are asked for.
pub trait Subject: Sync {
    type Space: Structured + 'static;

    fn space(&self) -> &Self::Space;

    /// Builds all that a search needs besides solvers, so that a compile error comes before it starts.
    /// `solvers` are those that it will judge, unless they are the usual ones.
    fn oracle(
        &self,
        solvers: &[String],
        options: &RunOptions,
    ) -> Result<Box<dyn Oracle<Self::Space> + Sync>, String>;

    /// For commands that judge inputs and no answers.
    fn validator(&self) -> Result<Option<Validator>, String>;

    /// The program that a user names as a solver.
    fn program(&self, name: &str, options: &RunOptions) -> Result<Arc<Program>, String> {
        Program::new(&Spec::named(name), Path::new(""), options.applied_to(self.setup())).map(Arc::new)
    }

    /// How a program is run on its inputs.
    fn runner(&self, program: Arc<Program>, _: &RunOptions) -> Result<Box<dyn Runner<Self::Space>>, String> {
        Ok(Box::new(Process::new(program)))
    }

    /// How the programs of its oracle and its generator have been run.
    fn routes(&self) -> Vec<Routed> {
        Vec::new()
    }

    /// The source code of its reference and of these solvers, as far as it is at hand and of any use.
    fn sources(&self, _solvers: &[&str]) -> Vec<String> {
        Vec::new()
    }

    /// A hash of all that decides which inputs there are and how they are judged, unless that is built in.
    fn fingerprint(&self, _options: &RunOptions) -> Option<String> {
        None
    }

    /// The name of its folder in a corpus.
    fn corpus_name(&self) -> &str;

    /// `root` is the user's choice, if any.
    fn corpus(&self, root: Option<&Path>) -> Corpus;

    /// For a solver, unless the user's options say otherwise.
    fn setup(&self) -> Setup;

    /// What to call the program that the problem names as its solution, so that it works as a SOLVER.
    fn solution_name(&self) -> Option<String> {
        None
    }

    /// What may not mean what its writer meant.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// What will go unchecked in these solvers, although their user may think otherwise.
    fn blind_spots(&self, _solvers: &[&str]) -> Vec<String> {
        Vec::new()
    }

    /// The description that its inputs come from, if the user did not write it.
    fn guess(&self) -> Option<Guess> {
        None
    }

    /// Legal cases that a search may start from, besides those of the corpus.
    fn examples(&self) -> Vec<<Self::Space as Space>::Case> {
        Vec::new()
    }

    /// Adds what only the problem knows.
    fn add_to(&self, _results: &mut Results, _: &RunOptions) {}

    /// The solvers and mutants that have a name.
    fn functions(&self) -> Vec<SolverOf<Self>> {
        Vec::new()
    }

    /// The solvers to check when none is named.
    fn usual_solvers(&self, options: &RunOptions) -> Result<Vec<SolverOf<Self>>, String>;

    /// What answers for `solve` when nothing is named, and in which role.
    fn answerer(&self, options: &RunOptions) -> Result<(SolverOf<Self>, Role), String>;

    /// A picture of a case and the evidence for its answer, as far as there are any.
    fn explain(&self, _case: &<Self::Space as Space>::Case) -> String {
        String::new()
    }
}
