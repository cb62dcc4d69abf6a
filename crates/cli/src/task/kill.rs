//! Looks for a test on which the one solver, which is known to be wrong, fails in the way that it is said to.

use dissent_engine::execution::{Finding, Job, Results};
use dissent_engine::runner::FailureKind;
use dissent_engine::space::Space;
use dissent_engine::strategy::Plan;
use dissent_engine::work::interrupted;

use super::{Examples, GuidedCheck, TracedCopy, check_with_examples, slowest};

/// Half of the time goes to a plain search. If that finds nothing, the rest goes to a guided one, and if it finds a
/// failure of another kind, to one that looks past that. Such a failure is reported only for want of a `wanted` one.
pub fn kill<S: Space>(job: &Job<S>, plan: Plan, examples: &Examples<S>, wanted: &[FailureKind]) -> Results {
    let job = &Job { budget: job.budget.divided_by(2), ..*job };
    let half = Plan { cases: plan.cases.map(|cases| cases.div_ceil(2)), ..plan };
    let is_wanted =
        |finding: &Finding| !finding.failure.is_solver_failure() || wanted.contains(&finding.failure.kind);
    let first = check_with_examples(job, half, examples, true);
    if first.findings.iter().any(is_wanted) || interrupted() {
        return first;
    }
    let half = Plan { seed: plan.seed.wrapping_add(1), ..half };
    if first.findings.is_empty() {
        return guided(job, half, examples, wanted);
    }
    let mut second = check_with_examples(&Job { keep_going: true, ..*job }, half, examples, false);
    second.findings.retain(is_wanted);
    if second.findings.is_empty() { first } else { second }
}

fn guided<S: Space>(job: &Job<S>, plan: Plan, examples: &Examples<S>, wanted: &[FailureKind]) -> Results {
    match (examples.structure, job.solvers[0].runner.tracer()) {
        (Some(structure), tracer) if wanted == [FailureKind::Timeout] => {
            slowest(job, plan, structure, tracer.as_deref().ok()).0
        }
        (_, Ok(tracer)) => {
            let traced_copy = &TracedCopy::from(Ok(tracer));
            GuidedCheck { plan, replays: true, examples, traced_copy, is_asked_for: true }.run(job, |_| {}).0
        }
        (_, Err(_)) => check_with_examples(job, plan, examples, false),
    }
}
