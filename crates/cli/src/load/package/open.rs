//! A package with its judges built, and the submissions that have been run on its stored tests.

use std::convert::Infallible;
use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use dissent_engine::oracle::{NotPassed, Role};
use dissent_engine::runner::Limits;
use dissent_engine::store::Corpus;
use dissent_engine::text::about;
use dissent_engine::verdict::Doubt;
use dissent_engine::work::{FatalError, Monitor, all_cores, both};
use dissent_exec::{Program, Setup};
use dissent_packages::{
    Boundary, Claim, JudgeFinding, Judges, Package, ProgramFiles, StoredTest, Submission, SubmissionOptions,
    SubmissionResults, Test, TimeLimit, checker_findings, interactor_finding,
};

use super::limits;
use super::statement::{StatedInputs, StatementReading};
use crate::load::naming::{JudgedInputs, Naming, Opening};
use crate::load::problem_file::PackageOverrides;
use crate::load::solvers::SolverOptions;
use crate::report::for_a_command;

pub const NO_VOTER: &str =
    "no accepted submission runs here and passes the stored tests, so nothing can answer a new input";

pub struct OpenPackage {
    pub package: Package,
    pub judges: Arc<Judges>,
    /// The name of the package's folder.
    pub name: String,
    pub(super) overrides: PackageOverrides,
    /// Whether any input is judged besides the stored tests.
    pub is_searched: bool,
    /// The submissions' results. The first caller decides which submissions are run.
    submission_results: OnceLock<Result<SubmissionResults, String>>,
    statement: OnceLock<StatementReading>,
    /// Whether new inputs can be judged. Finding out takes a run for each group, and every search asks.
    can_judge: OnceLock<Result<(), String>>,
}

impl OpenPackage {
    /// Opens the named package, unless there is none or it has a problem file that stands on its own.
    pub fn open(naming: &Naming, opening: &Opening) -> Result<Option<Self>, String> {
        let Some(folder) = naming.package() else { return Ok(None) };
        let Some(overrides) = PackageOverrides::open(folder, &naming.flags)? else { return Ok(None) };
        let whole_path = folder.canonicalize().map_err(about(folder))?;
        let name = whole_path.file_name().unwrap_or("package".as_ref()).to_string_lossy().into_owned();
        let works_inside = Path::new(".").canonicalize().is_ok_and(|here| here.starts_with(&whole_path));
        if works_inside && opening.corpus.is_none() {
            // The usual corpus is then one of the package's folders, and it is both read and written.
            Boundary::of(folder)?.join("corpus")?;
        }
        let has_no_corpus =
            || corpus_of(folder, &name, opening.corpus.as_deref()).entries().is_ok_and(|it| it.is_empty());
        let is_searched = match opening.judged_inputs {
            JudgedInputs::Any => true,
            JudgedInputs::Stored => !has_no_corpus(),
            JudgedInputs::None => false,
        };
        let (package, judges) = Package::open(folder, opening.may_run_warm)?;
        Ok(Some(Self {
            package,
            judges: Arc::new(judges),
            name,
            overrides,
            is_searched,
            submission_results: OnceLock::new(),
            statement: OnceLock::new(),
            can_judge: OnceLock::new(),
        }))
    }

    /// Runs these programs on all stored tests, or else all the package's own submissions.
    pub fn run_submissions(
        &self,
        users_submissions: &[String],
        options: &SolverOptions,
        jobs: usize,
        monitor: &Monitor,
    ) -> Result<&SubmissionResults, String> {
        let submission_options = self.submission_options(options, jobs, monitor)?;
        let users_submission =
            |name: &String| Submission { claim: Claim::to_pass_every_test(), ..self.submission(name) };
        let submission_options = match users_submissions {
            [] => SubmissionOptions { checks_the_package: true, ..submission_options },
            _ => SubmissionOptions {
                users_submissions: users_submissions.iter().map(users_submission).collect(),
                ..submission_options
            },
        };
        self.results_of(&submission_options)
    }

    /// The results of [`run_submissions`](Self::run_submissions), or else only those that the time limit and the
    /// majority vote need.
    pub fn submission_results(&self, options: &SolverOptions) -> Result<&SubmissionResults, String> {
        self.results_of(&self.submission_options(options, all_cores(), &Monitor::default())?)
    }

    /// What the statement says of the input, if it can be read and the stored tests keep to it.
    pub(super) fn stated_inputs(&self) -> Option<&StatedInputs> {
        if let StatementReading::Kept(stated) = self.statement() { Some(stated) } else { None }
    }

    pub(super) fn statement(&self) -> &StatementReading {
        self.statement.get_or_init(|| StatementReading::of(self))
    }

    /// A note on a stored test that the statement forbids, or on the statement's limits that no stored test reaches.
    pub fn note_on_the_tests(&self) -> Option<String> {
        limits::forbidden_test(self).or_else(|| limits::unreached_by_the_statement(self))
    }

    /// A note on what of the statement the validators could not be held to.
    pub fn note_on_the_statement(&self) -> Option<String> {
        limits::unchecked_rules(self)
    }

    pub fn interactor_finding(&self) -> Result<Option<JudgeFinding>, FatalError> {
        interactor_finding(&self.package, &self.judges)
    }

    /// Where the judges are wrong on inputs and outputs that are made up for them, and where
    /// they may be.
    pub fn judge_findings(&self) -> Result<(Vec<JudgeFinding>, Option<Doubt>), FatalError> {
        let (of_validators, of_checker) =
            both(|| limits::validator_finding(self), || checker_findings(&self.package, &self.judges));
        let (of_validators, doubt) = of_validators?;
        Ok((of_validators.into_iter().chain(of_checker?).chain(self.interactor_finding()?).collect(), doubt))
    }

    /// Whether every stored input is empty, so that there is nothing to search.
    pub fn has_no_input(&self) -> bool {
        let is_empty = |test: &StoredTest| {
            test.input.metadata().is_ok_and(|file| file.len() <= "\r\n".len() as u64)
                && self.package.texts_of(test).is_ok_and(|(input, _)| input.trim().is_empty())
        };
        self.overrides.inputs.is_none()
            && self.package.tests.iter().all(is_empty)
            && self.test_with_more_than_input().is_none()
    }

    fn test_with_more_than_input(&self) -> Option<&StoredTest> {
        self.package.tests.iter().find(|test| {
            let group = &self.package.groups[test.group];
            !group.arguments.is_empty() || group.files.is_some()
        })
    }

    /// Whether new inputs can be judged. They cannot if an answer file is not simply a solver's output.
    pub fn can_judge_new_inputs(&self, submission_results: &SubmissionResults) -> Result<(), String> {
        self.can_judge.get_or_init(|| self.try_judging_without_answers(submission_results)).clone()
    }

    fn try_judging_without_answers(&self, submission_results: &SubmissionResults) -> Result<(), String> {
        if let Some(test) = self.test_with_more_than_input() {
            return Err(format!("{} has `args` or `.files`, and a new input would have neither", test.name));
        }
        let needs_answers = self.judges.has(Role::Checker) || !self.judges.has(Role::Interactor);
        let Some((_, voter)) = submission_results.voters().next() else {
            return if needs_answers { Err(NO_VOTER.to_owned()) } else { Ok(()) };
        };
        if !self.judges.has(Role::Checker) && !self.judges.has(Role::Interactor) {
            return Ok(());
        }
        let smallest_of = |group| {
            let tests = self.package.tests.iter().filter(|test| test.group == group && test.counts);
            tests.min_by_key(|test| test.input.metadata().map_or(0, |it| it.len()))
        };
        for test in (0..self.package.groups.len()).filter_map(smallest_of) {
            self.result_without_its_answer(voter, test).map_err(|not_passed| {
                let name = &test.name;
                format!("an accepted submission fails {name} without its answer file, so a new input cannot be judged: {not_passed}")
            })?;
        }
        Ok(())
    }

    fn result_without_its_answer(&self, program: &Program, test: &StoredTest) -> Result<(), NotPassed> {
        let (input, _) = self.package.texts_of(test).map_err(NotPassed::fatal)?;
        let output = self.judges.run::<Infallible>(program, test.group, &input, "");
        let answer = output.map_err(|error| Role::Solver.blame(error))?.answers.into_text();
        Test { judges: &self.judges, group: test.group, input: &input, answer: &answer }
            .expect_a_pass(program)
    }

    pub fn corpus(&self, root: Option<&Path>) -> Corpus {
        corpus_of(&self.package.folder, &self.name, root)
    }

    pub(super) fn program(&self, name: &str, options: &SolverOptions) -> Result<Arc<Program>, String> {
        let submission_results = self.submission_results(options)?;
        let mut ready = submission_results
            .judged_submissions
            .iter()
            .filter(|it| it.submission.claim.is_right() && it.is_called(name));
        if let Some(program) = ready.find_map(|judged| judged.program.clone()) {
            return Ok(program);
        }
        let options = SolverOptions { time_limit: Some(submission_results.time_limit), ..*options };
        self.submission(name).program_files.build_anyway(options.applied_to(self.setup())).map(Arc::new)
    }

    /// The package's own submission of that name, or else the user's file.
    pub(super) fn submission(&self, name: &str) -> Submission {
        let own = self.package.submissions.iter().find(|it| it.is_called(name));
        let program_files = own.map_or_else(
            || ProgramFiles::of_the_users(name, &self.package.context),
            |it| it.program_files.clone(),
        );
        Submission {
            program_files: ProgramFiles { path: name.into(), ..program_files },
            claim: own.map_or_else(Claim::to_pass_every_test, |it| it.claim.clone()),
        }
    }

    pub(super) fn setup(&self) -> Setup {
        let (time, memory) = self.stated_limits(&SolverOptions::COLD);
        let limits = Limits { memory, ..Limits::default() }.with(time, None);
        Setup { files: self.package.files.clone(), ..Setup::within(limits) }
    }

    /// The limits from a flag, or else from the problem file, or else from the package.
    pub(super) fn stated_limits(&self, options: &SolverOptions) -> (Option<Duration>, u64) {
        let own = if let TimeLimit::Stated(time) = self.package.time_limit { Some(time) } else { None };
        let memory =
            options.memory_limit.or(self.overrides.memory_limit).unwrap_or(self.package.memory_limit);
        (options.time_limit.or(self.overrides.time_limit).or(own), memory)
    }

    /// Warnings about accepted submissions that fail and so cannot vote, where no table shows that.
    pub(super) fn unseen_failures(&self) -> Vec<String> {
        let Some(Ok(submission_results)) = self.submission_results.get() else { return Vec::new() };
        let failed = submission_results
            .judged_submissions
            .iter()
            .filter(|it| it.submission.claim.is_right() && !it.is_listed);
        let failed = failed.map(|it| &it.verdict).filter(|it| !it.has_passed());
        failed
            .map(|it| format!("{} is filed as accepted and gets {}, so it has no say", it.path, it.got))
            .collect()
    }

    fn submission_options<'m>(
        &self,
        options: &SolverOptions,
        jobs: usize,
        monitor: &'m Monitor,
    ) -> Result<SubmissionOptions<'m>, String> {
        if options.ignore_case.is_some() {
            return Err("--ignore-case: a package says for itself how outputs are compared".to_owned());
        }
        Ok(SubmissionOptions {
            users_submissions: Vec::new(),
            checks_the_package: false,
            needs_voters: self.is_searched,
            time_limit: options.time_limit.or(self.overrides.time_limit),
            setup: options.applied_to(self.setup()),
            jobs,
            monitor,
        })
    }

    fn results_of(&self, submission_options: &SubmissionOptions) -> Result<&SubmissionResults, String> {
        let run = || {
            SubmissionResults::run(&self.package, &self.judges, submission_options).map_err(|fatal| {
                match fatal {
                    FatalError::Error(error) => {
                        error.worded(&|advice| for_a_command(advice, &Naming::of("the package"), None))
                    }
                    FatalError::Interrupted => fatal.to_string(),
                }
            })
        };
        self.submission_results.get_or_init(run).as_ref().map_err(String::clone)
    }
}

/// A package's corpus. It keeps no answers, since the accepted submissions may yet be fixed.
fn corpus_of(folder: &Path, name: &str, root: Option<&Path>) -> Corpus {
    let here = Path::new(".").canonicalize().ok();
    // In one of the package's own folders, a corpus would be taken for tests or for a submission.
    let is_within = here
        .zip(folder.canonicalize().ok())
        .is_some_and(|(here, package)| here != package && here.starts_with(package));
    let usual = if is_within { folder.join("corpus") } else { "corpus".into() };
    Corpus { keeps_answers: false, ..Corpus::new(root.unwrap_or(&usual), name) }
}
