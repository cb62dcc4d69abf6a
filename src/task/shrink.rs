//! Runs one input, and shrinks and saves it if it fails.

use crate::engine::{Job, Results, Run};
use crate::space::Space;
use crate::strategy::{Given, Once};

pub fn shrink<S: Space>(job: &Job<S>, given: &Given<S>) -> Result<Results, String> {
    let mut run = Run::new(job);
    run.follow(&Once { space: job.space, given, oracle: job.oracle }, &job.everyone())?;
    for solver in job.everyone() {
        if job.oracle.has_reference() && is_beyond_shrinking(&run, solver, given) {
            run.look_for_failing_part(solver, &given.cases, &given.origin);
        }
    }
    let results = run.shrink_and_save();
    // Any other solver is there only to be compared with.
    Ok(if results.findings.is_empty() { results.insisting_on_judging(job) } else { results })
}

/// Whether a user's input is too large for any judge that shrinking could ask, which an answer file is not.
fn is_beyond_shrinking<S: Space>(run: &Run<S>, solver: usize, given: &Given<S>) -> bool {
    let counts = run.results.tallies[solver].total();
    match run.fault_of(solver) {
        Some(fault) => !fault.can_be_shrunk(),
        None => counts.unjudged + counts.stored > 0 && given.origin.source().is_some(),
    }
}
