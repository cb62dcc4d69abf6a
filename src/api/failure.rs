//! What a library user gets in place of a pass.

use std::fmt::{self, Debug, Display};
use std::path::Path;

use crate::engine::Finding;
use crate::text::printable;

/// A finding, or trouble such as a damaged corpus entry or a run in which nothing was judged.
///
/// `Debug` prints the same report as `Display`, so `unwrap` in a test shows it.
pub struct Failure {
    finding: Option<Box<Finding>>,
    troubles: Vec<String>,
}

impl Failure {
    pub(super) fn new(finding: Option<Finding>, troubles: Vec<String>) -> Self {
        Self { finding: finding.map(Box::new), troubles }
    }

    pub(super) fn trouble(message: String) -> Self {
        Self::new(None, vec![message])
    }

    /// The failing input, or `None` if this is trouble and not a finding.
    pub fn input(&self) -> Option<&str> {
        Some(&self.finding.as_ref()?.input)
    }

    /// The corpus file that holds the input.
    pub fn path(&self) -> Option<&Path> {
        self.finding.as_ref()?.path.as_deref().map(Path::new)
    }

    /// The name of the generated case that failed, for [`Harness::repro`](crate::Harness::repro).
    pub fn case_id(&self) -> Option<&str> {
        self.finding.as_ref()?.case_id.as_deref()
    }
}

impl Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(finding) = &self.finding {
            write!(f, "{}\n{}", printable(&finding.headline()), printable(&finding.explanation()))?;
        }
        write!(f, "{}", printable(&self.troubles.join("\n")))
    }
}

impl Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}
