//! What a package's submissions have got on its stored tests.

use std::time::Duration;

use dissent_engine::execution::Finding;
use dissent_packages::{Field, Package, Skipped, Standing};

use super::Page;

pub struct Standings {
    pub rows: Vec<Standing>,
    pub(super) tests: usize,
    pub(super) time_limit: Duration,
    /// What the time limit was derived from, if it was: the slowest time, and the factor.
    pub(super) basis: Option<(Duration, f64)>,
    pub(super) skipped: Vec<Skipped>,
    pub(super) notes: Vec<String>,
    warnings: Vec<String>,
    pub(super) troubles: Vec<String>,
}

impl Standings {
    /// The table of the user's own submissions if any were run, and otherwise of the package's.
    pub fn new(package: &Package, field: &Field) -> Self {
        let has_guests = field.entrants.iter().any(|entrant| entrant.is_guest);
        let shown = field.entrants.iter().filter(|entrant| entrant.is_listed);
        let is_a_submission =
            |it: &&Skipped| it.path.components().any(|part| part.as_os_str() == "submissions");
        let skipped =
            package.skipped.iter().chain(&field.skipped).filter(|it| !has_guests || !is_a_submission(it));
        Self {
            rows: shown.map(|entrant| entrant.standing.clone()).collect(),
            tests: package.tests.len(),
            time_limit: field.time_limit,
            basis: field.basis,
            skipped: skipped.cloned().collect(),
            notes: package.notes.clone(),
            warnings: field.warnings.clone(),
            troubles: if has_guests { Vec::new() } else { field.troubles.clone() },
        }
    }

    pub fn to_text(&self, problem: &str) -> Page {
        super::text::standings(problem, self)
    }

    pub fn why_nobody_ran(&self, problem: &str) -> String {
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
        let is_a_test = |it: &&Skipped| it.path.extension().is_some_and(|extension| extension == "in");
        let lost = self.skipped.iter().filter(is_a_test).count();
        let lost = (lost > 0).then(|| format!("{lost} of the stored tests could not be run"));
        self.rows.iter().filter_map(|row| row.warning.clone()).chain(lost).chain(self.warnings.clone())
    }
}
