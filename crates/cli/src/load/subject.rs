//! What every kind of problem offers to put a job together from.

use std::path::Path;

use dissent_engine::execution::Results;
use dissent_engine::oracle::{Oracle, Role};
use dissent_engine::runner::{Solver, WarmStatus};
use dissent_engine::space::Space;
use dissent_engine::store::Corpus;
use dissent_engine::verdict::Example;
use dissent_exec::Validator;
use dissent_format::Structure;

use super::solvers::SolverOptions;

pub const NO_ANSWERS: &str = "the problem is interactive, so an input has no answer to print";

#[derive(Clone)]
pub struct Guess {
    /// The description, which is empty if a statement has given only other keys.
    pub text: String,
    pub source: GuessSource,
}

/// Where a description comes from that the user has not written.
#[derive(Clone)]
pub enum GuessSource {
    /// Examples, such as "the samples".
    Examples(&'static str),
    Statement {
        file: String,
        /// The other keys that were read, as flags.
        flags: Vec<String>,
        unread: Vec<String>,
    },
}

pub struct SlowReference {
    pub name: String,
    /// The largest value that it has kept up with, if it is slow in the values and not only in their number.
    pub largest_value: Option<f64>,
}

pub struct ProgramStatus {
    /// The program's role. Reports use this name, so it must never change.
    pub role: &'static str,
    pub program: String,
    pub warm_status: WarmStatus,
}

/// A problem as a user names it, with inputs from `S`. Its programs are built only when they are asked for.
pub trait Subject<S: Space>: Sync {
    /// The name of its folder in a corpus.
    fn corpus_name(&self) -> &str;

    fn space(&self) -> &S;

    /// The description by which its cases are mutated. `Err` says why there is none.
    fn structure(&self) -> Result<Box<dyn Structure<S> + '_>, String>;

    /// The problem's corpus. `root` is the user's choice, if any.
    fn corpus(&self, root: Option<&Path>) -> Corpus;

    /// Builds all that a search needs besides solvers, so that a compile error comes before it starts.
    /// `solvers` are those that it will judge, unless they are the usual ones.
    fn oracle(
        &self,
        solvers: &[String],
        options: &SolverOptions,
    ) -> Result<Box<dyn Oracle<S> + Sync>, String>;

    /// The validator alone, for commands that judge inputs and no answers.
    fn validator(&self, may_run_warm: bool) -> Result<Option<Validator>, String>;

    /// The solver that a user means by a name.
    fn solver(&self, name: &str, options: &SolverOptions) -> Result<Solver<'static, S>, String>;

    /// The solvers to check when none is named.
    fn usual_solvers(&self, options: &SolverOptions) -> Result<Vec<Solver<'static, S>>, String>;

    /// What answers for `solve` when nothing is named, and in which role.
    fn answerer(&self, options: &SolverOptions) -> Result<(Solver<'static, S>, Role), String>;

    /// A picture of a case and the evidence for its answer, as far as there are any.
    fn explain(&self, _case: &S::Case) -> String {
        String::new()
    }

    /// What the subject knows as a problem of the user's own. A built-in problem has none of that.
    fn user_defined(&self) -> Option<&dyn UserDefined> {
        None
    }
}

/// What a problem file or a package knows beyond the parts of a job.
pub trait UserDefined {
    /// What may not mean what its writer meant.
    fn warnings(&self) -> Vec<String>;

    /// What will go unchecked in these solvers, although their user may think otherwise.
    fn blind_spots(&self, solvers: &[&str]) -> Vec<String>;

    /// The description that its inputs come from, if the user did not write it.
    fn guess(&self) -> Option<Guess>;

    /// Has its space take constants and words from the source code of the reference and of these solvers.
    fn read_dictionary(&self, solvers: &[&str]);

    /// How the programs of its oracle and its generator have been run.
    fn warm_statuses(&self) -> Vec<ProgramStatus>;

    /// A hash of all that decides which inputs there are and how they are judged.
    fn fingerprint(&self, options: &SolverOptions) -> Option<String>;

    /// What to call the program that the problem names as its solution, so that it works as a SOLVER.
    fn solution_name(&self) -> Option<String> {
        None
    }

    /// Whether something besides stored answers says what is right.
    fn has_a_judge(&self) -> bool {
        true
    }

    /// Whether its statement gives a description, which a generator's inputs do not use.
    fn has_a_description_beside_its_generator(&self) -> bool {
        false
    }

    /// Whether a program could take the place of its reference.
    fn takes_a_reference(&self) -> bool {
        false
    }

    /// The reference, if it has turned out too slow for some inputs.
    fn slow_reference(&self) -> Option<SlowReference> {
        None
    }

    /// Legal inputs that a search may start from, besides those of the corpus.
    fn examples(&self) -> &[String] {
        &[]
    }

    /// Runs a solver on an input that its space may not read, if the reference confirms this answer to it.
    /// Without an answer, it only has to end well.
    fn try_any_text(
        &self,
        _solver: &str,
        _input: &str,
        _answer: Option<&str>,
        _: &SolverOptions,
    ) -> Option<Result<(), Example>> {
        None
    }

    /// Changes how outputs are judged, if these results call for that, and returns whether it has.
    fn revise_judging(&self, _results: &Results) -> bool {
        false
    }

    /// Adds to the results what only the problem knows.
    fn annotate(&self, _results: &mut Results, _solvers: &[&str], _: &SolverOptions) {}
}

impl<S: Space> dyn Subject<S> + '_ {
    pub fn warnings(&self) -> Vec<String> {
        self.user_defined().map(UserDefined::warnings).unwrap_or_default()
    }

    /// The cases of its examples.
    pub fn examples(&self) -> Vec<S::Case> {
        let texts = self.user_defined().map(UserDefined::examples).unwrap_or_default();
        texts
            .iter()
            .flat_map(|text| dissent_engine::space::read_all(self.space(), text.as_bytes()))
            .flatten()
            .collect()
    }
}
