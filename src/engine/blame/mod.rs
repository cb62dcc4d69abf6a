//! From a suspect to a finding: does it fail again, how small can it get, and whose fault is it?

mod dispute;
mod leak;

use super::board::Suspect;
use super::shrink::{self, Retrial};
use super::{Extent, Finding, Job};
use crate::oracle::{Effort, Fault};
use crate::runner::Kind;
use crate::space::{Input, Space};
use crate::work::interrupted;

/// A suspect that passes this many more runs is flaky, and is not shrunk.
const CHANCES_TO_FAIL_AGAIN: usize = 4;

pub fn investigate<S: Space>(job: &Job<S>, suspect: &Suspect<S>) -> Finding {
    if !suspect.fault.can_be_shrunk() {
        return Finding::of(job, suspect);
    }
    job.monitor.begin("shrinking");
    match suspect.peer {
        None => charge(job, suspect, suspect.solver, None).finding,
        Some(peer) => dispute::settle(job, suspect, peer),
    }
}

/// A finding, with its input still as cases.
struct Charge<S: Space> {
    finding: Finding,
    cases: Vec<S::Case>,
}

/// Confirms and shrinks a suspect as a failure of `solver`, with `peer` to ask where nothing judges.
fn charge<S: Space>(job: &Job<S>, suspect: &Suspect<S>, solver: usize, peer: Option<usize>) -> Charge<S> {
    let retrial = Retrial::new(job, solver, peer, &suspect.fault);
    let original = Input::new(job.space, &suspect.cases);
    let repeats = fails_once_more(&retrial, suspect);
    let (cases, origin) = match repeats {
        true => shrink::smallest(&retrial, &suspect.cases, &suspect.origin),
        false => (suspect.cases.clone(), suspect.origin.clone()),
    };
    let cut_short = repeats && retrial.is_spent();
    let input = Input::new(job.space, &cases);

    let has_shrunk = input.text() != original.text();
    let is_steady =
        repeats && (0..confirmations(job, solver, suspect, has_shrunk)).all(|_| retrial.fails_again(&cases));
    let flaky = !is_steady && !interrupted();
    let state_leak = !flaky && !cut_short && leak::fails_only_together(&retrial, &cases);

    let mut fault = retrial.fault();
    add_expected_output(job, &cases, &mut fault);
    if state_leak {
        leak::blame_reference_if_it_leaks(job, &cases, &mut fault);
    }
    let finding = Finding {
        shrink_runs: retrial.runs(),
        peer: peer.filter(|_| fault.is_disputed()).map(|peer| job.name(peer).to_owned()),
        flaky,
        state_leak,
        cut_short,
        original: suspect.cut_from.unwrap_or_else(|| Extent::of(&original)),
        ..Finding::new(&input, job.name(solver), fault, &origin)
    };
    Charge { finding, cases }
}

/// Running a time-out again is dear, and any smaller one confirms it just as well.
fn fails_once_more<S: Space>(retrial: &Retrial<S>, suspect: &Suspect<S>) -> bool {
    suspect.fault.kind == Kind::Timeout
        || (0..CHANCES_TO_FAIL_AGAIN).any(|_| retrial.fails_again(&suspect.cases))
}

/// How often the smallest input has to fail again.
fn confirmations<S: Space>(job: &Job<S>, solver: usize, suspect: &Suspect<S>, has_shrunk: bool) -> usize {
    match suspect.fault.kind {
        // Each smaller input that timed out has confirmed it.
        Kind::Timeout if has_shrunk => 0,
        Kind::Timeout => 1,
        _ => job.runner(solver).runs_to_confirm(),
    }
}

/// A crash is shrunk without asking for the right output. The report and the corpus still want it.
fn add_expected_output<S: Space>(job: &Job<S>, cases: &[S::Case], fault: &mut Fault) {
    if !fault.needs_judging()
        && let Ok(trial) = job.trial(cases, Effort::Thorough)
    {
        trial.fill_in_expected(fault);
    }
}
