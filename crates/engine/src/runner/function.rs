//! Runs a Rust function that owns what it needs, in this process. Its panic is a crash.

use std::time::Duration;

use super::{
    Action, Answers, Identity, Mode, Output, RunFailure, RunRequest, Runner, Runs, Stall, Watched,
    isolated_only,
};
use crate::space::{Input, Space};
use crate::work::catching_panic;

pub struct Function<F> {
    pub solve: F,
    /// Without supervision, a hang or a stack overflow affects the whole process.
    pub supervision: Option<Supervision>,
}

/// Has the watchdog watch each call.
#[derive(Clone, Copy)]
pub struct Supervision {
    pub time_limit: Duration,
    /// Called when a call hangs or crashes. It has to end the process.
    pub on_death: fn(),
}

impl<S: Space, F: Fn(&S::Case) -> S::Answer + Send + Sync> Runner<S> for Function<F> {
    fn run(&self, requests: &[RunRequest<S>], mode: Mode) -> Runs<S::Answer> {
        isolated_only(requests, mode, |input, _| {
            let values = match self.supervision {
                Some(Supervision { time_limit, on_death }) => Watched {
                    function: &|input: &Input<S>, at| (self.solve)(&input.cases[at]),
                    stack: None,
                    on_stall: &|_, stall| {
                        if !matches!(stall, Stall::Slow { wall, .. } if wall < time_limit) {
                            on_death();
                        }
                        Action::Wait
                    },
                }
                .on_each(input)?,
                None => catching_panic(|| input.cases.iter().map(&self.solve).collect())
                    .map_err(RunFailure::from)?,
            };
            Ok(Output::of(Answers::Values(values)))
        })
    }

    fn reads_files(&self) -> bool {
        false
    }

    fn identity(&self) -> Result<Identity, String> {
        Identity::of_this_program()
    }
}
