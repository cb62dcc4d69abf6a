//! Cases that fail only together. One leaves state behind for the next, in the solver or in the
//! reference, or else the right output depends on a case's place in the file.

use super::numbering;
use crate::execution::Job;
use crate::execution::shrink::Retrial;
use crate::oracle::{Effort, Fault, Role};
use crate::runner::Mode;
use crate::space::Space;
use crate::text::same_tokens;

/// With more cases than this, they are not run one by one.
const MOST_CASES: usize = 64;
/// Shrunk cases may have the answers 1 and 2 by chance, so this many of the original cases are checked too.
const WITNESSES: usize = 8;

/// Says whether state leaks, and moves the blame to the reference if it leaks there.
pub fn diagnose<S: Space>(
    job: &Job<S>,
    retrial: &Retrial<S>,
    cases: &[S::Case],
    original: &[S::Case],
    fault: &mut Fault,
) -> bool {
    if !(2..=MOST_CASES).contains(&cases.len()) || !cases.chunks(1).all(|case| retrial.passes(case)) {
        return false;
    }
    let (Some(expected), Some(actual)) = (&fault.expected, &fault.actual) else { return true };
    let Some(alone) = expected_one_by_one(job, cases) else { return true };
    if same_tokens(&alone.join("\n"), expected) {
        return true;
    }
    if numbering::explains(expected, &alone)
        && is_at_most_numbered(job, &original[..original.len().min(WITNESSES)])
    {
        return false;
    }
    if same_tokens(&alone.join("\n"), actual) {
        fault.role = Role::Reference;
        fault.detail = "the reference answers these cases differently together and alone".to_owned();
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
    Some(job.trial(cases, Effort::Thorough, Mode::Isolated).ok()?.expected.text()?.into_owned())
}
