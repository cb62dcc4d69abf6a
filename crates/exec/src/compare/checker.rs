//! A program that says whether an output is right, for problems with several right ones.

use std::ffi::OsString;
use std::sync::Arc;

use dissent_engine::oracle::compare::{Comparer, Outputs};
use dissent_engine::oracle::{Objection, Role, Stop};
use dissent_engine::runner::{Mode, RunError};

use crate::program::{Convention, Mark, Order, Program};

pub struct Checker {
    pub program: Arc<Program>,
    pub convention: Convention,
    pub arguments: Vec<OsString>,
}

impl Comparer for Checker {
    fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, Stop> {
        match self.judge(mode, outputs) {
            Ok(objection) => Ok(objection),
            // A checker gives up when it finds the jury's answer beaten, which a mere peer's may be.
            Err(RunError::Mishap(mishap)) if !outputs.judge.is_authority() => Ok(Some(mishap.detail)),
            Err(error) => Err(Role::Checker.blame(error)),
        }
    }

    fn can_speculate(&self) -> bool {
        self.program.can_speculate()
    }
}

impl Checker {
    fn judge(&self, mode: Mode, outputs: &Outputs) -> Result<Objection, RunError> {
        let (mark, objection) = self.ask(mode, outputs)?;
        let is_accepted = match mark {
            // Nothing says what full marks are, or whether more is better, but the right output has full marks.
            Mark::Scored(_) => mark == self.ask(mode, &Outputs { actual: outputs.expected, ..*outputs })?.0,
            _ => mark == Mark::Accepted,
        };
        Ok((!is_accepted).then_some(objection))
    }

    /// The checker's verdict on an output, and the message for rejecting it.
    fn ask(
        &self,
        mode: Mode,
        &Outputs { input, expected, actual, .. }: &Outputs,
    ) -> Result<(Mark, String), RunError> {
        let papers = (self.convention.papers(&self.arguments, input, expected, actual))
            .map_err(|error| RunError::trouble(format!("cannot write the checker's files: {error}")))?;
        let stdin = if self.convention == Convention::Kattis { actual } else { "" };
        let finished = self
            .program
            .run_in(mode, &Order { arguments: &papers.arguments, ..self.program.order(stdin) })?;
        let Some(mark) = self.convention.mark(&finished) else { return Err(finished.into_mishap().into()) };
        let sentence = match mark {
            Mark::Scored(_) => "the checker does not score it like the expected output",
            _ => "the checker rejects it",
        };
        Ok((mark, papers.with_comment(sentence, &finished)))
    }
}
