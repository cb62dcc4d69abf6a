//! What a package's submissions have got on its stored tests.

use std::time::Duration;

use dissent_engine::execution::Finding;
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_packages::{BearsOn, JudgeFinding, Package, Skipped, SubmissionResults, SubmissionVerdict};

use super::Page;

pub struct VerdictTable {
    pub rows: Vec<SubmissionVerdict>,
    pub(super) tests: usize,
    pub(super) time_limit: Duration,
    /// What the time limit was derived from, if it was: the slowest time, and the factor.
    pub(super) basis: Option<(Duration, f64)>,
    pub(super) skipped: Vec<Skipped>,
    pub notes: Vec<String>,
    /// The notes that came too late to be shown with the table.
    pub later_notes: Vec<String>,
    pub(super) is_scored: bool,
    pub judge_findings: Vec<JudgeFinding>,
    warnings: Vec<String>,
    pub doubts: Vec<Doubt>,
    pub(super) errors: Vec<String>,
}

impl VerdictTable {
    /// The table of the user's own submissions if any were run, and otherwise of the package's.
    pub fn new(package: &Package, submission_results: &SubmissionResults) -> Self {
        let has_users_submissions =
            submission_results.judged_submissions.iter().any(|judged| judged.is_users);
        let shown = submission_results.judged_submissions.iter().filter(|judged| judged.is_listed);
        let is_a_submission = |it: &&Skipped| it.path.starts_with(package.folder.join("submissions"));
        let skipped = package
            .skipped
            .iter()
            .chain(&submission_results.skipped)
            .filter(|it| !has_users_submissions || !is_a_submission(it));
        let on_the_package =
            (!has_users_submissions).then(|| BearsOn::ThePackage.doubt_about(skipped.clone()));
        let unchecked = [BearsOn::AnySubmission.doubt_about(skipped.clone()), on_the_package.flatten()];
        let doubts =
            submission_results.doubts.iter().map(|doubt| Doubt::new(DoubtKind::Judge, doubt.clone()));
        Self {
            rows: shown.map(|judged| judged.verdict.clone()).collect(),
            tests: package.tests.len(),
            time_limit: submission_results.time_limit,
            basis: submission_results.basis,
            skipped: skipped.cloned().collect(),
            notes: package.notes.clone(),
            is_scored: package.scoring.is_some(),
            judge_findings: submission_results.judge_findings.clone(),
            later_notes: Vec::new(),
            warnings: submission_results.warnings.clone(),
            doubts: unchecked.into_iter().flatten().chain(doubts).collect(),
            errors: if has_users_submissions { Vec::new() } else { submission_results.errors.clone() },
        }
    }

    pub fn to_text(&self, problem: &str) -> Page {
        super::text::verdict_table(problem, self)
    }

    pub fn why_empty(&self, problem: &str) -> String {
        let skipped: String =
            self.skipped.iter().map(|it| format!("\n{}: {}", it.path.display(), it.reason)).collect();
        format!("{problem} has no submission that can be run here{skipped}")
    }

    pub(super) fn distinct_findings(&self) -> Vec<Finding> {
        let mut findings: Vec<Finding> = Vec::new();
        for finding in self.rows.iter().filter_map(|row| row.finding.as_ref()) {
            if !findings.iter().any(|earlier| earlier.is_like(finding)) {
                findings.push(finding.clone());
            }
        }
        findings
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        self.rows.iter().filter_map(|row| row.warning.clone()).chain(self.warnings.clone())
    }
}
