//! What a library user gets in place of a pass.

use std::fmt::{self, Debug, Display};
use std::path::Path;

use dissent_engine::execution::Finding;
use dissent_engine::text::printable;
use dissent_engine::verdict::Verdict;

/// A finding, an error such as a damaged corpus entry, or a run that is undecided because it could try too little.
///
/// `Debug` prints the same report as `Display`, so `unwrap` in a test shows it.
#[derive(Clone)]
pub struct Failure {
    pub(crate) verdict: Verdict,
    pub(crate) report: String,
    /// The first of the findings that the report shows.
    pub(crate) found: Option<Box<Found>>,
}

/// The facts of a finding, as plain text that can pass between processes.
#[derive(Clone)]
pub struct Found {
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

impl Found {
    pub fn of(finding: &Finding) -> Self {
        let Finding { solver, failure, input, path, case_id, .. } = finding.clone();
        Self {
            solver,
            role: failure.role.name().to_owned(),
            kind: failure.kind.name().to_owned(),
            input,
            expected: failure.expected,
            actual: failure.actual,
            detail: failure.detail,
            path,
            case_id,
        }
    }
}

impl Failure {
    pub(crate) fn error(message: impl Display) -> Self {
        Self { verdict: Verdict::Error, report: message.to_string(), found: None }
    }

    /// The failing input, or `None` if this is an error and not a finding. From a [`Comparison`](crate::Comparison) it
    /// is the input's `Debug` text, from a [`Model`](crate::Model) a line for each step, and from a
    /// [`Harness`](crate::Harness) what the problem writes.
    pub fn input(&self) -> Option<&str> {
        Some(&self.found.as_ref()?.input)
    }

    /// The corpus file that holds the input.
    pub fn path(&self) -> Option<&Path> {
        self.found.as_ref()?.path.as_deref().map(Path::new)
    }

    /// The name of the case that failed: for [`Harness::repro`](crate::Harness::repro), or else for `DISSENT_CASE`.
    pub fn case_id(&self) -> Option<&str> {
        self.found.as_ref()?.case_id.as_deref()
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&printable(&self.report))
    }
}

impl Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
