//! A problem of the user's own as a subject: the input is described or generated, and other programs judge.

mod comparing;
mod flags;
mod generator;
mod keys;
mod missed_rules;
mod open;
mod opened_files;
mod other_answers;
mod output;
mod overflowing_reference;
mod overrides;
mod programs;
mod sample_lines;
mod single_run;
mod source;
mod suspect_answers;
mod user_defined;
mod values;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub use open::{Opened, described_in, keys_in, open, programs_in};
pub use other_answers::GIVE_A_CHECKER;
pub use overrides::PackageOverrides;

use dissent_engine::oracle::{Basis, Legality, Oracle, Role};
use dissent_engine::runner::{Limits, Runner, Solver};
use dissent_engine::space::{Space, file_limits, read_all};
use dissent_engine::store::{Corpus, open_bounded};
use dissent_exec::{
    AnswerSource, InputFilter, Interactor, NamedFiles, Process, Program, ProgramOracle, Reach, Reference,
    Setup, Validator, revision_in,
};
use dissent_format::Structure;

use self::comparing::{Comparisons, allowed_tokens};
use self::generator::UsersGenerator;
use self::keys::{NEEDLESS, Placed, Settings};
use self::programs::{JudgePrograms, ProgramRole};
use super::solvers::{SolverOptions, expect_a_program, program};
use super::structure::UserSpace;
use super::subject::{NO_ANSWERS, Subject, UserDefined};

const ILLEGAL_SAMPLE: &str = "the input's description has to allow every sample. To keep a slow brute force to small \
                              values, give the real limits and --small, as in --small n=8";

/// The end of the name of the corpus that a problem file with a generator has for its statement's inputs.
const OF_THE_STATEMENT: &str = "-statement";

/// The keys of a problem file, or the flags that stand for them.
pub struct ProblemFile<S> {
    space: S,
    name: String,
    /// The file's folder, or else the current one.
    folder: PathBuf,
    settings: Settings,
    generator: Option<Arc<UsersGenerator>>,
    /// The text of its description, if it has one.
    input: String,
    knowledge: Knowledge,
    warnings: Vec<String>,
    comparisons: Comparisons,
    /// How far the reference has turned out to reach.
    reach: Arc<Reach>,
    /// The programs besides solvers, once they are built.
    programs: OnceLock<Result<JudgePrograms, String>>,
}

/// How much is known about which inputs are legal.
enum Knowledge {
    Described,
    /// The description was guessed from the samples.
    Guessed,
    GeneratorOnly,
}

impl<S: Space> ProblemFile<S> {
    /// A naive program is not held to a solver's limits, nor to its files.
    fn reference_setup(&self, options: &SolverOptions) -> Setup {
        let files = NamedFiles { are_optional: true, ..self.settings.files.clone() };
        Setup { files, ..Setup::within(self.limits_at_least(Limits::default(), options)) }
    }

    /// A flag may give a solver less than the file does, but not the programs that judge it.
    fn limits_at_least(&self, least: Limits, options: &SolverOptions) -> Limits {
        options.limits(self.settings.limits).at_least(self.settings.limits).at_least(least)
    }

    /// The problem's space, and the text of its description.
    pub(super) fn into_inputs(self) -> (S, String) {
        (self.space, self.input)
    }

    pub(super) fn legality(&self) -> Legality {
        let (generated, edited) = match (&self.knowledge, &self.settings.validator, &self.generator) {
            (Knowledge::GeneratorOnly, ..) => (Basis::Stated, Basis::Guessed),
            (Knowledge::Guessed, None, _) => (Basis::Guessed, Basis::Guessed),
            (Knowledge::Described, None, Some(_)) => (Basis::Stated, Basis::PartlyStated),
            (Knowledge::Described, None, None) if !self.settings.unread.is_empty() => {
                (Basis::Incomplete, Basis::Incomplete)
            }
            _ => (Basis::Stated, Basis::Stated),
        };
        Legality { generated, edited, has_validator: self.settings.validator.is_some() }
    }

    /// A description that turns a sample down is wrong, so a search from it would be wasted.
    fn require_legal_samples(&self) -> Result<(), String> {
        for sample in self.settings.samples.iter().filter(|_| matches!(self.knowledge, Knowledge::Described))
        {
            // A file that cannot be read is left for the replay to name.
            let Ok(text) = open_bounded(sample) else { continue };
            read_all(&self.space, text)
                .map_err(|error| format!("{}; {ILLEGAL_SAMPLE}", error.in_file(sample.display())))?;
        }
        Ok(())
    }

    /// How a solver is built and run, unless the user's options say otherwise.
    fn setup(&self) -> Setup {
        Setup { files: self.settings.files.clone(), ..Setup::within(self.settings.limits) }
    }

    fn runner(&self, program: Arc<Program>, options: &SolverOptions) -> Result<Box<dyn Runner<S>>, String> {
        let wanted =
            self.settings.interactor.as_ref().map(|_| self.program_in_role(ProgramRole::Interactor, options));
        let Some(its) = wanted.transpose()?.flatten() else { return Ok(Box::new(Process::new(program))) };
        let interactor = Interactor {
            arguments: its.arguments.clone(),
            program: its,
            convention: self.settings.checker_style,
        };
        Ok(Box::new(Process::in_dialogue(program, Arc::new(move |_| Ok(interactor.clone())))))
    }
}

/// A signed sum decides which cases a proof goes through, beyond what the text of the description shows.
pub(super) fn signed_sums(space: &impl Space) -> String {
    file_limits(space).sums.into_iter().filter(|sum| sum.is_signed).map(|sum| sum.name).collect()
}

impl<S: UserSpace> Subject<S> for ProblemFile<S> {
    fn corpus_name(&self) -> &str {
        &self.name
    }

    fn structure(&self) -> Result<Box<dyn Structure<S> + '_>, String> {
        self.space.structure()
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        let corpus = Corpus::new(root.unwrap_or(&self.folder.join("corpus")), &self.name);
        // An edit may have taken away the statement's search, and what that had found still has to pass.
        let other_folder = (!self.has_a_description_beside_its_generator())
            .then(|| corpus.folder.with_file_name(format!("{}{OF_THE_STATEMENT}", self.name)));
        let corpus = Corpus { samples: self.settings.samples.clone(), other_folder, ..corpus };
        if self.settings.reference.as_ref().is_none_or(|it| revision_in(&it.spec.name).is_none()) {
            return corpus;
        }
        // A revision's name moves on, and its answers may be wrong, so they are not kept, nor mixed with a brute force's.
        let samples = corpus.entries().unwrap_or_default().into_iter().map(|entry| entry.path).collect();
        let folder = corpus.folder.with_file_name(format!("{}-against", self.name));
        Corpus { samples, keeps_answers: false, ..Corpus::at(folder) }
    }

    fn space(&self) -> &S {
        &self.space
    }

    fn oracle(&self, _: &[String], options: &SolverOptions) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        if options.ignore_case == Some(true) && self.settings.checker.is_some() {
            return Err(format!("--ignore-case: {NEEDLESS}"));
        }
        self.require_legal_samples()?;
        let program_in_role = |part| self.program_in_role(part, options);
        let validator = program_in_role(ProgramRole::Validator)?.map(Validator::of);
        let filter = InputFilter { validator, legality: self.legality(), trusted_solvers: Vec::new() };
        let checker = program_in_role(ProgramRole::Checker)?;
        let comparer = self.comparisons.comparer(&self.settings, checker, options.ignore_case);
        let allowed_tokens = allowed_tokens(&self.settings, options.ignore_case);
        let reference = program_in_role(ProgramRole::Reference)?
            .map(|program| self.runner(program, options))
            .transpose()?;
        let source = match reference {
            Some(runner) => {
                let reference = Reference::new(runner, self.settings.has_small, self.reach.clone());
                AnswerSource::Reference(reference.with_legality(self.legality()))
            }
            None if self.settings.interactor.is_some() => {
                AnswerSource::Interactor { has_checker: self.settings.checker.is_some() }
            }
            None => AnswerSource::None,
        };
        Ok(Box::new(ProgramOracle { filter, source, comparer, allowed_tokens }))
    }

    fn validator(&self, may_run_warm: bool) -> Result<Option<Validator>, String> {
        self.build(ProgramRole::Validator, &SolverOptions { cold: !may_run_warm, ..SolverOptions::COLD })
            .transpose()
            .map(|program| program.map(Validator::of))
    }

    fn solver(&self, name: &str, options: &SolverOptions) -> Result<Solver<'static, S>, String> {
        if self.solution_name().is_some_and(|own| own == name) {
            return Ok(self.usual_solvers(options)?.remove(0));
        }
        expect_a_program(name, &self.name, &[])?;
        Ok(Solver {
            name: name.to_owned(),
            runner: self.runner(program(name, self.setup(), options)?, options)?,
        })
    }

    fn usual_solvers(&self, options: &SolverOptions) -> Result<Vec<Solver<'static, S>>, String> {
        let (Some(Placed { spec, folder }), Some(name)) = (&self.settings.solution, self.solution_name())
        else {
            return Err("name the SOLVER to check, or set `solution` in the problem file".to_owned());
        };
        let program = Program::new(spec, folder, options.applied_to(self.setup()))?;
        Ok(vec![Solver { name, runner: self.runner(Arc::new(program), options)? }])
    }

    fn answerer(&self, options: &SolverOptions) -> Result<(Solver<'static, S>, Role), String> {
        if self.settings.interactor.is_some() {
            return Err(NO_ANSWERS.to_owned());
        }
        let Placed { spec, folder } = self
            .placed(ProgramRole::Reference)
            .ok_or("nothing can answer; give a --reference or a --solver")?;
        let program = Program::new(spec, folder, options.applied_to(self.reference_setup(options)))?;
        Ok((Solver::new(&spec.name, Process::new(Arc::new(program))), Role::Reference))
    }

    fn user_defined(&self) -> Option<&dyn UserDefined> {
        Some(self)
    }
}
