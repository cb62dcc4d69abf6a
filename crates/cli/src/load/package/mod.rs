//! A problem package as a subject: its inputs are learned from its tests, and its accepted submissions judge.

mod agreement;
mod inputs;
mod judging;
mod learning;
mod limits;
mod offer;
mod open;
mod statement;
mod unvalidated;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use inputs::{AnyPackage, with_inputs};
pub use open::OpenPackage;

use dissent_engine::execution::Results;
use dissent_engine::oracle::{Basis, Legality, Oracle, Role};
use dissent_engine::runner::{Runner, Solver};
use dissent_engine::store::{Corpus, fingerprint, hash};
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_engine::work::FatalError;
use dissent_exec::{JunkTest, Process, Program, Validator};
use dissent_format::{Described, Structure};
use dissent_packages::{BearsOn, JudgeProgram};

use super::solvers::{SolverOptions, expect_a_program};
use super::structure::UserSpace;
use super::subject::{Guess, GuessSource, NO_ANSWERS, ProgramStatus, Subject, UserDefined};
use super::unread::Unread;

const DIVIDED: &str = "the accepted submissions disagree on some inputs, so it is not sure what is right there; \
                       `check` on the package alone shows where";
const NO_VALIDATOR: &str = "no input validator could be run, so legality was guessed from the stored tests";
const PARTLY_VALIDATED: &str =
    "not every input validator could be run, so legality was guessed from the stored tests";
const STATE_THE_RULE: &str = "add an input validator to the package, or state the rule in --input";
const VALIDATED: &str =
    "the package's validator accepts this input, so either a submission or the validator is wrong";

pub struct Packaged<S> {
    space: S,
    pub open_package: OpenPackage,
    inputs: Inputs,
}

/// What is known of a package's inputs, besides the space.
struct Inputs {
    /// The description's text, which is empty if there is none.
    description: String,
    /// Where the description comes from, unless the user has written it.
    source: Option<GuessSource>,
    legality: Legality,
    /// The inputs of stored tests.
    examples: Vec<String>,
    /// Edits of those that the validators accept.
    probes: Vec<String>,
    warnings: Vec<String>,
    /// Whether the accepted submissions have disagreed, in a search that was not looking for that.
    voters_have_disagreed: Arc<AtomicBool>,
    junk_test: Arc<JunkTest>,
}

impl Inputs {
    fn undescribed(legality: Legality, examples: Vec<String>) -> Self {
        let (description, warnings) = Default::default();
        Self {
            description,
            source: None,
            legality,
            examples,
            probes: Vec::new(),
            warnings,
            voters_have_disagreed: Arc::default(),
            junk_test: Arc::default(),
        }
    }
}

impl Packaged<Described> {
    /// A note on the limits that no stored test reaches, where only the validators tell what the limits are.
    pub fn unreached_limits(&self) -> Option<String> {
        let is_learned = matches!(self.inputs.source, Some(GuessSource::Examples(_)));
        (is_learned && self.open_package.stated_inputs().is_none()).then(|| {
            limits::unreached_by_the_validators(&self.open_package, &self.space, &self.inputs.probes)
        })?
    }
}

impl<S: UserSpace> Packaged<S> {
    fn runner(&self, program: Arc<Program>) -> Box<dyn Runner<S>> {
        let judges = self.open_package.judges.clone();
        if !judges.has(Role::Interactor) {
            return Box::new(Process::new(program));
        }
        let interactor_for = move |input: &str| {
            judges
                .interactor_for(input)?
                .ok_or_else(|| FatalError::new("a group of tests has no interactor".to_owned()))
        };
        Box::new(Process::in_dialogue(program, Arc::new(interactor_for)))
    }
}

impl<S: UserSpace> Subject<S> for Packaged<S> {
    fn corpus_name(&self) -> &str {
        &self.open_package.name
    }

    fn structure(&self) -> Result<Box<dyn Structure<S> + '_>, String> {
        self.space.structure()
    }

    fn corpus(&self, root: Option<&Path>) -> Corpus {
        self.open_package.corpus(root)
    }

    fn space(&self) -> &S {
        &self.space
    }

    fn oracle(
        &self,
        solvers: &[String],
        options: &SolverOptions,
    ) -> Result<Box<dyn Oracle<S> + Sync>, String> {
        self.oracle_for(solvers, options)
    }

    fn validator(&self, _: bool) -> Result<Option<Validator>, String> {
        Ok(self.open_package.judges.validators()?.of_new_inputs.clone())
    }

    fn solver(&self, name: &str, options: &SolverOptions) -> Result<Solver<'static, S>, String> {
        expect_a_program(name, &self.open_package.name, &[])?;
        Ok(Solver { name: name.to_owned(), runner: self.runner(self.open_package.program(name, options)?) })
    }

    fn usual_solvers(&self, options: &SolverOptions) -> Result<Vec<Solver<'static, S>>, String> {
        let submission_results = self.open_package.submission_results(options)?;
        if let Some(failure) = self.open_package.unseen_failures().first() {
            return Err(format!("{failure}; `dissent replay` on the package shows more"));
        }
        let solvers: Vec<_> = (submission_results.voters())
            .map(|(judged, program)| Solver {
                name: judged.submission.name(),
                runner: self.runner(program.clone()),
            })
            .collect();
        if solvers.is_empty() { Err(open::NO_VOTER.to_owned()) } else { Ok(solvers) }
    }

    fn answerer(&self, options: &SolverOptions) -> Result<(Solver<'static, S>, Role), String> {
        if self.open_package.judges.has(Role::Interactor) {
            return Err(NO_ANSWERS.to_owned());
        }
        let (judged, program) =
            self.open_package.submission_results(options)?.voters().next().ok_or(open::NO_VOTER)?;
        Ok((Solver::new(&judged.submission.name(), Process::new(program.clone())), Role::Reference))
    }

    fn user_defined(&self) -> Option<&dyn UserDefined> {
        Some(self)
    }
}

impl<S: UserSpace> UserDefined for Packaged<S> {
    fn warm_statuses(&self) -> Vec<ProgramStatus> {
        let status = |JudgeProgram { role, name, program, .. }: &JudgeProgram| {
            Some(ProgramStatus {
                role: role.name(),
                program: name.clone(),
                warm_status: program.warm_status()?,
            })
        };
        self.open_package.judges.programs().filter_map(status).collect()
    }

    fn read_dictionary(&self, solvers: &[&str]) {
        let sources =
            solvers.iter().flat_map(|name| self.open_package.submission(name).program_files.sources());
        self.space.take_dictionary(&Vec::from_iter(sources));
    }

    fn examples(&self) -> &[String] {
        &self.inputs.examples
    }

    fn fingerprint(&self, options: &SolverOptions) -> Option<String> {
        let OpenPackage { package, judges, .. } = &self.open_package;
        let voters = self.open_package.submission_results(options).ok()?.voters().map(|(_, program)| program);
        let programs = judges.programs().map(|member| &member.program).chain(voters);
        let arguments: Vec<_> =
            package.groups.iter().map(|it| (&it.validator_arguments, &it.checker_arguments)).collect();
        let rules =
            format!("{:?}", (&self.inputs.description, arguments, self.open_package.stated_limits(options)));
        let rules = rules + &super::problem_file::signed_sums(&self.space);
        // The programs' paths in the cache stand for all their files.
        let of = |program: &Arc<Program>| {
            format!("{:?}{}", program.command_line(), fingerprint(&program.command_line()))
        };
        Some(hash(&programs.map(of).chain([rules]).collect::<String>()))
    }

    fn warnings(&self) -> Vec<String> {
        let Legality { generated, has_validator, .. } = self.inputs.legality;
        let why = if has_validator { PARTLY_VALIDATED } else { NO_VALIDATOR };
        let unvalidated = (generated == Basis::Guessed).then(|| why.to_owned());
        self.inputs
            .warnings
            .iter()
            .cloned()
            .chain(unvalidated)
            .chain(self.open_package.unseen_failures())
            .collect()
    }

    fn blind_spots(&self, solvers: &[&str]) -> Vec<String> {
        let judges = &self.open_package.judges;
        let names = Vec::from_iter(solvers.iter().map(|&name| name.to_owned()));
        let submission_results = self
            .open_package
            .submission_results(&SolverOptions::COLD)
            .ok()
            .filter(|_| judges.has(Role::Checker));
        let lone = submission_results
            .and_then(|submission_results| self.lone_voter_among(submission_results, &names))
            .map(|voter| {
                format!(
                    "{} is the only accepted submission, so its output is its own answer",
                    voter.submission.name()
                )
            });
        Vec::from_iter(lone)
    }

    fn guess(&self) -> Option<Guess> {
        self.inputs.source.clone().map(|source| Guess { text: self.inputs.description.clone(), source })
    }

    fn annotate(&self, results: &mut Results, _: &[&str], options: &SolverOptions) {
        if let Some(doubt) = BearsOn::AnySubmission.doubt_about(self.open_package.package.skipped.iter()) {
            results.add_doubt(doubt);
        }
        let Ok(submission_results) = self.open_package.submission_results(options) else { return };
        for finding in &mut results.findings {
            finding.split =
                agreement::agreeing_groups(finding, &self.open_package.judges, submission_results);
            let blames_a_voter =
                finding.failure.is_solver_failure() && submission_results.has_voter(&finding.solver);
            let validated =
                (blames_a_voter && self.inputs.legality.has_validator).then(|| VALIDATED.to_owned());
            for remark in agreement::remark_on(finding, submission_results).into_iter().chain(validated) {
                finding.add_remark(remark);
            }
            // The description follows the tests and the validators' speed, so a file is surer than an id.
            if matches!(self.inputs.source, Some(GuessSource::Examples(_)))
                && finding.path.is_some()
                && finding.case_id.take().is_some()
            {
                finding.source = Some("a generated case".to_owned());
            }
        }
        if self.inputs.legality.generated == Basis::Guessed {
            unvalidated::doubt_shared_failures(results, submission_results);
        }
        if let (Basis::Incomplete, Some(GuessSource::Statement { unread, .. })) =
            (self.inputs.legality.generated, &self.inputs.source)
        {
            Unread { entries: unread, remedy: STATE_THE_RULE }.weigh(results, None, &self.space);
        }
        // The user's own description outranks the statement.
        let is_learned = matches!(self.inputs.source, Some(GuessSource::Examples(_)))
            || self.inputs.description.is_empty();
        if is_learned
            && self.inputs.legality.has_validator
            && !results.findings.is_empty()
            && let Some(stated) = self.open_package.stated_inputs()
        {
            limits::doubt_forbidden_inputs(stated, results);
        }
        if results.is_clean() {
            if self.inputs.voters_have_disagreed.load(Relaxed) {
                results.add_doubt(Doubt::new(DoubtKind::Judge, DIVIDED));
            }
            self.inputs.junk_test.annotate(results);
        }
    }
}
