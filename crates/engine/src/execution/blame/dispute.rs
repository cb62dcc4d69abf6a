//! Two solvers disagree where nothing can judge. Which of them is wrong?

use super::{Charge, charge};
use crate::execution::board::Suspect;
use crate::execution::trial::Trial;
use crate::execution::{Job, Side};
use crate::oracle::Effort;
use crate::runner::{Mode, Patience};
use crate::space::Space;

/// Blames the solver that the reference contradicts on a smaller input, or else the one that fewer solvers agree with.
/// Failing that, the finding stays with the later of the two, and names the other.
pub fn settle<S: Space>(job: &Job<S>, suspect: &Suspect<S>, peer: usize) -> Charge<S> {
    let solver = suspect.solver;
    let against_solver = with_split(job, charge(job, suspect, solver, Some(peer)));
    if !against_solver.finding.fault.is_disputed() {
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
    let against_peer = with_split(job, charge(job, suspect, peer, Some(solver)));
    let is_peers_fault =
        !against_peer.finding.flaky && (!against_peer.finding.fault.is_disputed() || is_outvoted);
    if is_peers_fault { against_peer } else { against_solver }
}

fn with_split<S: Space>(job: &Job<S>, mut charge: Charge<S>) -> Charge<S> {
    if charge.finding.fault.is_disputed() {
        charge.finding.split = split(job, &charge.cases);
    }
    charge
}

/// Groups the solvers by their answers, the largest group first. A solver that gives no answer is in no group.
fn split<S: Space>(job: &Job<S>, cases: &[S::Case]) -> Vec<Side> {
    let mut sides: Vec<(Trial<S>, Side)> = Vec::new();
    for solver in job.everyone() {
        let Ok(mut trial) = job.trial(cases, Effort::Unjudged, Mode::Isolated) else { break };
        let Ok(output) = trial.verdict(job.runner(solver), Patience::Full, Mode::Isolated) else { continue };
        let name = job.name(solver).to_owned();
        match sides.iter_mut().find(|(trial, _)| trial.accepts(&output.answers)) {
            Some((_, side)) => side.solvers.push(name),
            None => {
                let side = Side { solvers: vec![name], output: output.answers.text().into_owned() };
                trial.take_peers_word(output.answers);
                sides.push((trial, side));
            }
        }
    }
    sides.sort_by_key(|(_, side)| std::cmp::Reverse(side.solvers.len()));
    sides.into_iter().map(|(_, side)| side).collect()
}
