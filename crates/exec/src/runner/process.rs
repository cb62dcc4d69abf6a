//! Runs a program. An isolated run gets a fresh process, as on a judge, and a speculative one a warm process.

use std::sync::Arc;
use std::time::Duration;

use dissent_engine::runner::{
    Answers, FailureKind, Identity, Mode, Output, RunError, RunOptions, RunRequest, Runner, Runs,
    TimeoutPolicy, Tracer, WarmStatus, isolated_only,
};
use dissent_engine::space::{Input, Space};
use dissent_engine::work::Quickest;

use crate::program::{Finished, Invocation, OutputBounds, Program, Traced};

/// An input that is too slow as a whole is timed in this many parts.
const TIMED_PARTS: usize = 16;
/// A program may read uninitialized memory or a clock, so one more failure is not enough.
pub(super) const RUNS_TO_CONFIRM: usize = 4;

pub struct Process {
    program: Arc<Program>,
    quickest: Quickest,
}

impl Process {
    pub fn new(program: Arc<Program>) -> Self {
        Self { program, quickest: Quickest::default() }
    }

    fn invocation<'a, S: Space>(&'a self, input: &'a Input<S>, run_options: RunOptions) -> Invocation<'a> {
        Invocation {
            time: run_options.timeout.allowance(self.program.limits().time, self.quickest.get()),
            bounds: OutputBounds::for_answers(input.text().len(), (run_options.expected_bytes)()),
            ..self.program.invocation(input.text())
        }
    }

    /// With a time limit for each case, an input of several cases gets as long as its parts need.
    fn run_within<S: Space>(&self, input: &Input<S>, run_options: RunOptions) -> Result<Finished, RunError> {
        let limit = self.program.limits().time;
        let invocation = self.invocation(input, run_options);
        let may_get_more = run_options.timeout == TimeoutPolicy::PerCase && input.cases.len() > 1;
        match self.run_once(&invocation) {
            Err(timeout) if timeout.is(FailureKind::Timeout) && may_get_more => {
                let needed = self.time_of_parts(input, run_options)?;
                // If the parts are quick, more time would not help: the program hangs on the sequence.
                if 4 * needed < limit {
                    return Err(timeout);
                }
                self.run_once(&Invocation { time: limit + 3 * needed, ..invocation })
            }
            result => result,
        }
    }

    fn time_of_parts<S: Space>(
        &self,
        input: &Input<S>,
        run_options: RunOptions,
    ) -> Result<Duration, RunError> {
        let mut total = Duration::ZERO;
        for part in input.cases.chunks(input.cases.len().div_ceil(TIMED_PARTS)) {
            total += self.run_within(&Input::new(input.space, part), run_options)?.cpu;
        }
        Ok(total)
    }

    fn run_once(&self, invocation: &Invocation) -> Result<Finished, RunError> {
        let finished = self.program.run(invocation)?.successful()?;
        self.quickest.note(finished.cpu);
        Ok(finished)
    }
}

impl<S: Space> Runner<S> for Process {
    fn run(&self, requests: &[RunRequest<S>], mode: Mode) -> Runs<S::Answer> {
        if mode == Mode::Isolated {
            return isolated_only(requests, mode, |input, run_options| {
                self.run_within(input, run_options).map(Output::from)
            });
        }
        let invocations: Vec<Invocation> =
            requests.iter().map(|&(input, run_options)| self.invocation(input, run_options)).collect();
        let runs = self.program.run_warm(&invocations).into_iter();
        runs.map(|run| Some(run?.successful().map(Into::into).map_err(Into::into))).collect()
    }

    fn can_speculate(&self) -> bool {
        self.program.can_speculate()
    }

    fn warm_status(&self) -> Option<WarmStatus> {
        self.program.warm_status()
    }

    fn tracer(&self) -> Result<Box<dyn Tracer>, String> {
        Ok(Box::new(Traced::copy_of(&self.program)?))
    }

    fn reads_files(&self) -> bool {
        true
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(self.program.limits().time)
    }

    fn startup(&self) -> Duration {
        self.quickest.get()
    }

    fn runs_to_confirm(&self) -> usize {
        RUNS_TO_CONFIRM
    }

    fn identity(&self) -> Result<Identity, String> {
        Ok(self.program.identity())
    }
}

impl<A> From<Finished> for Output<A> {
    fn from(finished: Finished) -> Self {
        Self {
            stderr: finished.message(),
            cpu: Some(finished.cpu),
            ..Self::of(Answers::Text(finished.stdout))
        }
    }
}
