//! Shrinks by the word of fast paths, and has the result confirmed by runs that decide.

use super::{Retrial, smallest};
use crate::space::Space;
use crate::strategy::Origin;
use crate::work::interrupted;

/// The same as [`smallest`], which it falls back on. The runs that it takes besides are not counted.
pub fn smallest_by_proposals<S: Space>(
    retrial: &Retrial<S>,
    cases: &[S::Case],
    origin: &Origin,
) -> (Vec<S::Case>, Origin) {
    // A crash may look a little different there, so that is what candidates are held against.
    if let Some(quick) = retrial.by_proposals().filter(|quick| quick.fails_again(cases)) {
        quick.forget_runs();
        let (proposal, runs_before) = (smallest(&quick, cases, origin), retrial.runs());
        let is_confirmed = retrial.fails(&proposal.0);
        // After Ctrl-C nothing more can be run, and the report says that it was cut short.
        if is_confirmed || interrupted() {
            retrial.take_over_from(&quick, runs_before, is_confirmed);
            return proposal;
        }
        retrial.start_clock_again();
    }
    smallest(retrial, cases, origin)
}
