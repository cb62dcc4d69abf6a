//! Doubts about answers that nothing has judged, and that look wrong by themselves.

use crate::diagnostic::{Advice, Diagnostic};
use crate::execution::Tally;
use crate::verdict::{Doubt, DoubtKind};

/// Fewer judged cases than this do not show that no answer is negative.
const LEAST_JUDGED: u64 = 100;

pub fn doubts(solver: &str, tally: &Tally) -> impl Iterator<Item = Doubt> + use<> {
    let diagnostics = rounded(solver, tally).into_iter().chain(wrapped(solver, tally));
    diagnostics.map(|diagnostic| Doubt::new(DoubtKind::Evidence, diagnostic))
}

fn rounded(solver: &str, tally: &Tally) -> Option<Diagnostic> {
    let example = tally.large_answers.rounded_example()?;
    let fact = format!(
        "the answers of {solver} above 2^53, such as {example}, could not be checked, and all look rounded by \
         floating point"
    );
    Some(Diagnostic::Advised(fact, Advice::ComputeInIntegers))
}

fn wrapped(solver: &str, tally: &Tally) -> Option<Diagnostic> {
    let example =
        tally.negative_answers.wrapped_example().filter(|_| tally.total().judged() >= LEAST_JUDGED)?;
    let fact = format!(
        "{solver} prints {example} on a large input that could not be checked, and no checked answer is below -1, \
         so an integer may overflow"
    );
    Some(Diagnostic::Advised(fact, Advice::StateOutputRange))
}
