//! Shrinks with speculative runs, and confirms the result with isolated ones.

use super::{InterestingnessTest, smallest};
use crate::space::Space;
use crate::strategy::Origin;
use crate::work::interrupted;

/// Gives the same result as [`smallest`], and falls back on that. The additional runs are not counted.
pub fn smallest_speculatively<S: Space>(
    test: &InterestingnessTest<S>,
    cases: &[S::Case],
    origin: &Origin,
) -> (Vec<S::Case>, Origin) {
    // A crash may look a little different in a speculative run, so candidates are compared with that one.
    if let Some(quick) = test.speculative().filter(|quick| quick.fails_again(cases)) {
        quick.forget_runs();
        let shrunk = smallest(&quick, cases, origin);
        let runs_before = test.runs();
        test.run_beside_the_judge(&shrunk.0);
        let is_confirmed = test.fails(&shrunk.0);
        if is_confirmed && test.doubts_speculation() {
            test.start_clock_again();
            return smallest(test, &shrunk.0, &shrunk.1);
        }
        // After Ctrl-C nothing more can be run, and the report says that shrinking was cut short.
        if is_confirmed || interrupted() {
            test.take_over_from(&quick, runs_before, is_confirmed);
            return shrunk;
        }
        test.start_clock_again();
    }
    smallest(test, cases, origin)
}
