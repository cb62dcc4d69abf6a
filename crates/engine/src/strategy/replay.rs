//! Every entry of the corpus, smallest first. A damaged one is an error, and the rest still run.

use std::sync::Mutex;

use super::{Executor, Given, InputResult, Origin, Remarks, Step, Strategy};
use crate::diagnostic::{Advice, Diagnostic};
use crate::oracle::SharedOracle;
use crate::runner::FailureKind;
use crate::space::{Space, write_all};
use crate::store::{Corpus, Entry};
use crate::text::grouped;
use crate::verdict::{Doubt, DoubtKind};
use crate::work::{Budget, FatalError, Shard, interrupted, locked};

pub const MISGUESSED: &str = "its legality was guessed and the reference crashes on it";

pub struct Replay<'a, S: Space> {
    space: &'a S,
    oracle: SharedOracle<'a, S>,
    corpus: &'a Corpus,
    shard: Shard,
    /// An entry with a larger case is left out.
    largest: usize,
    budget: Budget,
    remarks: Mutex<Remarks>,
}

impl<'a, S: Space> Replay<'a, S> {
    pub fn new(
        space: &'a S,
        oracle: SharedOracle<'a, S>,
        corpus: &'a Corpus,
        shard: Shard,
        largest: Option<usize>,
        budget: Budget,
    ) -> Self {
        Self {
            space,
            oracle,
            corpus,
            shard,
            largest: largest.unwrap_or(usize::MAX),
            budget,
            remarks: Mutex::default(),
        }
    }

    fn replay(&self, executor: &mut dyn Executor<S>, entry: &Entry, number: u64) -> Result<(), FatalError> {
        let is_an_entry = !self.corpus.is_sample(entry);
        let mut given = verified(self.space, entry, is_an_entry).map_err(FatalError::new)?;
        // A package's only accepted submission has itself judged the wrong answers that were found.
        given.must_be_judged &= self.corpus.keeps_answers || self.oracle.has_reference();
        if given.cases.iter().all(|case| self.space.size(case) <= self.largest)
            && given.try_on(executor, self.space, self.oracle, number)? == InputResult::Rejected
        {
            locked(&self.remarks).warnings.push(Diagnostic::of_input(
                format_args!("{} is left out: {MISGUESSED}", given.origin),
                is_an_entry,
            ));
        }
        Ok(())
    }
}

impl<S: Space> Strategy<S> for Replay<'_, S> {
    fn activity(&self) -> &'static str {
        "replaying"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let mut entries = self.corpus.entries().map_err(FatalError::new)?;
        entries.retain(|entry| self.shard.owns(&entry.path));
        for (number, entry) in (0..).zip(&entries) {
            if executor.is_cancelled() || self.budget.is_spent() {
                locked(&self.remarks).doubts.push(unfinished(number as usize, entries.len(), self.budget));
                break;
            }
            if let Err(FatalError::Error(error)) = self.replay(executor, entry, number)
                && !entry.has_vanished()
            {
                locked(&self.remarks).errors.push(*error);
            }
        }
        Ok(Step::Finished)
    }

    fn conclude(&self) -> Remarks {
        std::mem::take(&mut locked(&self.remarks))
    }
}

fn unfinished(done: usize, all: usize, budget: Budget) -> Doubt {
    if interrupted() {
        return Doubt::interrupted();
    }
    let fact = format!("there was no time for {} of the stored inputs", grouped(all - done));
    Doubt::new(DoubtKind::Unfinished, Diagnostic::Advised(fact, Advice::more_time(budget, done, all)))
}

/// Reads an entry, and checks it against its side file if it has one.
fn verified<S: Space>(space: &S, entry: &Entry, is_an_entry: bool) -> Result<Given<S>, Diagnostic> {
    let side_file = entry.side_file()?;
    let origin = Origin::Stored {
        label: entry.label(),
        is_on_disk: entry.is_on_disk(),
        is_a_finding: side_file.is_some(),
    };
    let mut given =
        Given::from_entry(space, entry, origin).map_err(|unusable| unusable.message(entry, is_an_entry))?;
    if let Some(side_file) = side_file {
        entry.verify(&side_file, &write_all(space, &given.cases), given.answer.as_deref())?;
        given.must_be_judged = side_file.is_of_kind(FailureKind::WrongAnswer.name());
    }
    Ok(Given { is_an_entry, ..given })
}
