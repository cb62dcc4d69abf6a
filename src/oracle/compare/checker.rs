//! A program that says whether an output is right, for problems with several right ones.

use std::ffi::OsString;
use std::sync::Arc;

use super::{Comparer, Outputs};
use crate::oracle::{Objection, Role, Stop};
use crate::runner::RunError;
use crate::runner::program::{Convention, Finished, Mark, Order, Program};

pub struct Checker {
    pub program: Arc<Program>,
    pub convention: Convention,
    pub arguments: Vec<OsString>,
}

/// A fresh run, or a quick one.
type Run = fn(&Program, &Order) -> Result<Finished, RunError>;

impl Comparer for Checker {
    fn objection(&self, outputs: &Outputs) -> Result<Objection, Stop> {
        self.objection_by(Program::run, outputs)
    }

    fn can_propose(&self) -> bool {
        self.program.can_propose()
    }

    fn propose_objection(&self, outputs: &Outputs) -> Result<Objection, Stop> {
        self.objection_by(Program::run_quickly, outputs)
    }
}

impl Checker {
    fn objection_by(&self, run: Run, outputs: &Outputs) -> Result<Objection, Stop> {
        match self.judge(run, outputs) {
            Ok(objection) => Ok(objection),
            // A checker gives up when it finds the jury's answer beaten, which a mere peer's may be.
            Err(RunError::Mishap(mishap)) if !outputs.judge.is_authority() => Ok(Some(mishap.detail)),
            Err(error) => Err(Role::Checker.blame(error)),
        }
    }

    fn judge(&self, run: Run, outputs: &Outputs) -> Result<Objection, RunError> {
        let (mark, objection) = self.ask(run, outputs)?;
        let is_accepted = match mark {
            // Nothing says what full marks are, or whether more is better, but the right output has them.
            Mark::Scored(_) => mark == self.ask(run, &Outputs { actual: outputs.expected, ..*outputs })?.0,
            _ => mark == Mark::Accepted,
        };
        Ok((!is_accepted).then_some(objection))
    }

    /// Its mark, and the words for objecting to that.
    fn ask(
        &self,
        run: Run,
        &Outputs { input, expected, actual, .. }: &Outputs,
    ) -> Result<(Mark, String), RunError> {
        let papers = (self.convention.papers(&self.arguments, input, expected, actual))
            .map_err(|error| RunError::trouble(format!("cannot write the checker's files: {error}")))?;
        let stdin = if self.convention == Convention::Kattis { actual } else { "" };
        let finished =
            run(&self.program, &Order { arguments: &papers.arguments, ..self.program.order(stdin) })?;
        let Some(mark) = self.convention.mark(&finished) else { return Err(finished.into_mishap().into()) };
        let sentence = match mark {
            Mark::Scored(_) => "the checker does not score it like the expected output",
            _ => "the checker rejects it",
        };
        Ok((mark, papers.with_comment(sentence, &finished)))
    }
}
