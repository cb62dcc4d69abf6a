//! Has the reference answer the user's samples, which outrank it, before any solver is held to it.

use crate::diagnostic::Diagnostic;
use crate::execution::{Job, Trial};
use crate::oracle::{JudgingLevel, NotPassed, WithStoredAnswer};
use crate::runner::Mode;
use crate::space::{Input, Space};
use crate::store::Entry;
use crate::strategy::{Given, Origin};
use crate::work::FatalError;

/// A larger file is a judge's test, and may take the reference long. It is compared when the corpus is replayed.
const LARGEST_SAMPLE: u64 = 64 << 10;

/// The error with the first sample that the reference fails. A sample is any small input with the user's own answer.
pub fn failed_sample<S: Space>(job: &Job<S>) -> Option<Diagnostic> {
    let is_a_sample = |entry: &&Entry| {
        entry.is_on_disk()
            && matches!(entry.side_file(), Ok(None))
            && entry.path.metadata().is_ok_and(|file| file.len() <= LARGEST_SAMPLE)
    };
    // Samples that there is no time for are still compared when the corpus is replayed.
    let deadline = job.budget.deadline(job.budget.search);
    let entries = job.corpus.entries().ok().filter(|_| job.oracle.has_reference())?;
    let samples = Vec::from_iter(entries.iter().filter(is_a_sample));
    let error = |entry: &&Entry| {
        let cause = (!deadline.has_passed()).then(|| error_on(job, entry))??;
        Some(Diagnostic::At { place: entry.label(), cause: Box::new(cause) })
    };
    samples
        .chunks(job.runs_at_once)
        .find_map(|wave| job.side_by_side(wave, error).into_iter().flatten().next())
}

/// A file that cannot be read, or that is illegal, is left for the replay to name.
fn error_on<S: Space>(job: &Job<S>, entry: &Entry) -> Option<Diagnostic> {
    let given = Given::from_entry(job.space, entry, Origin::Given(entry.label())).ok()?;
    let answer = given.answer.as_deref().filter(|_| !given.cases.is_empty())?;
    let oracle = &WithStoredAnswer { usual: job.oracle, answer: Some(answer), is_an_entry: false };
    let input = Input::new(job.space, &given.cases);
    match Trial::new(oracle, input, JudgingLevel::Thorough, Mode::Isolated).err()? {
        NotPassed::Failed(failure) => {
            Some(format!("the {} fails on it: {}: {}", failure.role, failure.kind, failure.detail).into())
        }
        NotPassed::Fatal(FatalError::Error(error)) => Some(*error),
        NotPassed::Fatal(FatalError::Interrupted) | NotPassed::Rejected => None,
    }
}
