//! From an unconfirmed failure to a finding: whether it fails again, how small it can get, and which program is wrong.

mod dispute;
mod judge;
mod leak;
mod numbering;

pub use judge::{JUDGE_REPEATS, is_accepted, steady_answer};

use super::failure_set::UnconfirmedFailure;
use super::shrink::{self, InterestingnessTest};
use super::{Extent, Finding, Job};
use crate::oracle::{Failure, JudgingLevel};
use crate::runner::{FailureKind, Mode};
use crate::space::{Input, Space};
use crate::work::interrupted;

/// A failing input that passes this many more runs is flaky, and is not shrunk.
const CHANCES_TO_FAIL_AGAIN: usize = 4;
/// Checking the judge before shrinking gets one part in this many of the reserve.
const SHARE_OF_A_QUICK_CHECK: usize = 5;
/// A naive reference may take minutes over more cases than this, for an answer that nobody needs.
const MOST_CASES_TO_WAIT_FOR: usize = 16;

/// A finding against the judge, if it no longer says that the solver's answer is wrong.
pub fn recheck_the_judge<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>) -> Option<Finding> {
    if !unconfirmed.failure.is_wrong_answer() {
        return None;
    }
    let failure = judge::contradiction(job, &unconfirmed.cases, &unconfirmed.failure, Mode::Isolated)?;
    Some(Finding { failure, flaky: true, ..Finding::of(job, unconfirmed) })
}

/// A quicker check of the judge, for use before shrinking. The judge is asked again afterwards in any case.
pub fn recheck_the_judge_quickly<S: Space>(
    job: &Job<S>,
    unconfirmed: &UnconfirmedFailure<S>,
) -> Option<Finding> {
    let job = &Job { budget: job.budget.share(SHARE_OF_A_QUICK_CHECK), ..*job };
    let can_wait = unconfirmed.failure.is_wrong_answer()
        && job.can_speculate(&[unconfirmed.solver])
        && judge::contradiction(job, &unconfirmed.cases, &unconfirmed.failure, Mode::Speculative).is_none();
    if can_wait { None } else { recheck_the_judge(job, unconfirmed) }
}

/// Confirms and shrinks a failure. The result is one finding, or two if a solver's crash stands although the judge is
/// broken.
pub fn investigate<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>) -> Vec<Finding> {
    if !unconfirmed.failure.can_be_shrunk() {
        return vec![Finding::of(job, unconfirmed)];
    }
    job.monitor.begin("shrinking");
    let ShrunkFailure { mut finding, cases } = match unconfirmed.peer {
        None => confirm_and_shrink(job, unconfirmed, unconfirmed.solver, None),
        Some(peer) => dispute::settle(job, unconfirmed, peer),
    };
    let Some(failure) = judge::contradiction(job, &cases, &finding.failure, Mode::Isolated) else {
        finding.is_expected_rejected =
            !job.budget.is_spent() && judge::rejects_its_own(job, &cases, &finding.failure);
        return vec![finding];
    };
    let judge_failure = Finding { failure, flaky: true, state_leak: false, ..finding.clone() };
    if finding.failure.is_wrong_answer() {
        return vec![judge_failure];
    }
    finding.failure.expected = None;
    finding.failure.judge = None;
    vec![finding, judge_failure]
}

/// A finding, with its input still as cases.
struct ShrunkFailure<S: Space> {
    finding: Finding,
    cases: Vec<S::Case>,
}

/// Confirms and shrinks a failure of `solver`. Where nothing judges, the solver is compared with `peer`.
fn confirm_and_shrink<S: Space>(
    job: &Job<S>,
    unconfirmed: &UnconfirmedFailure<S>,
    solver: usize,
    peer: Option<usize>,
) -> ShrunkFailure<S> {
    let shrinking = &Job { budget: job.budget.for_shrinking(), ..*job };
    let original = Input::new(job.space, &unconfirmed.cases);
    let test = InterestingnessTest::new(shrinking, solver, peer, &unconfirmed.failure, original.text());
    let repeats = fails_once_more(job, &test, unconfirmed);
    let with_shorter_limits =
        shrink::smallest_with_shorter_limits(&test, &unconfirmed.cases, &unconfirmed.origin);
    let is_confirmed = with_shorter_limits.is_some();
    let (cases, origin) = with_shorter_limits.unwrap_or_else(|| match repeats {
        true => shrink::smallest_speculatively(&test, &unconfirmed.cases, &unconfirmed.origin),
        false => (unconfirmed.cases.clone(), unconfirmed.origin.clone()),
    });
    let cut_short = repeats && !is_confirmed && test.is_spent();
    let input = Input::new(job.space, &cases);

    let has_shrunk = input.text() != original.text();
    // A time-out that has not shrunk has been seen only once so far.
    let is_due = !job.budget.is_spent() || unconfirmed.failure.kind == FailureKind::Timeout;
    let runs = if is_due { confirmations(job, solver, unconfirmed, has_shrunk) } else { 0 };
    let is_steady = is_confirmed || (repeats && test.fails_each_time(&cases, runs, job.budget));
    let flaky = !is_steady && !interrupted();

    let mut failure = test.failure();
    add_expected_output(job, &cases, &mut failure);
    let state_leak =
        !flaky && !cut_short && leak::diagnose(job, &test, &cases, &unconfirmed.cases, &mut failure);
    let finding = Finding {
        shrink_runs: test.runs(),
        peer: peer.filter(|_| failure.is_disputed()).map(|peer| job.name(peer).to_owned()),
        has_reference: job.oracle.has_reference(),
        flaky,
        state_leak,
        cut_short,
        is_edited: has_shrunk,
        original: unconfirmed.cut_from.unwrap_or_else(|| Extent::of(&original)),
        ..Finding::new(&input, job.name(solver), failure, &origin)
    };
    ShrunkFailure { finding, cases }
}

/// Running a time-out again is slow, and any smaller one confirms it just as well. A fresh failure of a
/// program that seems deterministic needs no second run either.
fn fails_once_more<S: Space>(
    job: &Job<S>,
    test: &InterestingnessTest<S>,
    unconfirmed: &UnconfirmedFailure<S>,
) -> bool {
    let mut chances = (0..CHANCES_TO_FAIL_AGAIN).take_while(|&run| run == 0 || !job.budget.is_spent());
    let has_failed_for_good = seems_deterministic(job, unconfirmed.solver)
        && !unconfirmed.failure.is_speculative
        && unconfirmed.peer.is_none();
    unconfirmed.failure.kind == FailureKind::Timeout
        || has_failed_for_good
        || chances.any(|_| test.fails_again(&unconfirmed.cases))
}

/// How often the smallest input has to fail again.
fn confirmations<S: Space>(
    job: &Job<S>,
    solver: usize,
    unconfirmed: &UnconfirmedFailure<S>,
    has_shrunk: bool,
) -> usize {
    match unconfirmed.failure.kind {
        // Each smaller input that timed out has confirmed the time-out.
        FailureKind::Timeout if has_shrunk => 0,
        FailureKind::Timeout => 1,
        // Shrinking has seen its result fail in an isolated run.
        _ if has_shrunk && seems_deterministic(job, solver) => 0,
        _ => job.runner(solver).runs_to_confirm(),
    }
}

fn seems_deterministic<S: Space>(job: &Job<S>, solver: usize) -> bool {
    job.runner(solver).program().is_some_and(|it| it.seems_deterministic())
}

/// A crash is shrunk without asking for the right output. The report and the corpus still want it.
fn add_expected_output<S: Space>(job: &Job<S>, cases: &[S::Case], failure: &mut Failure) {
    let level =
        if cases.len() > MOST_CASES_TO_WAIT_FOR { JudgingLevel::Quick } else { JudgingLevel::Thorough };
    if !failure.needs_judging()
        && let Ok(trial) = job.trial(cases, level, Mode::Isolated)
    {
        trial.fill_in_expected(failure);
    }
}
