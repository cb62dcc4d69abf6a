//! Two solvers disagree where nothing can judge. Which of them is wrong?

use super::{Charge, charge};
use crate::engine::Job;
use crate::engine::board::Suspect;
use crate::runner::Patience;
use crate::space::Space;

/// The one that the reference contradicts on a smaller input, or else the one that a third solver
/// contradicts. Failing that, the finding stays with the later of the two, and names the other.
pub fn settle<S: Space>(job: &Job<S>, suspect: &Suspect<S>, peer: usize) -> Charge<S> {
    let solver = suspect.solver;
    let against_solver = charge(job, suspect, solver, Some(peer));
    if !against_solver.finding.fault.is_disputed() {
        return against_solver;
    }
    let against_peer = charge(job, suspect, peer, Some(solver));
    let is_outvoted = || {
        let mut thirds = job.everyone().into_iter().filter(|&third| third != solver && third != peer);
        thirds.any(|third| agree(job, solver, third, &against_solver.cases))
    };
    let is_peers_fault =
        !against_peer.finding.flaky && (!against_peer.finding.fault.is_disputed() || is_outvoted());
    if is_peers_fault { against_peer } else { against_solver }
}

fn agree<S: Space>(job: &Job<S>, one: usize, other: usize, cases: &[S::Case]) -> bool {
    let Ok(mut trial) = job.unjudged_trial(cases) else { return false };
    trial.or_ask(|trial| trial.verdict(job.runner(one), Patience::Full));
    trial.verdict(job.runner(other), Patience::Full).is_ok()
}
