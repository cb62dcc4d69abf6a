//! Shrinks with speculative runs, and confirms the result with isolated ones.

use super::{InterestingnessTest, smallest};
use crate::execution::Job;
use crate::execution::trial::Trial;
use crate::oracle::JudgingLevel;
use crate::runner::{Mode, RunOptions, RunRequest, TimeoutPolicy};
use crate::space::{Input, Space};
use crate::strategy::Origin;
use crate::work::interrupted;

/// Gives the same result as [`smallest`], and falls back on that. The additional runs are not counted.
pub fn smallest_speculatively<S: Space>(
    test: &InterestingnessTest<S>,
    cases: &[S::Case],
    origin: &Origin,
) -> (Vec<S::Case>, Origin) {
    // A crash may look a little different in a speculative run, so candidates are compared with that one.
    if let Some(quick) = test.speculative().filter(|quick| quick.fails_again(cases)) {
        quick.forget_runs();
        let shrunk = smallest(&quick, cases, origin);
        let runs_before = test.runs();
        let is_confirmed = test.fails(&shrunk.0);
        if is_confirmed && test.doubts_speculation() {
            test.start_clock_again();
            return smallest(test, &shrunk.0, &shrunk.1);
        }
        // After Ctrl-C nothing more can be run, and the report says that shrinking was cut short.
        if is_confirmed || interrupted() {
            test.take_over_from(&quick, runs_before, is_confirmed);
            return shrunk;
        }
        test.start_clock_again();
    }
    smallest(test, cases, origin)
}

/// The inputs, among the first few, that pass a speculative run.
pub fn passing<'t, S: Space>(
    job: &'t Job<S>,
    solver: usize,
    inputs: Vec<Input<'t, S>>,
    level: JudgingLevel,
) -> Vec<Input<'t, S>> {
    if inputs.is_empty() {
        return inputs;
    }
    let trials: Vec<Trial<S>> =
        Trial::several(job.oracle, inputs, level, Mode::Speculative).into_iter().flatten().collect();
    let run_requests: Vec<RunRequest<S>> = trials
        .iter()
        .map(|trial| (&trial.input, RunOptions::without_expected_output(TimeoutPolicy::PerCase)))
        .collect();
    let outcomes = job.runner(solver).run(&run_requests, Mode::Speculative);
    let if_it_passes = |(trial, outcome): (Trial<'t, S>, Option<_>)| {
        trial.verdict_on(outcome?).is_ok().then_some(trial.input)
    };
    trials.into_iter().zip(outcomes).filter_map(if_it_passes).collect()
}
