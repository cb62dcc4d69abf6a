//! Runs one input, and shrinks and saves it if it fails.

use crate::diagnostic::Diagnostic;
use crate::execution::{Job, Results, Run};
use crate::space::Space;
use crate::strategy::{Given, Once};

pub fn shrink<S: Space>(job: &Job<S>, given: &Given<S>) -> Result<Results, Diagnostic> {
    let mut run = Run::new(job);
    run.follow(&Once { space: job.space, given, oracle: job.oracle }, &job.all_solvers())?;
    for solver in job.all_solvers() {
        if job.oracle.has_reference() && is_beyond_shrinking(&run, solver, given) {
            run.look_for_failing_part(solver, &given.cases, &given.origin);
        }
    }
    let mut results = run.shrink_and_save().warning_of_silence(job);
    if results.is_clean() && job.oracle.has_reference() {
        results.warnings.extend(beyond_reach(&results));
    }
    // Any other solver is there only to be compared with.
    Ok(if results.findings.is_empty() { results.requiring_judged_cases(job) } else { results })
}

/// A warning if part of the input was not judged, since a user would take a pass to cover all of it.
fn beyond_reach(results: &Results) -> Option<Diagnostic> {
    let counts = results.tallies.last()?.total();
    if counts.unjudged > 0 {
        return Some(Diagnostic::BeyondReach { cases: counts.unjudged });
    }
    (counts.stored > 0).then(|| {
        "the input is beyond the reference's reach, so the answer file beside it was the judge".into()
    })
}

/// Whether a user's input is too large for any judge that shrinking could ask, which an answer file is not.
fn is_beyond_shrinking<S: Space>(run: &Run<S>, solver: usize, given: &Given<S>) -> bool {
    let counts = run.results.tallies[solver].total();
    match run.failure_of(solver) {
        Some(failure) => !failure.can_be_shrunk(),
        None => counts.unjudged + counts.stored > 0 && given.origin.source().is_some(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::execution::tests::{Fake, TestJob};

    #[test]
    fn a_pass_says_what_the_reference_did_not_judge() {
        let mut setup = TestJob::new(&[&Fake::right()]);
        setup.oracle.reach = 5;
        let warning = |cases: &[u32], answer| {
            beyond_reach(&setup.once(cases, answer).unwrap()).map(|it| it.to_string())
        };
        assert_eq!(warning(&[1, 2], None), None);
        assert!(
            warning(&[1, 8], None).unwrap().starts_with("1 case beyond the reference's reach went unjudged")
        );
        assert!(warning(&[1, 8], Some("1 8")).unwrap().ends_with("the answer file beside it was the judge"));
    }
}
