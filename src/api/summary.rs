//! What a library user gets for a pass.

use super::Failure;
use crate::engine::Results;

/// The engine's advice is worded for the command.
const IN_RUST: [(&str, &str); 7] = [
    ("more --cases", "more `cases`"),
    ("a longer --time", "a longer `time`"),
    ("a --size", "a `size`"),
    ("with --corpus", "with `corpus`"),
    (", or raise `small`", ""),
    ("name a second solver to compare with, or ", ""),
    ("`shrink` on the saved file goes on from here", "the next run goes on from the saved file"),
];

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
            let warnings = results.warnings.iter().map(|warning| in_rust(warning)).collect();
            return Ok(Self { judged: results.judged(), unjudged: results.unjudged(), warnings });
        }
        Err(Failure::new(results.findings.pop(), [results.troubles, results.warnings].concat()))
    }
}

pub(super) fn in_rust(advice: &str) -> String {
    IN_RUST.iter().fold(advice.to_owned(), |advice, (flag, method)| advice.replace(flag, method))
}
