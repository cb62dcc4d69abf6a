//! Runs a user's function under watch.

use super::{Action, Stall, Watch, watched_with_its_threads};
use crate::runner::{
    Answers, Identity, Mode, Output, RunError, RunFailure, RunRequest, Runner, Runs, isolated_only,
};
use crate::space::{Input, Space};
use crate::work::{FatalError, catching_panic};

/// A function of the case at some place in an input.
pub type OnCase<'a, S, T> = &'a (dyn Fn(&Input<S>, usize) -> T + Sync);

pub struct Watched<'a, S: Space, T> {
    pub function: OnCase<'a, S, T>,
    /// The size of the function's own stack, if it gets one.
    pub stack: Option<usize>,
    /// Is given the case on which the function is stuck. A run whose call it abandons counts as interrupted.
    pub on_stall: &'a (dyn Fn(&S::Case, Stall) -> Action + Sync),
}

impl<S: Space, T> Watched<'_, S, T> {
    /// Calls the function on each case. A panic is an ordinary crash.
    pub fn on_each(&self, input: &Input<S>) -> Result<Vec<T>, RunError> {
        input.argument()?;
        let cases = input.cases;
        let watch = Watch { stack: self.stack, on_stall: &|at, stall| (self.on_stall)(&cases[at], stall) };
        let mut results = Ok(Vec::new());
        let ended = watched_with_its_threads(watch, &mut |progress| {
            let on_one = |at| {
                progress.begin(at);
                (self.function)(input, at)
            };
            results = catching_panic(|| (0..cases.len()).map(on_one).collect());
        });
        ended.map_err(|_| FatalError::Interrupted)?;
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
