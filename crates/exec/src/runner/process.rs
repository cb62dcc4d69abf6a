//! Runs a program. An isolated run gets a fresh process, as on a judge, and a speculative one a warm process.

use std::sync::Arc;
use std::time::Duration;

use dissent_engine::runner::{
    Answers, CheckedBuild, FailureKind, Identity, Mode, Outcome, Output, ProgramRunner, RunError, RunOptions,
    RunRequest, Runner, Runs, TimeoutPolicy, Tracer, WarmStatus, isolated_only,
};
use dissent_engine::space::{Input, Space};
use dissent_engine::work::Quickest;

use super::Interactors;
use super::checked::Checked;
use crate::program::{Finished, Invocation, OutputBounds, Program, Traced};

/// An input that is too slow as a whole is timed in this many parts.
const TIMED_PARTS: usize = 16;
/// A program may read uninitialized memory or a clock, so one more failure is not enough.
const RUNS_TO_CONFIRM: usize = 4;

pub struct Process {
    pub(super) program: Arc<Program>,
    /// If there are any, an interactor gets the input, and the program talks to it.
    pub(super) interactors: Option<Interactors>,
    quickest: Quickest,
}

impl Process {
    pub fn new(program: Arc<Program>) -> Self {
        Self { program, interactors: None, quickest: Quickest::default() }
    }

    pub fn in_dialogue(program: Arc<Program>, interactors: Interactors) -> Self {
        Self { interactors: Some(interactors), ..Self::new(program) }
    }

    /// Runs another program in the same way.
    pub(super) fn of_copy(&self, program: Arc<Program>) -> Self {
        Self { interactors: self.interactors.clone(), ..Self::new(program) }
    }

    pub(super) fn run_fresh<S: Space>(
        &self,
        input: &Input<S>,
        run_options: RunOptions,
    ) -> Outcome<S::Answer> {
        let Some(interactors) = &self.interactors else {
            return self.run_within(input, run_options).map(Output::from);
        };
        let time = run_options.timeout.allowance(self.program.limits().time, self.quickest.get());
        let invocation = &Invocation { time, ..self.program.invocation("") };
        let output = interactors(input.text())?
            .run_in_dialogue(&self.program, invocation, input.text(), "")?
            .outcome?;
        output.cpu.into_iter().for_each(|cpu| self.quickest.note(cpu));
        Ok(output)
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
        if mode == Mode::Isolated || self.interactors.is_some() {
            return isolated_only(requests, mode, |input, run_options| self.run_fresh(input, run_options));
        }
        let invocations: Vec<Invocation> =
            requests.iter().map(|&(input, run_options)| self.invocation(input, run_options)).collect();
        let runs = self.program.run_warm(&invocations).into_iter();
        runs.map(|run| Some(run?.successful().map(Into::into).map_err(Into::into))).collect()
    }

    fn can_speculate(&self) -> bool {
        self.interactors.is_none() && self.program.can_speculate()
    }

    fn warm_status(&self) -> Option<WarmStatus> {
        self.program.warm_status()
    }

    fn program(&self) -> Option<&dyn ProgramRunner<S>> {
        Some(self)
    }

    fn tracer(&self) -> Result<Box<dyn Tracer>, String> {
        if self.interactors.is_some() {
            return Err("it runs in dialogue with an interactor".to_owned());
        }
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
        if ProgramRunner::<S>::seems_deterministic(self) { 1 } else { RUNS_TO_CONFIRM }
    }

    fn identity(&self) -> Result<Identity, String> {
        Ok(self.program.identity())
    }
}

impl<S: Space> ProgramRunner<S> for Process {
    /// An interactor may use chance too.
    fn may_use_chance(&self) -> bool {
        self.interactors.is_some() || self.program.may_use_chance()
    }

    fn seems_deterministic(&self) -> bool {
        self.interactors.is_none() && self.program.seems_deterministic()
    }

    fn restart(&self) {
        self.program.restart();
    }

    fn has_checked_builds(&self) -> bool {
        self.program.has_checked_programs()
    }

    fn checked_builds(&self) -> Result<Vec<Box<dyn CheckedBuild<S>>>, String> {
        let copies = self.program.checked_programs()?.into_iter();
        Ok(copies.map(|copy| Box::new(Checked::new(self, copy)) as _).collect())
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
