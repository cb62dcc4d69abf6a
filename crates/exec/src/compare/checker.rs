//! A program that returns whether an output is right, for problems with several right ones.

use std::ffi::OsString;
use std::sync::Arc;

use dissent_engine::oracle::compare::{Comparer, Outputs};
use dissent_engine::oracle::{NotPassed, Objection, Role};
use dissent_engine::runner::{Mode, RunError};

use crate::program::{Convention, Invocation, Judgement, Program};

pub struct Checker {
    pub program: Arc<Program>,
    pub convention: Convention,
    pub arguments: Vec<OsString>,
}

impl Comparer for Checker {
    fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, NotPassed> {
        match self.judge(mode, outputs) {
            Ok(objection) => Ok(objection),
            // A checker gives up when it finds the jury's answer beaten, which a mere peer's may be.
            Err(RunError::Failed(run_failure)) if !outputs.judge.is_authority() => {
                Ok(Some(run_failure.detail))
            }
            Err(error) => Err(Role::Checker.blame(error)),
        }
    }

    fn can_speculate(&self) -> bool {
        self.program.can_speculate()
    }
}

impl Checker {
    fn judge(&self, mode: Mode, outputs: &Outputs) -> Result<Objection, RunError> {
        let (judgement, objection) = self.ask(mode, outputs)?;
        let is_accepted = match judgement {
            // Nothing says what full marks are, or whether more is better, but the right output has full marks.
            Judgement::Scored(_) => {
                judgement == self.ask(mode, &Outputs { actual: outputs.expected, ..*outputs })?.0
            }
            _ => judgement == Judgement::Accepted,
        };
        Ok((!is_accepted).then_some(objection))
    }

    /// The checker's verdict on an output, and the message for rejecting it.
    fn ask(
        &self,
        mode: Mode,
        &Outputs { input, expected, actual, .. }: &Outputs,
    ) -> Result<(Judgement, String), RunError> {
        let call_files = (self.convention.call_files(&self.arguments, input, expected, actual))
            .map_err(|error| RunError::fatal(format!("cannot write the checker's files: {error}")))?;
        let stdin = if self.convention == Convention::Kattis { actual } else { "" };
        let finished = self.program.run_in(
            mode,
            &Invocation { arguments: &call_files.arguments, ..self.program.invocation(stdin) },
        )?;
        let Some(judgement) = self.convention.judgement(&finished) else {
            return Err(finished.into_run_failure().into());
        };
        let sentence = match judgement {
            Judgement::Scored(_) => "the checker does not score it like the expected output",
            _ => "the checker rejects it",
        };
        Ok((judgement, call_files.with_comment(sentence, &finished)))
    }
}
