//! A program that returns whether an output is right, for problems with several right ones.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use dissent_engine::oracle::compare::{Comparer, Outputs};
use dissent_engine::oracle::{NotPassed, Objection, Role};
use dissent_engine::runner::{Mode, RunError};
use dissent_engine::work::locked;

use crate::program::{
    CallFiles, Convention, Feedback, Invocation, Judgement, Program, TemporaryFolder, temporary_folder,
};

/// Each call in a round has files of its own, and more would save nothing that can be measured.
const MOST_AT_ONCE: usize = 64;
/// The memory of accepted outputs is emptied when it holds this many.
const MOST_REMEMBERED: usize = 1 << 14;

pub struct Checker {
    program: Arc<Program>,
    convention: Convention,
    arguments: Vec<OsString>,
    /// Folders for the files of calls. Writing files again takes a fraction of the time of making them.
    spare_folders: Mutex<Vec<TemporaryFolder>>,
    /// The hashes of the outputs that warm runs have accepted, each with its input and its answer.
    accepted: Mutex<HashSet<blake3::Hash>>,
}

impl Comparer for Checker {
    fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, NotPassed> {
        if mode == Mode::Speculative
            && self.can_speculate()
            && locked(&self.accepted).contains(&hash_of(outputs))
        {
            return Ok(None);
        }
        match self.judge(mode, outputs, &[]) {
            Ok((objection, _)) => Ok(objection),
            Err(error) => {
                let mut not_passed = Role::Checker.blame(error);
                if let NotPassed::Failed(failure) = &mut not_passed {
                    failure.actual = Some(outputs.actual.to_owned());
                }
                Err(not_passed)
            }
        }
    }

    fn look_ahead(&self, coming: &[Outputs]) {
        let mut unseen = Vec::from_iter(coming.iter().map(|outputs| (hash_of(outputs), outputs)));
        {
            let mut accepted = locked(&self.accepted);
            if accepted.len() >= MOST_REMEMBERED {
                accepted.clear();
            }
            unseen.retain(|(hash, _)| !accepted.contains(hash));
        }
        for round in unseen.chunks(MOST_AT_ONCE) {
            // What is left out here is judged when its turn comes, and any error shows then.
            if self.in_a_folder(|folder| self.accept_in_one_round(round, folder)).ok() != Some(round.len()) {
                break;
            }
        }
    }

    fn can_speculate(&self) -> bool {
        self.program.can_speculate()
    }
}

impl Checker {
    pub fn new(program: Arc<Program>, convention: Convention, arguments: Vec<OsString>) -> Self {
        Self { program, convention, arguments, spare_folders: Mutex::default(), accepted: Mutex::default() }
    }

    /// Judges one output. The checker finds the contents of `working_files` in its working folder.
    pub fn judge(
        &self,
        mode: Mode,
        outputs: &Outputs,
        working_files: &[PathBuf],
    ) -> Result<(Objection, Feedback), RunError> {
        let ask = |outputs: &Outputs| {
            self.in_a_folder(|folder| {
                let call_files = self.call_files(folder, 0, outputs)?;
                let finished = self
                    .program
                    .run_in(mode, &Invocation { working_files, ..self.invocation(&call_files, outputs) })?;
                let Some(judgement) = self.convention.judgement(&finished) else {
                    // A checker gives up when it finds the jury's answer beaten, which a mere peer's may be.
                    if outputs.judge.is_authority() || finished.status.success() || finished.died_of_a_bug() {
                        return Err(self.convention.failure_of_a_judge(finished).into());
                    }
                    let objection =
                        call_files.with_comment("the checker gives up on these outputs", &finished);
                    return Ok((Judgement::Rejected, objection, call_files.feedback(Some(&finished))));
                };
                let sentence = match judgement {
                    Judgement::Scored(_) => "the checker does not score it like the expected output",
                    _ => "the checker rejects it",
                };
                Ok((
                    judgement,
                    call_files.with_comment(sentence, &finished),
                    call_files.feedback(Some(&finished)),
                ))
            })
        };
        let (judgement, objection, feedback) = ask(outputs)?;
        let is_accepted = match judgement {
            // Nothing says what full marks are, or whether more is better, but the right output has full marks.
            Judgement::Scored(_) => judgement == ask(&Outputs { actual: outputs.expected, ..*outputs })?.0,
            _ => judgement == Judgement::Accepted,
        };
        Ok(((!is_accepted).then_some(objection), feedback))
    }

    /// Remembers the outputs that one round of warm runs accepts, and returns how many it has run.
    fn accept_in_one_round(
        &self,
        round: &[(blake3::Hash, &Outputs)],
        folder: &Path,
    ) -> Result<usize, RunError> {
        let files =
            round.iter().enumerate().map(|(number, (_, outputs))| self.call_files(folder, number, outputs));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        let invocations = Vec::from_iter(
            files.iter().zip(round).map(|(files, (_, outputs))| self.invocation(files, outputs)),
        );
        let runs = self.program.run_warm(&invocations);
        let is_accepted = |run: &Option<_>| {
            run.as_ref().and_then(|it| self.convention.judgement(it)) == Some(Judgement::Accepted)
        };
        locked(&self.accepted)
            .extend(runs.iter().zip(round).filter(|(run, _)| is_accepted(run)).map(|(_, &(hash, _))| hash));
        Ok(runs.len())
    }

    fn in_a_folder<T>(&self, work: impl FnOnce(&Path) -> Result<T, RunError>) -> Result<T, RunError> {
        let spare = locked(&self.spare_folders).pop();
        let folder = spare.map_or_else(temporary_folder, Ok).map_err(cannot_write)?;
        let done = work(folder.path())?;
        locked(&self.spare_folders).push(folder);
        Ok(done)
    }

    fn call_files(&self, folder: &Path, number: usize, outputs: &Outputs) -> Result<CallFiles, RunError> {
        let texts = [outputs.input, outputs.expected, outputs.actual];
        self.convention
            .call_files(folder.join(number.to_string()), &self.arguments, texts)
            .map_err(cannot_write)
    }

    fn invocation<'a>(&'a self, call_files: &'a CallFiles, outputs: &Outputs<'a>) -> Invocation<'a> {
        let stdin = if self.convention == Convention::Kattis { outputs.actual } else { "" };
        let feedback_folder = (self.convention == Convention::Kattis).then_some(&*call_files.feedback_folder);
        Invocation { arguments: &call_files.arguments, feedback_folder, ..self.program.invocation(stdin) }
    }
}

fn hash_of(&Outputs { input, expected, actual, .. }: &Outputs) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for text in [input, expected, actual] {
        hasher.update(&text.len().to_le_bytes()).update(text.as_bytes());
    }
    hasher.finalize()
}

fn cannot_write(error: io::Error) -> RunError {
    RunError::fatal(format!("cannot write the checker's files: {error}"))
}
