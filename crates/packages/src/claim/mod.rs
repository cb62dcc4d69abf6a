//! What a submission is meant to get on the stored tests.

mod rule;
mod unmet;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

pub use rule::{Rule, Scope};
pub use unmet::Unmet;

use dissent_engine::runner::FailureKind;

use crate::judging::TestResult;
use crate::{TestVerdict, TestVerdicts};

/// The name for a submission that earns a part of the score. Reports use it, so it must never change.
pub const PARTIAL: &str = "partially_accepted";

#[derive(Clone)]
pub struct Claim {
    /// The name of Kattis's folder for such submissions.
    pub name: String,
    /// What the package itself calls the claim, which in Polygon is a tag.
    pub label: String,
    pub rules: Vec<Rule>,
    /// The verdicts that grading may give the submission as a whole.
    pub overall: TestVerdicts,
    pub scores: Vec<ClaimedScore>,
    pub lacks_full_score: bool,
    pub may_fail_to_compile: bool,
    /// The places of the tests that the submission is not to be run on.
    pub not_run: BTreeSet<usize>,
}

#[derive(Clone)]
pub struct ClaimedScore {
    /// The name of the group, which is empty for all tests together.
    pub group: String,
    pub range: RangeInclusive<f64>,
}

impl Claim {
    pub fn new(name: &str, rules: Vec<Rule>) -> Self {
        Self {
            name: name.to_owned(),
            label: name.to_owned(),
            rules,
            overall: TestVerdicts::ANY,
            scores: Vec::new(),
            lacks_full_score: false,
            may_fail_to_compile: false,
            not_run: BTreeSet::new(),
        }
    }

    pub fn to_pass_every_test() -> Self {
        Self::new(TestVerdict::Accepted.name(), vec![Rule::failing_only_by(TestVerdicts::NONE)])
    }

    /// Whether the submission is meant to be right on any input.
    pub fn is_right(&self) -> bool {
        self.rules.iter().any(|rule| rule.scope.is_none() && rule.permitted == TestVerdicts::AC)
    }

    pub fn claims_anything(&self) -> bool {
        let says_something = |rule: &Rule| {
            rule.permitted != TestVerdicts::ANY
                || rule.required != TestVerdicts::ANY
                || rule.message.is_some()
        };
        self.rules.iter().any(says_something)
            || self.overall != TestVerdicts::ANY
            || self.lacks_full_score
            || !self.scores.is_empty()
    }

    /// The failures that would meet the claim on a new test. There are none if it wants them of certain tests.
    pub fn required_kinds(&self) -> Vec<FailureKind> {
        if self.rules.iter().any(|rule| rule.scope.is_some() && rule.required != TestVerdicts::ANY) {
            return Vec::new();
        }
        let meets_it = |&kind: &FailureKind| {
            let verdict = TestVerdict::of(kind);
            (self.lacks_full_score || self.overall.has(verdict))
                && self.rules.iter().all(|rule| rule.required.has(verdict))
        };
        FailureKind::ALL.into_iter().filter(meets_it).collect()
    }

    pub(crate) fn permits(&self, test: usize, verdict: TestVerdict) -> bool {
        self.rules.iter().all(|rule| !rule.is_about(test) || rule.permitted.has(verdict))
    }

    /// Whether a time-out on this test would come as no surprise.
    pub(crate) fn allows_a_timeout(&self, test: usize) -> bool {
        let verdict = TestVerdict::TimeLimitExceeded;
        self.permits(test, verdict) && (self.lacks_full_score || self.overall.has(verdict))
    }

    /// Whether the test could break the claim, so that it has to be run whatever the others show.
    pub(crate) fn restricts(&self, test: usize) -> bool {
        self.rules.iter().any(|rule| rule.is_about(test) && rule.permitted != TestVerdicts::ANY)
    }

    pub(crate) fn is_a_lower_bound_on(&self, test: usize) -> bool {
        self.rules.iter().any(|rule| rule.is_about(test) && rule.is_a_lower_bound())
    }

    /// The rules whose slowest run the time limit has to be well below.
    pub(crate) fn upper_bounds(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.is_an_upper_bound() || self.overall == TestVerdicts::TLE)
    }

    /// Whether the test could break the claim, or supply what the results so far lack.
    pub(crate) fn depends_on(&self, test: usize, so_far: &[(usize, &TestResult)]) -> bool {
        let is_open = |rule: &Rule| !rule.has_its_verdict(so_far) || !rule.has_its_message(so_far);
        self.restricts(test) || self.rules.iter().any(|rule| rule.is_about(test) && is_open(rule))
    }

    /// The same for a test that grading leaves out, which counts as failed. It is run only to see in which way it fails.
    pub(crate) fn depends_on_left_out(&self, test: usize, so_far: &[(usize, &TestResult)]) -> bool {
        let is_open = |rule: &Rule| !rule.requires_any_failure() && !rule.has_its_verdict(so_far);
        self.rules.iter().any(|rule| rule.is_about(test) && is_open(rule))
    }

    /// Whether a rule requires this failure of this test or of another like it.
    pub(crate) fn requires(&self, test: usize, verdict: TestVerdict) -> bool {
        let is_wanted = |rule: &Rule| rule.required != TestVerdicts::ANY && rule.required.has(verdict);
        self.rules.iter().any(|rule| rule.is_about(test) && is_wanted(rule))
    }
}
