//! Cases that fail only together. One leaves state behind for the next, in the solver or in the
//! reference, or else the right output depends on a case's place in the file.

use super::numbering;
use crate::execution::Job;
use crate::execution::shrink::InterestingnessTest;
use crate::oracle::{Failure, JudgingLevel, Role};
use crate::runner::Mode;
use crate::space::Space;
use crate::text::same_tokens;

/// With more cases than this, they are not run one by one.
const MOST_CASES: usize = 64;
/// Shrunk cases may have the answers 1 and 2 by chance, so this many of the original cases are checked too.
const ORIGINALS_TO_CHECK: usize = 8;

/// Returns whether state leaks, and moves the blame to the reference if it leaks there.
pub fn diagnose<S: Space>(
    job: &Job<S>,
    test: &InterestingnessTest<S>,
    cases: &[S::Case],
    original: &[S::Case],
    failure: &mut Failure,
) -> bool {
    if !(2..=MOST_CASES).contains(&cases.len()) || !cases.chunks(1).all(|case| test.passes(case)) {
        return false;
    }
    let (Some(expected), Some(actual)) = (&failure.expected, &failure.actual) else { return true };
    let Some(alone) = expected_one_by_one(job, cases) else { return true };
    if same_tokens(&alone.join("\n"), expected) {
        return true;
    }
    if numbering::explains(expected, &alone)
        && is_at_most_numbered(job, &original[..original.len().min(ORIGINALS_TO_CHECK)])
    {
        return false;
    }
    if same_tokens(&alone.join("\n"), actual) {
        failure.role = Role::Reference;
        failure.detail = "the reference answers these cases differently together and alone".to_owned();
    }
    true
}

fn is_at_most_numbered<S: Space>(job: &Job<S>, cases: &[S::Case]) -> bool {
    match (expected(job, cases), expected_one_by_one(job, cases)) {
        (Some(together), Some(alone)) => numbering::explains(&together, &alone),
        _ => true,
    }
}

fn expected_one_by_one<S: Space>(job: &Job<S>, cases: &[S::Case]) -> Option<Vec<String>> {
    cases.chunks(1).map(|case| expected(job, case)).collect()
}

fn expected<S: Space>(job: &Job<S>, cases: &[S::Case]) -> Option<String> {
    Some(job.trial(cases, JudgingLevel::Thorough, Mode::Isolated).ok()?.expected.text()?.into_owned())
}
