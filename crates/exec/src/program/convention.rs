//! How a checker or an interactor is called, and how it reports its verdict.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use dissent_engine::text::{clipped, from_bytes, to_bytes};

use super::{Finished, TemporaryFolder, temporary_folder};

const LONGEST_COMMENT: usize = 1000;
/// The status of testlib's `quitp`.
const POINTS: i32 = 7;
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

/// The files of one call.
pub struct CallFiles {
    folder: TemporaryFolder,
    pub arguments: Vec<OsString>,
}

impl Convention {
    /// Writes the files for one call. `own` are the program's own arguments. In Kattis's convention, `output` is left
    /// to its standard input.
    pub fn call_files(
        self,
        own: &[OsString],
        input: &str,
        answer: &str,
        output: &str,
    ) -> io::Result<CallFiles> {
        let folder = temporary_folder()?;
        let file = |name: &str, text: &str| {
            let path = folder.path().join(name);
            fs::write(&path, to_bytes(text)).map(|()| OsString::from(path))
        };
        let input = file("input", input)?;
        let answer = file("answer", answer)?;
        let arguments = match self {
            Self::Testlib => [own, &[input, file(OUTPUT, output)?, answer]].concat(),
            Self::Kattis => {
                let with_final_slash = folder.path().join(FEEDBACK).join("");
                fs::create_dir(&with_final_slash)?;
                [&[input, answer, with_final_slash.into()], own].concat()
            }
        };
        Ok(CallFiles { folder, arguments })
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
}

impl CallFiles {
    /// `sentence`, and whatever the program said, wherever it said it.
    pub fn with_comment(&self, sentence: &str, finished: &Finished) -> String {
        let feedback = self.text_of(&Path::new(FEEDBACK).join("judgemessage.txt"));
        let comment = [feedback.trim(), finished.message().trim(), finished.stdout.trim()].join(" ");
        match clipped(comment.trim(), LONGEST_COMMENT) {
            comment if comment.is_empty() => sentence.to_owned(),
            comment => format!("{sentence}: {comment}"),
        }
    }

    /// What testlib's interactor has written for the checker.
    pub fn output(&self) -> String {
        self.text_of(&PathBuf::from(OUTPUT))
    }

    fn text_of(&self, name: &Path) -> String {
        from_bytes(fs::read(self.folder.path().join(name)).unwrap_or_default())
    }
}
