//! Runs one input, and shrinks and saves it if it fails.

use crate::diagnostic::Diagnostic;
use crate::execution::{Job, Results, Run};
use crate::space::Space;
use crate::strategy::{Given, Once};
use crate::verdict::{Doubt, DoubtKind};

pub fn shrink<S: Space>(job: &Job<S>, given: &Given<S>) -> Result<Results, Diagnostic> {
    let mut run = Run::new(job);
    run.follow(&Once { space: job.space, given, oracle: job.oracle }, &job.all_solvers())?;
    for solver in job.all_solvers() {
        if job.oracle.has_reference() && is_beyond_shrinking(&run, solver, given) {
            run.look_for_failing_part(solver, &given.cases, &given.origin);
        }
    }
    let mut results = run.shrink_and_save().requiring_an_end().warning_of_silence(job);
    if results.is_clean() && job.oracle.has_reference() {
        note_what_is_beyond_reach(&mut results);
    }
    // Any other solver is there only to be compared with.
    Ok(if results.findings.is_empty() { results.requiring_judged_cases(job) } else { results })
}

/// A user would take a pass to cover all of the input, so a part that was not judged is a doubt.
fn note_what_is_beyond_reach(results: &mut Results) {
    let Some(counts) = results.tallies.last().map(|tally| tally.total()) else { return };
    if counts.unjudged > 0 {
        results
            .add_doubt(Doubt::new(DoubtKind::Evidence, Diagnostic::BeyondReach { cases: counts.unjudged }));
    } else if counts.stored > 0 {
        let judge = "the input is beyond the reference's reach, so the answer file beside it was the judge";
        results.warnings.push(judge.into());
    }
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
    use crate::verdict::Verdict;

    #[test]
    fn an_input_passes_only_if_all_of_it_was_judged() {
        let mut setup = TestJob::new(&[&Fake::right()]);
        setup.oracle.reach = 5;
        let outcome = |cases: &[u32], answer| {
            let mut results = setup.once(cases, answer).unwrap();
            note_what_is_beyond_reach(&mut results);
            (results.verdict(), results.warnings.len())
        };
        assert_eq!(outcome(&[1, 2], None), (Verdict::Pass, 0));
        assert_eq!(outcome(&[1, 8], None), (Verdict::Undecided, 0));
        assert_eq!(outcome(&[1, 8], Some("1 8")), (Verdict::Pass, 1));
    }
}
