//! What a library user gets for a pass.

use dissent_engine::execution::Results;

use super::Failure;
use super::advice::for_a_harness;

/// What a run that found nothing covered.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The cases that the reference, a certificate or a stored answer judged. Never 0.
    pub judged: u64,
    /// The cases that the solver only had to survive.
    pub unjudged: u64,
    /// Signs that the pass says little, such as a generator that repeats itself.
    pub warnings: Vec<String>,
}

impl Summary {
    pub(super) fn of(mut results: Results) -> Result<Self, Failure> {
        if results.is_clean() {
            let warnings = results.warnings.iter().map(|warning| warning.worded(&for_a_harness)).collect();
            return Ok(Self { judged: results.judged(), unjudged: results.unjudged(), warnings });
        }
        Err(Failure::new(results.findings.pop(), [results.errors, results.warnings].concat()))
    }
}
