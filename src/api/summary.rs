//! What a library user gets for a pass.

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::Results;
use dissent_engine::verdict::{Doubt, Verdict};

use super::Failure;
use super::advice::for_a_harness;

/// What a run that passed has covered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The cases that the reference, a certificate or a stored answer judged. Never 0.
    pub judged: u64,
    /// The cases that the solver only had to survive.
    pub unjudged: u64,
    /// What is worth knowing about the pass, such as how few cases fitted in a `time` that was set.
    pub warnings: Vec<String>,
}

impl Summary {
    pub(super) fn of(mut results: Results) -> Result<Self, Failure> {
        if results.verdict() == Verdict::Pass {
            let warnings = results.warnings.iter().map(|warning| warning.worded(&for_a_harness)).collect();
            return Ok(Self { judged: results.judged(), unjudged: results.unjudged(), warnings });
        }
        let undecided = |doubt: Doubt| Diagnostic::At {
            place: Verdict::Undecided.name().to_owned(),
            cause: doubt.diagnostic.into(),
        };
        let doubts = results.doubts.into_iter().map(undecided).collect();
        Err(Failure::new(results.findings.pop(), [results.errors, doubts, results.warnings].concat()))
    }
}
