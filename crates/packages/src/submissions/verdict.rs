//! What a submission has got on the stored tests, beside what it claims.

use std::time::Duration;

use dissent_engine::execution::Finding;

use crate::claim::TestVerdict;
use crate::judging::{TestResult, TestResults};
use crate::{Package, StoredTest, Submission, Verdict};

/// The names that stand beside those of verdicts. Reports use them, so they must never change.
const COMPILE_ERROR: &str = "compile_error";
const JUDGE_ERROR: &str = "judge_error";
const UNFINISHED: &str = "unfinished";

#[derive(Clone)]
pub struct SubmissionVerdict {
    pub path: String,
    pub claims: String,
    pub got: &'static str,
    pub is_mismatch: bool,
    /// The test that `got` is from, unless the submission passed them all.
    pub test: Option<String>,
    /// The slowest of the tests that the submission passed.
    pub slowest: Option<Duration>,
    pub tests_run: usize,
    /// A failure that the submission does not claim, or a judge's.
    pub finding: Option<Finding>,
    pub warning: Option<String>,
}

impl SubmissionVerdict {
    /// The kind of finding for a submission that [lacks its failure](Self::lacks_its_failure). Reports use it, so it
    /// must never change.
    pub const SURVIVES: &str = "survives";

    pub(super) fn unbuilt(submission: &Submission) -> Self {
        Self {
            path: submission.name(),
            claims: submission.claim.name.clone(),
            got: COMPILE_ERROR,
            is_mismatch: submission.claim.claims_anything(),
            test: None,
            slowest: None,
            tests_run: 0,
            finding: None,
            warning: None,
        }
    }

    /// Of tests that were cut short, only a failure that the submission does not claim stands.
    pub(super) fn of(package: &Package, submission: &Submission, results: TestResults) -> Self {
        let so_far = Self::on_tests(package, submission, results.in_order);
        if results.is_cut_short && so_far.finding.is_none() {
            return Self { got: UNFINISHED, is_mismatch: false, test: None, ..so_far };
        }
        so_far
    }

    fn on_tests(package: &Package, submission: &Submission, results: Vec<TestResult>) -> Self {
        let claim = &submission.claim;
        let tests = &package.tests;
        let test_verdict: Vec<TestVerdict> =
            tests.iter().zip(&results).map(|(test, result)| (&test.name[..], result.verdict())).collect();
        let (counted, samples) =
            test_verdict.split_at(tests.partition_point(|test| test.counts).min(test_verdict.len()));
        let finding_at =
            |at: usize| if let TestResult::Failed(finding) = &results[at] { Some(&**finding) } else { None };
        let broken_at =
            (0..results.len()).find(|&at| finding_at(at).is_some_and(|it| !it.failure.is_solver_failure()));
        let decisive_test = broken_at.or(claim.decisive_test(counted));
        let is_unclaimed = |&at: &usize| broken_at.is_some() || !claim.permits(test_verdict[at]);
        let finding = decisive_test.filter(is_unclaimed).and_then(|at| Some((&tests[at], finding_at(at)?)));
        let failed_sample = samples.iter().find(|(_, verdict)| *verdict != Verdict::Accepted);
        let path = submission.name();
        Self {
            got: match (broken_at, decisive_test) {
                (Some(_), _) => JUDGE_ERROR,
                (None, decisive_test) => {
                    decisive_test.map_or(Verdict::Accepted, |at| test_verdict[at].1).name()
                }
            },
            is_mismatch: finding.is_some() || !claim.is_met_by(counted),
            test: decisive_test.map(|at| tests[at].name.clone()),
            slowest: results
                .iter()
                .filter_map(|it| if let TestResult::Passed(cpu) = it { Some(*cpu) } else { None })
                .max(),
            tests_run: results.len(),
            finding: finding.map(|(test, finding)| in_package(package, test, submission, finding)),
            warning: failed_sample.map(|(test, verdict)| {
                format!("{path} gets {} on {test}, which the package does not count", verdict.name())
            }),
            ..Self::unbuilt(submission)
        }
    }

    pub fn has_passed(&self) -> bool {
        self.got == Verdict::Accepted.name()
    }

    /// Whether the submission has been run, and never fails as it claims to.
    pub fn lacks_its_failure(&self) -> bool {
        self.is_mismatch && self.finding.is_none() && self.tests_run > 0
    }

    pub fn what_it_lacks(&self) -> String {
        format!("it is filed as {}, and the stored tests do not make it fail as it has to", self.claims)
    }
}

/// Adds where the test is, and what the submission claims.
fn in_package(package: &Package, test: &StoredTest, submission: &Submission, finding: &Finding) -> Finding {
    let claim = &submission.claim;
    let remark = (finding.failure.is_solver_failure() && !claim.is_right())
        .then(|| format!("it is filed as {}", claim.name));
    let path = package.path_of(test);
    Finding { source: Some(path.clone().unwrap_or(test.name.clone())), path, remark, ..finding.clone() }
}
