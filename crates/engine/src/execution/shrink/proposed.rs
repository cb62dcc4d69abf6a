//! Shrinks with speculative runs, and confirms the result with isolated ones.

use super::{Retrial, smallest};
use crate::execution::Job;
use crate::execution::trial::Trial;
use crate::oracle::Effort;
use crate::runner::{Ask, Mode, Patience, Terms};
use crate::space::{Input, Space};
use crate::strategy::Origin;
use crate::work::interrupted;

/// Gives the same result as [`smallest`], and falls back on that. The additional runs are not counted.
pub fn smallest_by_proposals<S: Space>(
    retrial: &Retrial<S>,
    cases: &[S::Case],
    origin: &Origin,
) -> (Vec<S::Case>, Origin) {
    // A crash may look a little different in a speculative run, so candidates are compared with that one.
    if let Some(quick) = retrial.by_proposals().filter(|quick| quick.fails_again(cases)) {
        quick.forget_runs();
        let (proposal, runs_before) = (smallest(&quick, cases, origin), retrial.runs());
        let is_confirmed = retrial.fails(&proposal.0);
        if is_confirmed && retrial.doubts_proposals() {
            retrial.start_clock_again();
            return smallest(retrial, &proposal.0, &proposal.1);
        }
        // After Ctrl-C nothing more can be run, and the report says that shrinking was cut short.
        if is_confirmed || interrupted() {
            retrial.take_over_from(&quick, runs_before, is_confirmed);
            return proposal;
        }
        retrial.start_clock_again();
    }
    smallest(retrial, cases, origin)
}

/// The inputs, among the first few, that pass a speculative run.
pub fn passing<'t, S: Space>(
    job: &'t Job<S>,
    solver: usize,
    inputs: Vec<Input<'t, S>>,
    effort: Effort,
) -> Vec<Input<'t, S>> {
    if inputs.is_empty() {
        return inputs;
    }
    let trials: Vec<Trial<S>> =
        Trial::several(job.oracle, inputs, effort, Mode::Speculative).into_iter().flatten().collect();
    let asks: Vec<Ask<S>> = trials.iter().map(|trial| (&trial.input, Terms::blind(Patience::Full))).collect();
    let outcomes = job.runner(solver).run(&asks, Mode::Speculative);
    let if_it_passes = |(trial, outcome): (Trial<'t, S>, Option<_>)| {
        trial.verdict_on(outcome?).is_ok().then_some(trial.input)
    };
    trials.into_iter().zip(outcomes).filter_map(if_it_passes).collect()
}
