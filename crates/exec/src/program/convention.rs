//! How a checker or an interactor is called, and how it reports its verdict.

use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use dissent_engine::runner::RunFailure;
use dissent_engine::text::{clipped, from_bytes, to_bytes};

use super::Finished;
use super::scratch::make_empty;

const LONGEST_COMMENT: usize = 1000;
/// The status of testlib's `quitp`.
const POINTS: i32 = 7;
/// The statuses of testlib's `_pe`, `_dirt` and `_unexpected_eof`.
const PRESENTATION_ERRORS: [i32; 3] = [2, 4, 8];
const JUDGE_MESSAGE: &str = "judgemessage.txt";
const FEEDBACK: &str = "feedback";
const OUTPUT: &str = "output";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Convention {
    #[default]
    Testlib,
    Kattis,
}

#[derive(PartialEq)]
pub enum Judgement {
    Accepted,
    Scored(String),
    Rejected,
}

/// What a checker or an interactor reports besides its verdict.
#[derive(Clone, Default)]
pub struct Feedback {
    /// The text of Kattis's `judgemessage.txt`.
    pub message: String,
    /// The text of Kattis's `score.txt`, or testlib's points.
    pub score: Option<String>,
    /// The text of Kattis's `score_multiplier.txt`.
    pub score_multiplier: Option<String>,
    /// Whether testlib rejects the output for its form.
    pub is_presentation_error: bool,
}

/// The files of one call.
pub struct CallFiles {
    convention: Convention,
    folder: PathBuf,
    pub feedback_folder: PathBuf,
    pub arguments: Vec<OsString>,
}

impl Convention {
    /// Writes the files for one call, in a folder that may hold those of an earlier one. `own` are the program's own
    /// arguments. In Kattis's convention, `output` is left to its standard input.
    pub fn call_files(
        self,
        folder: PathBuf,
        own: &[OsString],
        [input, answer, output]: [&str; 3],
    ) -> io::Result<CallFiles> {
        let feedback = folder.join(FEEDBACK);
        make_empty(&feedback)?;
        let file = |name: &str, text: &str| {
            let path = folder.join(name);
            overwrite(&path, &to_bytes(text)).map(|()| OsString::from(path))
        };
        let input = file("input", input)?;
        let answer = file("answer", answer)?;
        let arguments = match self {
            Self::Testlib => [own, &[input, file(OUTPUT, output)?, answer]].concat(),
            // The format asks for a final slash.
            Self::Kattis => [&[input, answer, feedback.join("").into()], own].concat(),
        };
        Ok(CallFiles { convention: self, folder, feedback_folder: feedback, arguments })
    }

    /// The verdict that the program's status stands for, unless the program itself has failed.
    pub fn judgement(self, finished: &Finished) -> Option<Judgement> {
        let message = finished.message();
        let word_after = |start: &str| {
            let rest = message.lines().find_map(|line| line.strip_prefix(start))?;
            rest.split_whitespace().next().map(String::from)
        };
        // The status of testlib's `_pc(n)` is n itself, so only its message tells it from the others.
        if self == Self::Testlib
            && let Some(score) = word_after("partially correct ")
        {
            return Some(Judgement::Scored(score));
        }
        match (self, finished.status.code()?) {
            (Self::Testlib, 0) | (Self::Kattis, 42) => Some(Judgement::Accepted),
            // An uncaught exception also exits with 1.
            _ if finished.has_stack_trace() => None,
            (Self::Testlib, 1 | 2 | 4 | 8) | (Self::Kattis, 43) => Some(Judgement::Rejected),
            (Self::Testlib, POINTS) => {
                Some(Judgement::Scored(word_after("points ").unwrap_or(message.clone())))
            }
            _ => None,
        }
    }

    /// The failure of a program whose status is no verdict.
    pub fn failure_of_a_judge(self, finished: Finished) -> RunFailure {
        let advice = match self {
            Self::Kattis if finished.status.success() => {
                "\nit has to exit with 42 to accept, and with 43 to reject"
            }
            Self::Testlib if finished.has_stack_trace() || finished.status.code().is_none() => {
                "\nto reject an output, even one that it cannot read, it has to call `exit(1)`; an exception or an `assert` counts as its own failure"
            }
            _ => "",
        };
        let mut failure = finished.into_run_failure();
        failure.detail += advice;
        failure
    }
}

impl CallFiles {
    /// `sentence`, and whatever the program said, wherever it said it.
    pub fn with_comment(&self, sentence: &str, finished: &Finished) -> String {
        let feedback = self.feedback_file(JUDGE_MESSAGE).unwrap_or_default();
        let comment = [feedback.trim(), finished.message().trim(), finished.stdout.trim()].join(" ");
        match clipped(comment.trim(), LONGEST_COMMENT) {
            comment if comment.is_empty() => sentence.to_owned(),
            comment => format!("{sentence}: {comment}"),
        }
    }

    /// What the program has reported. How it ended is known unless it was stopped.
    pub fn feedback(&self, finished: Option<&Finished>) -> Feedback {
        let points = match finished.and_then(|it| Convention::Testlib.judgement(it)) {
            Some(Judgement::Scored(points)) if self.convention == Convention::Testlib => Some(points),
            _ => None,
        };
        let status = finished.and_then(|it| it.status.code());
        Feedback {
            message: self.feedback_file(JUDGE_MESSAGE).unwrap_or_default(),
            score: points.or_else(|| self.feedback_file("score.txt")),
            score_multiplier: self.feedback_file("score_multiplier.txt"),
            is_presentation_error: status.is_some_and(|status| PRESENTATION_ERRORS.contains(&status)),
        }
    }

    /// What testlib's interactor has written for the checker.
    pub fn output(&self) -> String {
        text_of(&self.folder.join(OUTPUT)).unwrap_or_default()
    }

    fn feedback_file(&self, name: &str) -> Option<String> {
        text_of(&self.feedback_folder.join(name))
    }
}

fn text_of(path: &Path) -> Option<String> {
    fs::read(path).ok().map(from_bytes)
}

/// Emptying a file first would make some file systems write it out to the disk when it is closed.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)
}
