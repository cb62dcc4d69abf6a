//! Shrinks a hang without waiting out the time limit at each step.

use super::{InterestingnessTest, smallest};
use crate::space::Space;
use crate::strategy::Origin;

/// Treats any candidate that outlasts a shorter limit as a hang. The result must then outlast the real limit too, which
/// it does not if the solver is merely slow.
pub fn smallest_with_shorter_limits<S: Space>(
    test: &InterestingnessTest<S>,
    cases: &[S::Case],
    origin: &Origin,
) -> Option<(Vec<S::Case>, Origin)> {
    test.with_shorter_limits().find_map(|with_shorter_limit| {
        let shrunk = smallest(&with_shorter_limit, cases, origin);
        test.count_runs_of(&with_shorter_limit);
        test.fails(&shrunk.0).then_some(shrunk)
    })
}
