//! A package of either format, once it has been read.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dissent_engine::runner::Limits;
use dissent_exec::{Convention, NamedFiles, TemporaryFolder, set_online_judge};

use crate::files::{exact_text_of, tidy_text_of};
use crate::grading::{Grade, GradedGroup, TestScoring};
use crate::judge_checks::JudgeTest;
use crate::{
    BearsOn, Boundary, BuildContext, Claim, Judges, ProgramFiles, Skipped, TestVerdict, kattis, polygon,
};

pub struct Package {
    pub folder: PathBuf,
    /// The calling convention of its judges, which also tells its format.
    pub convention: Convention,
    pub time_limit: TimeLimit,
    pub(crate) time_margins: Option<TimeMargins>,
    /// The memory limit, in bytes.
    pub memory_limit: u64,
    pub(crate) output_rules: OutputRules,
    /// The limits of the checker or the interactor.
    pub(crate) checker_limits: Limits,
    pub files: NamedFiles,
    pub groups: Vec<Group>,
    /// The tests, in the order of judging. There is at least one.
    pub tests: Vec<StoredTest>,
    /// Whether CRLF in a test's files is read as LF.
    pub(crate) converts_line_ends: bool,
    pub(crate) grading: GradedGroup,
    /// Whether a claim holds also on a group that earns no points, because it requires one that has failed.
    pub(crate) runs_left_out_tests: bool,
    pub scoring: Option<Scoring>,
    pub(crate) judge_tests: Vec<JudgeTest>,
    pub validators: Vec<ProgramFiles>,
    pub checker: Option<ProgramFiles>,
    /// Whether the checker finds a submission's files in its working folder.
    pub(crate) shows_submissions_to_the_checker: bool,
    pub interactor: Option<ProgramFiles>,
    pub(crate) grader: Option<ProgramFiles>,
    pub submissions: Vec<Submission>,
    /// What a submission of the user's is built with.
    pub context: BuildContext,
    pub skipped: Vec<Skipped>,
    /// What a setter may like to know, and no verdict depends on.
    pub notes: Vec<String>,
    /// The folder that holds the tests and answers that the package lacks.
    pub(crate) made: Option<TemporaryFolder>,
}

#[derive(Clone, Copy)]
pub enum TimeLimit {
    Stated(Duration),
    /// The slowest run that must not time out, times `factor`, rounded up to a multiple of `step`.
    Derived {
        factor: f64,
        step: Duration,
    },
}

/// The factors between the time limit and the runs on either side of it.
#[derive(Clone, Copy)]
pub struct TimeMargins {
    pub below: f64,
    pub above: f64,
    /// Whether the format requires them. Otherwise a margin that is not kept is only noted.
    pub are_required: bool,
}

#[derive(Clone, Copy)]
pub struct OutputRules {
    /// The limit, in bytes.
    pub limit: usize,
    /// Whether standard error and files count against the limit too.
    pub counts_all_output: bool,
    pub allows_files: bool,
}

pub struct Scoring {
    /// The best score, if there is one.
    pub full_score: Option<f64>,
    /// Whether only a submission that is accepted as a whole has a score.
    pub needs_acceptance: bool,
}

/// Tests that are validated, run and judged alike.
#[derive(Clone, PartialEq, Default)]
pub struct Group {
    /// One list for each validator, unless that validator is not asked.
    pub validator_arguments: Vec<Option<Vec<String>>>,
    /// The arguments for the checker or the interactor, or else the flags of Kattis's default comparison.
    pub checker_arguments: Vec<String>,
    /// The arguments that a submission is given.
    pub arguments: Vec<String>,
    /// The folder of files that a submission is given.
    pub files: Option<PathBuf>,
    /// Where a new test of this group goes. A group of samples takes none.
    pub new_tests_folder: Option<PathBuf>,
}

pub struct StoredTest {
    /// The test's name in the package.
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
    pub group: usize,
    pub is_sample: bool,
    /// False for a sample that no verdict rests on.
    pub counts: bool,
    pub(crate) scoring: TestScoring,
}

#[derive(Clone)]
pub struct Submission {
    pub program_files: ProgramFiles,
    pub claim: Claim,
}

impl Package {
    /// The folder of the package that `path` names, itself or by its main file.
    pub fn folder_at(path: &Path) -> Option<&Path> {
        let is_main_file = path.ends_with(kattis::MAIN_FILE) || path.ends_with(polygon::MAIN_FILE);
        let parent = path.parent().map(|it| if it.as_os_str().is_empty() { Path::new(".") } else { it });
        let folder = parent.filter(|_| is_main_file).unwrap_or(path);
        (kattis::is_at(folder) || folder.join(polygon::MAIN_FILE).is_file()).then_some(folder)
    }

    /// The package's statement in English, if it has one in LaTeX or Markdown.
    pub fn statement(&self) -> Option<PathBuf> {
        let boundary = Boundary::of(&self.folder).ok()?;
        let mut places = kattis::STATEMENTS.iter().chain(&polygon::STATEMENTS);
        places.find_map(|place| boundary.join(place).ok().filter(|path| path.is_file()))
    }

    /// Reads a package, builds its judges, and makes the tests and answers that it lacks. From then on, programs are built
    /// and run as on the format's own judge, unless another has been chosen.
    pub fn open(folder: &Path, may_run_warm: bool) -> Result<(Self, Judges), String> {
        if !kattis::is_at(folder) {
            set_online_judge(&dissent_exec::POLYGON);
            return polygon::open(folder, may_run_warm);
        }
        set_online_judge(&dissent_exec::KATTIS);
        let package = kattis::read(folder)?;
        let judges = Judges::of(&package, may_run_warm);
        Ok((package, judges))
    }

    /// A test's input and its answer. Only an interactive problem may lack the second.
    pub fn texts_of(&self, test: &StoredTest) -> Result<(String, String), String> {
        let answer = if test.answer.exists() { self.text_of(&test.answer)? } else { String::new() };
        Ok((self.text_of(&test.input)?, answer))
    }

    /// A file of a test, as the judge hands it to programs.
    pub fn text_of(&self, path: &Path) -> Result<String, String> {
        let text = exact_text_of(path)?;
        Ok(if self.converts_line_ends && text.contains('\r') { text.replace("\r\n", "\n") } else { text })
    }

    /// The path of a test's input, unless that is made anew in each run.
    pub fn path_of(&self, test: &StoredTest) -> Option<String> {
        let is_made = self.made.as_ref().is_some_and(|made| test.input.starts_with(made));
        (!is_made).then(|| test.input.display().to_string())
    }

    /// The folders whose contents the checker finds in its own, when it judges this submission.
    pub(crate) fn files_for_the_checker(&self, submission: &Submission) -> Result<Vec<PathBuf>, String> {
        let is_shown = self.shows_submissions_to_the_checker && self.checker.is_some();
        Ok(if is_shown { Vec::from_iter(submission.program_files.folder()?) } else { Vec::new() })
    }

    /// The same for an output that no submission has printed. An accepted one stands in for it.
    pub(crate) fn usual_files_for_the_checker(&self) -> Result<Vec<PathBuf>, String> {
        let accepted = self.submissions.iter().find(|it| it.claim.is_right());
        accepted.map_or(Ok(Vec::new()), |it| self.files_for_the_checker(it))
    }

    /// A warning of a test with bytes that cannot be seen, which may be the cause of a failure.
    pub(crate) fn untidy_test(&self) -> Option<String> {
        let is_untidy = |path: &&PathBuf| {
            self.text_of(path).is_ok_and(|text| tidy_text_of(path).is_ok_and(|tidy| tidy != text))
        };
        let path = self.tests.iter().flat_map(|test| [&test.input, &test.answer]).find(is_untidy)?;
        Some(format!(
            "{} has a byte-order mark, CRLF or no last newline, and is judged as it is",
            path.display()
        ))
    }

    /// Whether tests or settings were skipped that could change any submission's verdict.
    pub(crate) fn is_incomplete(&self) -> bool {
        self.skipped.iter().any(|it| it.bears_on == BearsOn::AnySubmission)
    }
}

impl Scoring {
    pub(crate) fn score_of(&self, grade: Grade) -> Option<f64> {
        (grade.verdict == TestVerdict::Accepted || !self.needs_acceptance).then_some(grade.score)
    }
}

impl Group {
    /// The group's place among `groups`, which it joins unless one is the same.
    pub(crate) fn among(self, groups: &mut Vec<Self>) -> usize {
        groups.iter().position(|group| *group == self).unwrap_or_else(|| {
            groups.push(self);
            groups.len() - 1
        })
    }
}

impl Submission {
    /// The submission's name, in a form that works as a SOLVER.
    pub fn name(&self) -> String {
        self.program_files.path.display().to_string()
    }

    pub fn is_called(&self, name: &str) -> bool {
        let own = &self.program_files.path;
        own == Path::new(name)
            || Path::new(name).canonicalize().is_ok_and(|it| own.canonicalize().ok() == Some(it))
    }
}
