//! A submission that is being judged, which is run at most once on each distinct test.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use dissent_engine::oracle::{Failure, Role};
use dissent_engine::runner::FailureKind;
use dissent_engine::work::{FatalError, interrupted};
use dissent_exec::Program;

use super::{Judging, Test, TestResult, TestResults};
use crate::grading::{Grade, Grading};
use crate::{Submission, TestVerdict};

pub struct Candidate {
    pub submission: Submission,
    pub program: Program,
    /// The folders that the checker has to find in its own.
    for_the_checker: Vec<PathBuf>,
    /// One run for each of the package's tests.
    runs: Vec<OnceLock<Result<TestResult, FatalError>>>,
    /// Whether a result has settled the submission's verdict, so that runs ahead of time are no use.
    is_settled: AtomicBool,
}

impl Candidate {
    pub fn new(judging: &Judging, submission: Submission, program: Program) -> Result<Self, String> {
        Ok(Self {
            for_the_checker: judging.package.files_for_the_checker(&submission)?,
            submission,
            program,
            runs: judging.package.tests.iter().map(|_| OnceLock::new()).collect(),
            is_settled: false.into(),
        })
    }

    /// Runs a test before its result is asked for, unless the verdict is settled.
    pub(super) fn run_ahead(&self, judging: &Judging, test: usize) {
        if !self.is_settled.load(Relaxed) {
            _ = self.result(judging, test);
        }
    }

    /// The results that have been found so far.
    pub fn results_so_far(&self, judging: &Judging) -> impl Iterator<Item = (usize, &TestResult)> {
        let known =
            |(test, &original): (usize, &usize)| Some((test, self.runs[original].get()?.as_ref().ok()?));
        Vec::from_iter(judging.originals.iter().enumerate().filter_map(known)).into_iter()
    }

    /// Grades the submission, and then runs the other tests that its claim depends on.
    pub(super) fn judge(&self, judging: &Judging) -> Result<TestResults, FatalError> {
        self.unless_interrupted(|results| {
            let mut grading = Grading::new(judging.judges.of_outputs()?.grader.as_ref());
            let graded = grading.grade(&judging.package.grading, &mut |test| match self
                .submission
                .claim
                .not_run
                .contains(&test)
            {
                true => Ok(Some(Grade { verdict: TestVerdict::Accepted, score: 0.0, test: None })),
                false => self.record(judging, test, results),
            })?;
            results.grades = grading.grades;
            if !judging.package.runs_left_out_tests {
                results.left_out = grading.left_out;
            }
            if graded.is_some() {
                self.run_for_the_claim(judging, 0..judging.package.tests.len(), results)
            } else {
                Ok(())
            }
        })
    }

    /// Runs only the first few tests, and grades nothing.
    pub(super) fn try_on_first(&self, judging: &Judging, count: usize) -> Result<TestResults, FatalError> {
        self.unless_interrupted(|results| {
            self.run_for_the_claim(judging, 0..count.min(judging.package.tests.len()), results)
        })
    }

    /// Runs a test again with another time limit.
    pub fn run_within(
        &self,
        judging: &Judging,
        test: usize,
        time: Duration,
    ) -> Result<TestResult, FatalError> {
        if interrupted() {
            return Err(FatalError::Interrupted);
        }
        let stored = &judging.package.tests[test];
        let (input, answer) = judging.package.texts_of(stored).map_err(FatalError::new)?;
        let test = Test { judges: judging.judges, group: stored.group, input: &input, answer: &answer };
        test.result(&self.program, time, &self.for_the_checker)
    }

    fn unless_interrupted(
        &self,
        fill: impl FnOnce(&mut TestResults) -> Result<(), FatalError>,
    ) -> Result<TestResults, FatalError> {
        let mut results = TestResults::default();
        match fill(&mut results) {
            Ok(()) => Ok(results),
            Err(FatalError::Interrupted) => Ok(TestResults { is_cut_short: true, ..results }),
            Err(error) => Err(FatalError::new(format!("{}: {error}", self.submission.name()))),
        }
    }

    /// Runs those of some tests that the claim depends on, until one breaks it.
    fn run_for_the_claim(
        &self,
        judging: &Judging,
        tests: std::ops::Range<usize>,
        results: &mut TestResults,
    ) -> Result<(), FatalError> {
        let claim = &self.submission.claim;
        for test in tests {
            let counted = results.counted(judging.package);
            if counted.iter().any(|&(at, result)| at < test && !claim.permits(at, result.verdict)) {
                break;
            }
            let is_needed = match results.left_out.contains(&test) {
                true => claim.depends_on_left_out(test, &counted),
                false => claim.depends_on(test, &counted),
            };
            let is_due = is_needed
                && (judging.package.tests[test].counts || claim.is_right())
                && !results.by_test.contains_key(&test);
            if is_due && self.record(judging, test, results)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Adds a test's result, and returns its grade unless a judge has failed.
    fn record(
        &self,
        judging: &Judging,
        test: usize,
        results: &mut TestResults,
    ) -> Result<Option<Grade>, FatalError> {
        let mut result = self.result(judging, test)?.clone();
        let earlier = results.by_test.values().map(|it| &it.feedback);
        let score = judging.package.tests[test].scoring.score_of(result.verdict, &result.feedback, earlier);
        if let (Err(rule), false) = (&score, result.is_a_judges_failure()) {
            let role = if judging.judges.has(Role::Checker) { Role::Checker } else { Role::Interactor };
            let actual = result.failure.and_then(|failure| failure.actual);
            result.failure =
                Some(Box::new(Failure { role, actual, ..Failure::new(FailureKind::WrongAnswer, rule) }));
        }
        let verdict = result.verdict;
        let grade = score.ok().filter(|_| !result.is_a_judges_failure());
        results.by_test.insert(test, result);
        Ok(grade.map(|score| Grade {
            verdict,
            score,
            test: (verdict != TestVerdict::Accepted).then_some(test),
        }))
    }

    fn result(&self, judging: &Judging, test: usize) -> Result<&TestResult, FatalError> {
        let claim = &self.submission.claim;
        let run = || {
            let mut result = self.run_within(judging, test, self.program.limits().time)?;
            // Another program beside this one may have slowed it down.
            if result.verdict == TestVerdict::TimeLimitExceeded && !claim.allows_a_timeout(test) {
                result = self.run_within(judging, test, self.program.limits().time)?;
            }
            let is_broken = judging.package.tests[test].counts && !claim.permits(test, result.verdict);
            self.is_settled.fetch_or(is_broken || result.is_a_judges_failure(), Relaxed);
            judging.monitor.advance(1);
            Ok(result)
        };
        self.runs[judging.originals[test]].get_or_init(run).as_ref().map_err(FatalError::clone)
    }
}
