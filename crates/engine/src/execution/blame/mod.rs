//! From an unconfirmed failure to a finding: whether it fails again, how small it can get, and which program is wrong.

mod dispute;
mod judge;
mod leak;
mod numbering;

pub use judge::{is_accepted, steady_answer};

use super::board::Suspect;
use super::shrink::{self, Retrial};
use super::{Extent, Finding, Job};
use crate::oracle::{Effort, Fault};
use crate::runner::{Kind, Mode};
use crate::space::{Input, Space};
use crate::work::interrupted;

/// A failing input that passes this many more runs is flaky, and is not shrunk.
const CHANCES_TO_FAIL_AGAIN: usize = 4;
/// A naive reference may take minutes over more cases than this, for an answer that nobody needs.
const MOST_CASES_TO_WAIT_FOR: usize = 16;

/// A finding against the judge, if it no longer says that the solver's answer is wrong.
pub fn doubt_the_judge<S: Space>(job: &Job<S>, suspect: &Suspect<S>) -> Option<Finding> {
    if !suspect.fault.is_wrong_answer() {
        return None;
    }
    let fault = judge::contradiction(job, &suspect.cases, &suspect.fault, Mode::Isolated)?;
    Some(Finding { fault, flaky: true, ..Finding::of(job, suspect) })
}

/// A quicker check of the judge, for use before shrinking. The judge is asked again afterwards in any case.
pub fn doubt_the_judge_quickly<S: Space>(job: &Job<S>, suspect: &Suspect<S>) -> Option<Finding> {
    let can_wait = suspect.fault.is_wrong_answer()
        && job.can_speculate(&[suspect.solver])
        && judge::contradiction(job, &suspect.cases, &suspect.fault, Mode::Speculative).is_none();
    if can_wait { None } else { doubt_the_judge(job, suspect) }
}

/// Confirms and shrinks a failure. The result is one finding, or two if a solver's crash stands although the judge is
/// broken.
pub fn investigate<S: Space>(job: &Job<S>, suspect: &Suspect<S>) -> Vec<Finding> {
    if !suspect.fault.can_be_shrunk() {
        return vec![Finding::of(job, suspect)];
    }
    job.monitor.begin("shrinking");
    let Charge { mut finding, cases } = match suspect.peer {
        None => charge(job, suspect, suspect.solver, None),
        Some(peer) => dispute::settle(job, suspect, peer),
    };
    let Some(fault) = judge::contradiction(job, &cases, &finding.fault, Mode::Isolated) else {
        finding.is_expected_rejected = judge::rejects_its_own(job, &cases, &finding.fault);
        return vec![finding];
    };
    let breakage = Finding { fault, flaky: true, state_leak: false, ..finding.clone() };
    if finding.fault.is_wrong_answer() {
        return vec![breakage];
    }
    (finding.fault.expected, finding.fault.judge) = (None, None);
    vec![finding, breakage]
}

/// A finding, with its input still as cases.
struct Charge<S: Space> {
    finding: Finding,
    cases: Vec<S::Case>,
}

/// Confirms and shrinks a failure of `solver`. Where nothing judges, the solver is compared with `peer`.
fn charge<S: Space>(job: &Job<S>, suspect: &Suspect<S>, solver: usize, peer: Option<usize>) -> Charge<S> {
    let retrial = Retrial::new(job, solver, peer, &suspect.fault);
    let original = Input::new(job.space, &suspect.cases);
    let repeats = fails_once_more(&retrial, suspect);
    let in_haste = shrink::smallest_in_haste(&retrial, &suspect.cases, &suspect.origin);
    let is_confirmed = in_haste.is_some();
    let (cases, origin) = in_haste.unwrap_or_else(|| match repeats {
        true => shrink::smallest_by_proposals(&retrial, &suspect.cases, &suspect.origin),
        false => (suspect.cases.clone(), suspect.origin.clone()),
    });
    let cut_short = repeats && !is_confirmed && retrial.is_spent();
    let input = Input::new(job.space, &cases);

    let has_shrunk = input.text() != original.text();
    let is_steady = is_confirmed
        || (repeats
            && affordable(job, confirmations(job, solver, suspect, has_shrunk))
                .all(|_| retrial.fails_again(&cases)));
    let flaky = !is_steady && !interrupted();

    let mut fault = retrial.fault();
    add_expected_output(job, &cases, &mut fault);
    let state_leak =
        !flaky && !cut_short && leak::diagnose(job, &retrial, &cases, &suspect.cases, &mut fault);
    let finding = Finding {
        shrink_runs: retrial.runs(),
        peer: peer.filter(|_| fault.is_disputed()).map(|peer| job.name(peer).to_owned()),
        has_reference: job.oracle.has_reference(),
        flaky,
        state_leak,
        cut_short,
        is_edited: has_shrunk,
        original: suspect.cut_from.unwrap_or_else(|| Extent::of(&original)),
        ..Finding::new(&input, job.name(solver), fault, &origin)
    };
    Charge { finding, cases }
}

/// Running a time-out again is slow, and any smaller one confirms it just as well.
fn fails_once_more<S: Space>(retrial: &Retrial<S>, suspect: &Suspect<S>) -> bool {
    suspect.fault.kind == Kind::Timeout
        || (0..CHANCES_TO_FAIL_AGAIN).any(|_| retrial.fails_again(&suspect.cases))
}

/// Yields `runs` times, or only once if the budget is spent.
fn affordable<S: Space>(job: &Job<S>, runs: usize) -> impl Iterator<Item = usize> {
    (0..runs).take_while(|&run| run == 0 || !job.budget.is_spent())
}

/// How often the smallest input has to fail again.
fn confirmations<S: Space>(job: &Job<S>, solver: usize, suspect: &Suspect<S>, has_shrunk: bool) -> usize {
    match suspect.fault.kind {
        // Each smaller input that timed out has confirmed the time-out.
        Kind::Timeout if has_shrunk => 0,
        Kind::Timeout => 1,
        _ => job.runner(solver).runs_to_confirm(),
    }
}

/// A crash is shrunk without asking for the right output. The report and the corpus still want it.
fn add_expected_output<S: Space>(job: &Job<S>, cases: &[S::Case], fault: &mut Fault) {
    let effort = if cases.len() > MOST_CASES_TO_WAIT_FOR { Effort::Quick } else { Effort::Thorough };
    if !fault.needs_judging()
        && let Ok(trial) = job.trial(cases, effort, Mode::Isolated)
    {
        trial.fill_in_expected(fault);
    }
}
