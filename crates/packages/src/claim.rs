//! What a submission is meant to get on the stored tests.

use dissent_engine::runner::FailureKind;
use fast_glob::glob_match;

use self::Verdict::{Accepted, RunTimeError, TimeLimitExceeded, WrongAnswer};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    RunTimeError,
}

/// From the mildest to the worst, as Kattis's default grader has it.
pub const ANY: [Verdict; 4] = [Accepted, WrongAnswer, TimeLimitExceeded, RunTimeError];
pub const PARTIAL: &str = "partially_accepted";

#[derive(Clone)]
pub struct Claim {
    /// The name of Kattis's folder for such submissions.
    pub name: String,
    pub rules: Vec<Rule>,
    /// Whether every test is run. Otherwise judging ends at the first test that fails.
    pub covers_every_test: bool,
    /// Whether a derived time limit has to leave room for the submission.
    pub sets_the_limit: bool,
}

#[derive(Clone)]
pub struct Rule {
    /// A pattern for the tests, or for the groups of those, that the rule is about. Without one it is about all.
    pub tests: Option<String>,
    pub permitted: Vec<Verdict>,
    /// Some test has to get one of these verdicts.
    pub required: Vec<Verdict>,
}

/// The name of a test, and what a submission got on it.
pub type TestVerdict<'a> = (&'a str, Verdict);

impl Verdict {
    /// The name of Kattis's folder for the verdict. Reports use it, so it must never change.
    pub fn name(self) -> &'static str {
        match self {
            Accepted => "accepted",
            WrongAnswer => "wrong_answer",
            TimeLimitExceeded => "time_limit_exceeded",
            RunTimeError => "run_time_error",
        }
    }

    pub fn of(kind: FailureKind) -> Self {
        match kind {
            FailureKind::WrongAnswer => WrongAnswer,
            FailureKind::Timeout => TimeLimitExceeded,
            FailureKind::Crash | FailureKind::Memory | FailureKind::OutputLimit => RunTimeError,
        }
    }
}

impl Claim {
    /// What a folder of that name claims in Kattis's format. Any other claims nothing.
    pub fn of_folder(name: &str) -> Self {
        let failures: &[Verdict] = match name {
            "wrong_answer" => &[WrongAnswer],
            "time_limit_exceeded" => &[TimeLimitExceeded],
            "run_time_error" => &[RunTimeError],
            "brute_force" => &[TimeLimitExceeded, RunTimeError],
            "rejected" => &ANY[1..],
            _ => &[],
        };
        let is_right = name == Accepted.name();
        let rule = match failures {
            [] if is_right => Rule { permitted: vec![Accepted], ..Rule::default() },
            [] => Rule::default(),
            _ => {
                Rule { tests: None, permitted: [&[Accepted], failures].concat(), required: failures.to_vec() }
            }
        };
        Self { name: name.to_owned(), rules: vec![rule], covers_every_test: false, sets_the_limit: is_right }
    }

    /// A program of the user's is meant to be right.
    pub fn of_a_users_program() -> Self {
        Self::of_folder(Accepted.name())
    }

    /// Whether the submission is meant to be right on any input.
    pub fn is_right(&self) -> bool {
        self.rules.iter().any(|rule| rule.tests.is_none() && rule.permitted == [Accepted])
    }

    pub fn claims_anything(&self) -> bool {
        self.rules.iter().any(|rule| !rule.required.contains(&Accepted)) || !self.forbids_nothing()
    }

    /// The failures that would meet the claim on a new test. There are none if it wants them of certain tests.
    pub fn required_kinds(&self) -> Vec<FailureKind> {
        if self.rules.iter().any(|rule| rule.tests.is_some() && !rule.requires_nothing()) {
            return Vec::new();
        }
        let is_required =
            |&kind: &FailureKind| self.rules.iter().all(|rule| rule.required.contains(&Verdict::of(kind)));
        FailureKind::ALL.into_iter().filter(is_required).collect()
    }

    pub fn permits(&self, (test, verdict): TestVerdict) -> bool {
        self.rules.iter().all(|rule| !rule.is_about(test) || rule.permitted.contains(&verdict))
    }

    /// Whether no further test could change what this one has shown.
    pub fn is_settled_by(&self, test_verdict: TestVerdict) -> bool {
        let has_shown_all = self.forbids_nothing() && self.is_met_by(&[test_verdict]);
        test_verdict.1 != Accepted
            && (!self.covers_every_test || !self.permits(test_verdict) || has_shown_all)
    }

    /// Whether all that is required has come up.
    pub fn is_met_by(&self, results: &[TestVerdict]) -> bool {
        self.rules.iter().all(|rule| {
            let meets =
                |&(test, verdict): &TestVerdict| rule.is_about(test) && rule.required.contains(&verdict);
            rule.requires_nothing() || results.iter().any(meets)
        })
    }

    /// The place of the test that says most: one that breaks the claim, or meets it, or else the first that fails.
    pub fn decisive_test(&self, results: &[TestVerdict]) -> Option<usize> {
        let failures = || (0..results.len()).filter(|&at| results[at].1 != Accepted);
        (failures().find(|&at| !self.permits(results[at])))
            .or_else(|| failures().find(|&at| self.is_met_by(&results[at..=at])))
            .or_else(|| failures().next())
    }

    fn forbids_nothing(&self) -> bool {
        self.rules.iter().all(|rule| ANY.iter().all(|verdict| rule.permitted.contains(verdict)))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self { tests: None, permitted: ANY.to_vec(), required: ANY.to_vec() }
    }
}

impl Rule {
    fn requires_nothing(&self) -> bool {
        ANY.iter().all(|verdict| self.required.contains(verdict))
    }

    pub fn is_about(&self, test: &str) -> bool {
        self.tests.as_ref().is_none_or(|pattern| matches_path(pattern, test))
    }
}

/// Whether a pattern matches a path, or a folder that this is in.
pub fn matches_path(pattern: &str, path: &str) -> bool {
    let ends = path.match_indices('/').map(|(end, _)| end).chain([path.len()]);
    ends.into_iter().any(|end| glob_match(pattern, &path[..end]))
}
