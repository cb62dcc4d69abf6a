//! A section's warnings and errors.

use dissent_engine::diagnostic::Wording;
use dissent_engine::execution::Finding;
use dissent_engine::oracle::Role;
use dissent_engine::runner::FailureKind;
use dissent_infer::GUESS_MARK;

use super::{Evidence, Section};
use crate::load::GuessSource;

/// A reference that breaks only above this size may never have been meant for it.
const SURELY_SMALL: usize = 8;

impl Section {
    pub(super) fn warnings(&self, wording: Wording) -> Vec<String> {
        self.results.warnings.iter().map(|warning| warning.worded(wording)).chain(self.caveats()).collect()
    }

    /// The caveats of a pass.
    fn caveats(&self) -> impl Iterator<Item = String> {
        let is_meant = matches!(self.evidence, Evidence::SlowestSearch(_) | Evidence::StoredTests);
        let (reference, limits) = match self.naming.package() {
            Some(_) => ("a second accepted submission", "--input"),
            None => (
                "a brute force, such as brute.py, or compare with the last commit by --against HEAD",
                "--statement or --input",
            ),
        };
        let unchecked = self
            .shortfall()
            .filter(|_| !is_meant)
            .map(|shortfall| format!("there is no reference, so {shortfall}; add {reference}"));
        let guess = self.guess.as_ref().filter(|_| self.cases_run() > self.results.replayed());
        let guessed = guess.and_then(|guess| match &guess.source {
            GuessSource::Examples(from) => Some(format!(
                "the format and the limits were guessed from {from}, so the statement may allow inputs that were not tried; {limits} states them"
            )),
            GuessSource::Statement { file, .. } => guess.text.contains(GUESS_MARK).then(|| of_guessed_limits(file)),
        });
        unchecked.into_iter().chain(guessed).filter(|_| self.results.is_clean())
    }

    pub(super) fn errors(&self, wording: Wording) -> Vec<String> {
        let of_the_run = self.results.errors.iter().map(|error| error.worded(wording));
        of_the_run.chain(self.judge_failures().map(|it| self.as_error(it))).collect()
    }

    fn as_error(&self, judge_failure: &Finding) -> String {
        let Finding { failure, shrunk, is_replayed, .. } = judge_failure;
        let headline = judge_failure.headline();
        let is_large = shrunk.size > SURELY_SMALL;
        let is_guessed = !is_replayed && self.guess.as_ref().is_some_and(|guess| !guess.text.is_empty());
        match failure.kind {
            _ if failure.role != Role::Reference => headline,
            FailureKind::Timeout | FailureKind::Memory if is_guessed && !is_large => format!(
                "{headline}; if the statement forbids that input, correct the limits above and give them as --input, or have the reference `assert` the rule"
            ),
            FailureKind::WrongAnswer => headline,
            kind if is_large || kind == FailureKind::Timeout => {
                format!(
                    "{headline}; if it is not meant for such inputs, set {} lower",
                    self.naming.spelled("small")
                )
            }
            _ => headline,
        }
    }
}

fn of_guessed_limits(statement: &str) -> String {
    format!(
        "some limits were not read from {statement} but guessed, so it may allow inputs that were not tried; --input states them"
    )
}
