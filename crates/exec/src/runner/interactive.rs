//! Runs a program in dialogue with an interactor, which is the one to get the input.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use dissent_engine::runner::{
    Answers, Ask, Identity, Kind, Mishap, Mode, Outcome, Output, RunError, Runner, Runs, Tracer,
    isolated_only,
};
use dissent_engine::space::Space;
use dissent_engine::work::{Halt, Quickest};

use super::process::RUNS_TO_CONFIRM;
use crate::program::{Convention, Dialogue, Finished, Mark, Order, Program, Upshot, hold_dialogue};

#[derive(Clone)]
pub struct Interactor {
    pub program: Arc<Program>,
    pub convention: Convention,
    pub arguments: Vec<OsString>,
}

/// Gives the interactor for an input. In a package, that depends on the group of tests that the input would belong to.
pub type Interactors = Arc<dyn Fn(&str) -> Result<Interactor, Halt> + Send + Sync>;

impl Interactor {
    /// Runs a solver in dialogue. the solver's answers are what the interactor leaves for a checker.
    pub fn converse<A>(&self, solver: &Program, time: Duration, input: &str, answer: &str) -> Outcome<A> {
        let papers = (self.convention.papers(&self.arguments, input, answer, ""))
            .map_err(|error| RunError::trouble(format!("cannot write the interactor's files: {error}")))?;
        let consents = |finished: &Finished| self.convention.mark(finished) == Some(Mark::Accepted);
        let Dialogue { transcript: dialogue, upshot } = hold_dialogue(
            (solver, &Order { time, ..solver.order("") }),
            (&self.program, &Order { arguments: &papers.arguments, ..self.program.order("") }),
            &consents,
        )?;
        let broken = |mishap| Mishap { is_interactors: true, ..mishap };
        let mishap = match upshot {
            Upshot::Agreed { solver } => {
                let (answers, stderr) = (Answers::Text(papers.output()), solver.message());
                return Ok(Output { answers, cpu: Some(solver.cpu), stderr, dialogue });
            }
            Upshot::SolverFailed(mishap) => mishap,
            Upshot::InteractorEnded(finished) if self.convention.mark(&finished).is_some() => {
                Mishap::new(Kind::WrongAnswer, papers.with_comment("the interactor rejects it", &finished))
            }
            Upshot::InteractorEnded(finished) if Convention::Kattis.mark(&finished).is_some() => {
                let advice = "for Kattis's convention, set `checker-style = \"kattis\"`";
                broken(Mishap::new(Kind::Crash, format!("{}; {advice}", finished.status)))
            }
            Upshot::InteractorEnded(finished) => broken(finished.into_mishap()),
            Upshot::InteractorFailed(mishap) => broken(mishap),
        };
        Err(Mishap { dialogue, ..mishap }.into())
    }
}

pub struct Interactive {
    program: Arc<Program>,
    interactors: Interactors,
    quickest: Quickest,
}

impl Interactive {
    pub fn new(program: Arc<Program>, interactors: Interactors) -> Self {
        Self { program, interactors, quickest: Quickest::default() }
    }
}

impl<S: Space> Runner<S> for Interactive {
    fn run(&self, requests: &[Ask<S>], mode: Mode) -> Runs<S::Answer> {
        isolated_only(requests, mode, |input, terms| {
            let time = terms.patience.allowance(self.program.limits().time, self.quickest.get());
            let output = (self.interactors)(input.text())?.converse(&self.program, time, input.text(), "")?;
            if let Some(cpu) = output.cpu {
                self.quickest.note(cpu);
            }
            Ok(output)
        })
    }

    fn tracer(&self) -> Result<Box<dyn Tracer>, String> {
        Err("it runs in dialogue with an interactor".to_owned())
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
