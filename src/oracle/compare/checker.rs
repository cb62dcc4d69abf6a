//! A program that says whether an output is right, for problems with several right ones.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::{Comparison, Outputs};
use crate::oracle::{Objection, Role, Stop};
use crate::runner::RunError;
use crate::runner::program::{Finished, Program, temporary_folder};
use crate::text::clipped;

const LONGEST_COMMENT: usize = 1000;

pub struct Checker {
    pub program: Program,
    pub style: CheckerStyle,
}

/// How a checker is called, and what its status means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum CheckerStyle {
    #[default]
    Testlib,
    Kattis,
}

impl Comparison for Checker {
    fn objection(&self, outputs: &Outputs) -> Result<Objection, Stop> {
        match self.ask(outputs) {
            Ok(objection) => Ok(objection),
            // A checker gives up when it finds the jury's answer beaten, which a mere peer's may be.
            Err(RunError::Mishap(mishap)) if !outputs.judge.is_authority() => Ok(Some(mishap.detail)),
            Err(error) => Err(Role::Checker.blame(error)),
        }
    }
}

impl Checker {
    fn ask(&self, outputs: &Outputs) -> Result<Objection, RunError> {
        let trouble = |error| RunError::trouble(format!("cannot write the checker's files: {error}"));
        let folder = temporary_folder().map_err(trouble)?;
        let (arguments, stdin) = self.style.hand_over(outputs, folder.path()).map_err(trouble)?;
        let finished = self.program.call(&arguments, stdin)?;
        match finished.status.code() {
            Some(status) if self.style.accepts(status) => Ok(None),
            // An uncaught exception also exits with 1.
            Some(status) if self.style.rejects(status) && !finished.has_stack_trace() => {
                Ok(Some(rejection(&finished, folder.path())))
            }
            _ => Err(finished.into_mishap().into()),
        }
    }
}

impl CheckerStyle {
    /// Writes the checker's files, and returns its arguments and its standard input.
    fn hand_over<'o>(self, outputs: &Outputs<'o>, folder: &Path) -> io::Result<([OsString; 3], &'o str)> {
        let file = |name: &str, text: &str| {
            let path = folder.join(name);
            fs::write(&path, text).map(|()| OsString::from(path))
        };
        let input = file("input", outputs.input)?;
        let answer = file("answer", outputs.expected)?;
        Ok(match self {
            Self::Testlib => ([input, file("output", outputs.actual)?, answer], ""),
            Self::Kattis => {
                let with_final_slash = folder.join("");
                ([input, answer, with_final_slash.into()], outputs.actual)
            }
        })
    }

    fn accepts(self, status: i32) -> bool {
        matches!((self, status), (Self::Testlib, 0) | (Self::Kattis, 42))
    }

    fn rejects(self, status: i32) -> bool {
        matches!((self, status), (Self::Testlib, 1 | 2 | 4 | 8) | (Self::Kattis, 43))
    }
}

/// With whatever the checker said, wherever it said it.
fn rejection(finished: &Finished, folder: &Path) -> String {
    let feedback = fs::read(folder.join("judgemessage.txt")).unwrap_or_default();
    let feedback = String::from_utf8_lossy(&feedback);
    let comment = [feedback.trim(), finished.message().trim(), finished.stdout.trim()].join(" ");
    let sentence = format!("the checker rejects it: {}", clipped(comment.trim(), LONGEST_COMMENT));
    sentence.trim_end_matches([':', ' ']).to_owned()
}
