//! Shrinks a hang without waiting out the time limit at each step.

use super::{Retrial, smallest};
use crate::space::Space;
use crate::strategy::Origin;

/// Treats any candidate that outlasts a shorter limit as a hang. The result must then outlast the real limit too, which
/// it does not if the solver is merely slow.
pub fn smallest_in_haste<S: Space>(
    retrial: &Retrial<S>,
    cases: &[S::Case],
    origin: &Origin,
) -> Option<(Vec<S::Case>, Origin)> {
    retrial.in_haste().find_map(|hasty| {
        let proposal = smallest(&hasty, cases, origin);
        retrial.count_runs_of(&hasty);
        retrial.fails(&proposal.0).then_some(proposal)
    })
}
