//! Two solvers disagree where nothing can judge. Which of them is wrong?

use super::{ShrunkFailure, confirm_and_shrink};
use crate::execution::failure_set::UnconfirmedFailure;
use crate::execution::trial::Trial;
use crate::execution::{AgreeingSolvers, Job};
use crate::oracle::JudgingLevel;
use crate::runner::{Mode, TimeoutPolicy};
use crate::space::Space;

/// Blames the solver that the reference contradicts on a smaller input, or else the one that fewer solvers agree with.
/// Failing that, the finding stays with the later of the two, and names the other.
pub fn settle<S: Space>(job: &Job<S>, unconfirmed: &UnconfirmedFailure<S>, peer: usize) -> ShrunkFailure<S> {
    let solver = unconfirmed.solver;
    let first_half = &Job { budget: job.budget.share(2), ..*job };
    let against_solver = with_split(job, confirm_and_shrink(first_half, unconfirmed, solver, Some(peer)));
    if !against_solver.finding.failure.is_disputed() {
        return against_solver;
    }
    let votes = |solver: usize| {
        let mut sides = against_solver.finding.split.iter().map(|side| &side.solvers);
        sides.find(|names| names.iter().any(|name| name == job.name(solver))).map_or(0, Vec::len)
    };
    let is_outvoted = votes(peer) < votes(solver);
    if !is_outvoted && !job.oracle.has_reference() {
        return against_solver;
    }
    let against_peer = with_split(job, confirm_and_shrink(job, unconfirmed, peer, Some(solver)));
    let is_peers_failure =
        !against_peer.finding.flaky && (!against_peer.finding.failure.is_disputed() || is_outvoted);
    if is_peers_failure { against_peer } else { against_solver }
}

fn with_split<S: Space>(job: &Job<S>, mut shrunk: ShrunkFailure<S>) -> ShrunkFailure<S> {
    if shrunk.finding.failure.is_disputed() {
        shrunk.finding.split = split(job, &shrunk.cases);
    }
    shrunk
}

/// Groups the solvers by their answers, the largest group first. A solver that gives no answer is in no group.
fn split<S: Space>(job: &Job<S>, cases: &[S::Case]) -> Vec<AgreeingSolvers> {
    let mut sides: Vec<(Trial<S>, AgreeingSolvers)> = Vec::new();
    for solver in job.all_solvers() {
        let Ok(mut trial) = job.trial(cases, JudgingLevel::Unjudged, Mode::Isolated) else { break };
        let Ok(output) = trial.verdict(job.runner(solver), TimeoutPolicy::PerCase, Mode::Isolated) else {
            continue;
        };
        let name = job.name(solver).to_owned();
        match sides.iter_mut().find(|(trial, _)| trial.accepts(&output.answers)) {
            Some((_, side)) => side.solvers.push(name),
            None => {
                let side =
                    AgreeingSolvers { solvers: vec![name], output: output.answers.text().into_owned() };
                trial.expect_peers_answers(output.answers);
                sides.push((trial, side));
            }
        }
    }
    sides.sort_by_key(|(_, side)| std::cmp::Reverse(side.solvers.len()));
    sides.into_iter().map(|(_, side)| side).collect()
}
