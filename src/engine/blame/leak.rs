//! State that one case leaves behind for the next, in the solver or in the reference.

use crate::engine::Job;
use crate::engine::shrink::Retrial;
use crate::oracle::{Effort, Fault, Role};
use crate::space::Space;
use crate::text::same_tokens;

pub fn fails_only_together<S: Space>(retrial: &Retrial<S>, cases: &[S::Case]) -> bool {
    cases.len() > 1 && cases.chunks(1).all(|case| retrial.passes(case))
}

/// If the solver's output is just what the reference says of each case alone, the leak is the reference's.
pub fn blame_reference_if_it_leaks<S: Space>(job: &Job<S>, cases: &[S::Case], fault: &mut Fault) {
    let Some(actual) = &fault.actual else { return };
    if expected_one_by_one(job, cases).is_some_and(|expected| same_tokens(&expected, actual)) {
        fault.role = Role::Reference;
        fault.detail = "the reference answers these cases differently together and alone".to_owned();
    }
}

fn expected_one_by_one<S: Space>(job: &Job<S>, cases: &[S::Case]) -> Option<String> {
    let mut outputs = String::new();
    for case in cases.chunks(1) {
        let trial = job.trial(case, Effort::Thorough).ok()?;
        outputs += &trial.expected.text()?;
        outputs += "\n";
    }
    Some(outputs)
}
