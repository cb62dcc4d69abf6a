//! A program that says whether an output is right, for problems with several right ones.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use super::{Comparison, Outputs};
use crate::oracle::{Objection, Role, Stop};
use crate::runner::RunError;
use crate::runner::program::{Finished, Order, Program, temporary_folder};
use crate::text::{clipped, to_bytes};

const LONGEST_COMMENT: usize = 1000;
/// The status of testlib's `quitp`.
const POINTS: i32 = 7;
const FEEDBACK: &str = "feedback";

pub struct Checker {
    pub program: Arc<Program>,
    pub style: CheckerStyle,
}

/// How a checker is called, and what its status means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CheckerStyle {
    #[default]
    Testlib,
    Kattis,
}

#[derive(PartialEq)]
enum Mark {
    Accepted,
    Scored(String),
    Rejected,
}

/// A fresh run, or a quick one.
type Run = fn(&Program, &Order) -> Result<Finished, RunError>;

impl Comparison for Checker {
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
        let (mark, comment) = self.ask(run, outputs)?;
        let sentence = match mark {
            Mark::Accepted => return Ok(None),
            Mark::Rejected => "the checker rejects it",
            // Nothing says what full marks are, or whether more is better, but the right output has them.
            Mark::Scored(_)
                if mark == self.ask(run, &Outputs { actual: outputs.expected, ..*outputs })?.0 =>
            {
                return Ok(None);
            }
            Mark::Scored(_) => "the checker does not score it like the expected output",
        };
        Ok(Some(if comment.is_empty() { sentence.to_owned() } else { format!("{sentence}: {comment}") }))
    }

    fn ask(&self, run: Run, outputs: &Outputs) -> Result<(Mark, String), RunError> {
        let trouble = |error| RunError::trouble(format!("cannot write the checker's files: {error}"));
        let folder = temporary_folder().map_err(trouble)?;
        let (arguments, stdin) = self.hand_over(outputs, folder.path()).map_err(trouble)?;
        let finished = run(&self.program, &Order { arguments: &arguments, ..self.program.order(stdin) })?;
        match self.style.mark(&finished) {
            Some(mark) => Ok((mark, comment(&finished, folder.path()))),
            None => Err(finished.into_mishap().into()),
        }
    }

    /// Writes the checker's files, and returns its arguments and its standard input.
    fn hand_over<'o>(&self, outputs: &Outputs<'o>, folder: &Path) -> io::Result<(Vec<OsString>, &'o str)> {
        let file = |name: &str, text: &str| {
            let path = folder.join(name);
            fs::write(&path, to_bytes(text)).map(|()| OsString::from(path))
        };
        let own = &self.program.arguments[..];
        let input = file("input", outputs.input)?;
        let answer = file("answer", outputs.expected)?;
        Ok(match self.style {
            CheckerStyle::Testlib => ([own, &[input, file("output", outputs.actual)?, answer]].concat(), ""),
            CheckerStyle::Kattis => {
                let with_final_slash = folder.join(FEEDBACK).join("");
                fs::create_dir(&with_final_slash)?;
                ([&[input, answer, with_final_slash.into()], own].concat(), outputs.actual)
            }
        })
    }
}

impl CheckerStyle {
    /// Nothing, if the checker has failed.
    fn mark(self, finished: &Finished) -> Option<Mark> {
        let message = finished.message();
        let word_after = |start: &str| {
            let rest = message.lines().find_map(|line| line.strip_prefix(start))?;
            rest.split_whitespace().next().map(String::from)
        };
        // The status of testlib's `_pc(n)` is n itself, so only its message tells it from the others.
        if self == Self::Testlib
            && let Some(score) = word_after("partially correct ")
        {
            return Some(Mark::Scored(score));
        }
        match (self, finished.status.code()?) {
            (Self::Testlib, 0) | (Self::Kattis, 42) => Some(Mark::Accepted),
            // An uncaught exception also exits with 1.
            _ if finished.has_stack_trace() => None,
            (Self::Testlib, 1 | 2 | 4 | 8) | (Self::Kattis, 43) => Some(Mark::Rejected),
            (Self::Testlib, POINTS) => Some(Mark::Scored(word_after("points ").unwrap_or(message.clone()))),
            _ => None,
        }
    }
}

/// Whatever the checker said, wherever it said it.
fn comment(finished: &Finished, folder: &Path) -> String {
    let feedback = fs::read(folder.join(FEEDBACK).join("judgemessage.txt")).unwrap_or_default();
    let feedback = String::from_utf8_lossy(&feedback);
    let comment = [feedback.trim(), finished.message().trim(), finished.stdout.trim()].join(" ");
    clipped(comment.trim(), LONGEST_COMMENT)
}
