//! Adds what the checked builds have found to the results of the task that they ran beside.

use super::builds::{Builds, ordinary_verdict, owner_of};
use super::{is_for_lack_of_a_judge, is_settled};
use crate::diagnostic::{Advice, Diagnostic};
use crate::execution::{CaseVerdict, Finding, Job, Results};
use crate::oracle::Failure;
use crate::runner::{CheckedBuild, ExcusedOverflow, FailureKind};
use crate::space::{Input, Space, read_all};
use crate::task::add_gap;
use crate::verdict::{Doubt, DoubtKind};

const ONLY_CHECKED: &str =
    "this is undefined behaviour: it shows in a build with sanitizers, and a plain build may seem to work";
const MEANT_TO_WRAP: &str = "no right answer was seen with this overflow; if it is meant, as in a hash, use an unsigned type, \
    or in Rust a `wrapping_` method";
const MOST_WARNINGS: usize = 3;

pub fn merge<S: Space>(job: &Job<S>, builds: &Builds<S>, checked: Results, results: &mut Results) {
    // The first copy of a solver is the one with sanitizers, so its count is written last.
    for (&(owner, _), tally) in builds.copies.iter().zip(&checked.tallies).rev() {
        if let Some(own) = results.tallies.get_mut(owner) {
            own.checked = Some(tally.total().all());
        }
    }
    let own_findings = results.findings.len();
    let is_new =
        |finding: &Finding| owner_of(job, finding).is_none_or(|owner| !is_settled(job, results, owner));
    let new_findings: Vec<Finding> = checked.findings.into_iter().filter(is_new).collect();
    if !new_findings.is_empty() {
        results.first_failure = results.first_failure.or(checked.first_failure);
        results.errors.retain(|error| !is_for_lack_of_a_judge(error));
        // The task may have been ended for these findings, so what it lacks says nothing.
        results.doubts.retain(|doubt| doubt.example.is_some());
    }
    new_findings.into_iter().for_each(|finding| results.add_finding(finding));
    for (at, finding) in results.findings.iter_mut().enumerate() {
        explain(job, builds, finding, at >= own_findings);
    }
    if own_findings == 0 {
        let unknown =
            Vec::from_iter(checked.warnings.into_iter().filter(|it| !results.warnings.contains(it)));
        results.warnings.extend(unknown);
    }
    if results.is_clean() {
        for overflow in builds.copies.iter().flat_map(|(_, copy)| copy.excused_overflows()) {
            note_excused(&overflow, results);
        }
        for &solver in &builds.left_out {
            let fact = format!(
                "there was no time to run a checked build of {} on any inputs",
                job.solvers[solver].name
            );
            add_gap(
                job,
                results,
                Diagnostic::Advised(fact, Advice::more_time(job.budget, 0, builds.left_out.len())),
            );
        }
        results.errors.extend(checked.errors);
        let of_the_search = checked.doubts.into_iter().map(|doubt| with_its_line(job, builds, doubt));
        of_the_search.chain(doubts(job, builds)).for_each(|doubt| results.add_doubt(doubt));
    }
}

fn note_excused(ExcusedOverflow { cause, hides_later_code }: &ExcusedOverflow, results: &mut Results) {
    if *hides_later_code {
        let fact = format!(
            "the {cause} seems to be meant, but the overflow checks stop there and miss any later one; write it with a `wrapping_` method"
        );
        results.add_doubt(Doubt::new(DoubtKind::Unfinished, fact));
    } else {
        results
            .warnings
            .push(format!("the {cause} is let pass, since right answers come with it too").into());
    }
}

/// Adds to a finding the undefined behaviour on its input, and the compiler's warnings.
fn explain<S: Space>(job: &Job<S>, builds: &Builds<S>, finding: &mut Finding, is_a_checked_builds: bool) {
    let Some(owner) = owner_of(job, finding) else { return };
    let Some(copy) = builds.of_solver(owner).next() else { return };
    let kind = finding.failure.kind;
    if !matches!(kind, FailureKind::Crash | FailureKind::WrongAnswer | FailureKind::Timeout) {
        return;
    }
    match fault_behind(job, copy, &finding.input, &finding.failure) {
        Some(fault) if is_a_checked_builds && kind == FailureKind::Crash => {
            finding.failure.detail = fault;
            finding.failure.stderr.clear();
        }
        Some(fault) => finding.add_remark(format!("run-time checks report on this input: {fault}")),
        None => {}
    }
    if copy.is_overflow(&finding.failure) {
        finding.add_remark(MEANT_TO_WRAP.to_owned());
    } else if is_a_checked_builds
        && matches!(ordinary_verdict(job, owner, finding), Some(CaseVerdict::Passed { .. }))
    {
        finding.add_remark(ONLY_CHECKED.to_owned());
    }
    for warning in copy.warnings().iter().take(MOST_WARNINGS) {
        finding.add_remark(format!("the compiler warns: {}", warning.message));
    }
}

/// Puts the user's line in the place of a sanitizer's raw report.
fn with_its_line<S: Space>(job: &Job<S>, builds: &Builds<S>, mut doubt: Doubt) -> Doubt {
    if let Some(example) = doubt.example.as_mut().filter(|example| example.actual.is_none()) {
        let crash = &Failure::new(FailureKind::Crash, "");
        let fault =
            builds.copies.iter().find_map(|(_, copy)| fault_behind(job, &**copy, &example.input, crash));
        fault.into_iter().for_each(|fault| example.detail = fault);
    }
    doubt
}

fn fault_behind<S: Space>(
    job: &Job<S>,
    copy: &dyn CheckedBuild<S>,
    input: &str,
    failure: &Failure,
) -> Option<String> {
    let cases = read_all(job.space, input.as_bytes()).ok()?;
    copy.explain(&Input::new(job.space, &cases), failure)
}

/// A doubt for each solver that has no checked build, or that is sure to read a variable with no value.
fn doubts<S: Space>(job: &Job<S>, builds: &Builds<S>) -> Vec<Doubt> {
    let unbuilt = builds.unbuilt.iter().map(|(owner, reason)| {
        let fact = format!("{} has no checked build: {reason}", job.solvers[*owner].name);
        Doubt::new(DoubtKind::Unfinished, Diagnostic::Advised(fact, Advice::SkipCheckedBuilds))
    });
    let uninitialized = job.all_solvers().into_iter().filter_map(|solver| {
        let warning =
            builds.of_solver(solver).next()?.warnings().iter().find(|warning| warning.is_certain)?;
        let message = format!("the compiler warns: {}; give it a first value", warning.message);
        Some(Doubt::new(DoubtKind::Uninitialized, message))
    });
    unbuilt.chain(uninitialized).collect()
}
