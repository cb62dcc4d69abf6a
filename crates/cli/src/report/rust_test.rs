//! The report on a user's own test. The library in the test has worded its findings already.

use std::env;
use std::time::Duration;

use dissent_engine::text::counted;
use dissent_engine::verdict::Verdict;
use dissent_exec::Test;
use serde::Deserialize;

use super::text::style_of;
use super::{Page, json};

const INTERRUPTED: &str = "the run was interrupted; let it go on to its end";

/// What has come of one comparison, as the library writes it.
#[derive(Deserialize, Default)]
#[serde(default)]
pub struct TestOutcome {
    verdict: String,
    judged: u64,
    warnings: Vec<String>,
    pub(super) report: String,
    pub(super) finding: Option<TestFinding>,
}

#[derive(Deserialize)]
pub struct TestFinding {
    pub solver: String,
    pub role: String,
    pub kind: String,
    pub input: String,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub detail: String,
    pub path: Option<String>,
    pub case_id: Option<String>,
}

impl TestOutcome {
    pub fn is_a_pass(&self) -> bool {
        self.verdict() == Verdict::Pass
    }

    pub(super) fn verdict(&self) -> Verdict {
        Verdict::named(&self.verdict).unwrap_or(Verdict::Error)
    }
}

pub struct TestReport<'t> {
    pub test: &'t Test,
    /// The command that runs the test without libFuzzer.
    pub command: Vec<String>,
    pub outcomes: Vec<TestOutcome>,
    pub seed: u64,
    pub took: Duration,
    pub interrupted: bool,
    pub error: Option<String>,
}

impl TestReport<'_> {
    pub fn verdict(&self) -> Verdict {
        let own =
            [self.interrupted.then_some(Verdict::Undecided), self.error.as_ref().map(|_| Verdict::Error)];
        self.outcomes
            .iter()
            .map(TestOutcome::verdict)
            .chain(own.into_iter().flatten())
            .max()
            .unwrap_or(Verdict::Error)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.outcomes.iter().flat_map(|outcome| outcome.warnings.clone()).collect()
    }

    pub fn to_json(&self) -> String {
        json::of_a_test(self)
    }

    pub fn to_text(&self) -> Page {
        let mut page = Page::default();
        for outcome in self.outcomes.iter().filter(|outcome| !outcome.is_a_pass()) {
            page.line(&format!("{}: {}\n", self.test.name, outcome.report.trim_end()));
        }
        let findings = self.outcomes.iter().filter(|outcome| outcome.finding.is_some()).count();
        if findings > 0 && env::current_dir().is_ok_and(|here| here != self.test.folder) {
            page.line(&format!("The paths are from {}\n", self.test.folder.display()));
        }
        let gist = match self.verdict() {
            Verdict::Undecided if self.interrupted => "interrupted".to_owned(),
            _ if findings > 0 => counted(findings, "finding"),
            _ => format!("{} judged", counted(self.cases(), "case")),
        };
        page.styled(style_of(self.verdict()), self.verdict().name());
        page.line(&format!(": {gist} in {:.2}s, seed {}", self.took.as_secs_f64(), self.seed));
        page
    }

    pub(super) fn cases(&self) -> u64 {
        self.outcomes.iter().map(|outcome| outcome.judged).sum()
    }

    /// The reports that have this verdict and no finding.
    pub(super) fn messages(&self, verdict: Verdict) -> Vec<String> {
        let has_it = |outcome: &&TestOutcome| outcome.verdict() == verdict && outcome.finding.is_none();
        let own = match verdict {
            Verdict::Undecided => self.interrupted.then(|| INTERRUPTED.to_owned()),
            _ => self.error.clone(),
        };
        self.outcomes.iter().filter(has_it).map(|outcome| outcome.report.clone()).chain(own).collect()
    }
}
