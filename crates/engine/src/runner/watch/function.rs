//! Runs a user's function under watch.

use std::time::Duration;

use super::{WatchOptions, watched};
use crate::runner::{
    Answers, Identity, Mode, Output, RunError, RunFailure, RunRequest, Runner, Runs, isolated_only,
};
use crate::space::{Input, Space};
use crate::work::catching_panic;

/// A function of the case at some place in an input.
pub type OnCase<'a, S, T> = &'a (dyn Fn(&Input<S>, usize) -> T + Sync);

pub struct Watched<'a, S: Space, T> {
    pub function: OnCase<'a, S, T>,
    /// The time limit for each case.
    pub time_limit: Option<Duration>,
    /// Called with the case on which the function hangs or crashes. It has to end the process.
    pub on_death: &'a (dyn Fn(&S::Case, RunFailure) + Sync),
}

impl<S: Space, T> Watched<'_, S, T> {
    /// Calls the function on each case. A panic is an ordinary crash.
    pub fn on_each(&self, input: &Input<S>) -> Result<Vec<T>, RunError> {
        input.argument()?;
        let cases = input.cases;
        let on_death = &|at: usize, run_failure| (self.on_death)(&cases[at], run_failure);
        let options = WatchOptions { time_limit: self.time_limit, on_death };
        let results = catching_panic(|| watched(options, cases.len(), |at| (self.function)(input, at)));
        Ok(results.map_err(RunFailure::from)?)
    }
}

impl<S: Space> Runner<S> for Watched<'_, S, S::Answer> {
    fn run(&self, requests: &[RunRequest<S>], mode: Mode) -> Runs<S::Answer> {
        isolated_only(requests, mode, |input, _| Ok(Output::of(Answers::Values(self.on_each(input)?))))
    }

    fn reads_files(&self) -> bool {
        false
    }

    fn identity(&self) -> Result<Identity, String> {
        Identity::of_this_program()
    }
}
