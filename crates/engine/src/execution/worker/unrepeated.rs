//! A failure that a speculative run has seen, and that isolated runs do not repeat. It is a flaky failure of the solver,
//! unless the shortcut or the judge is shown to be at fault.

use super::Worker;
use crate::execution::trial::Trial;
use crate::oracle::{Failure, JudgingLevel, NotPassed};
use crate::runner::{Answers, Mode, RunOptions, TimeoutPolicy};
use crate::space::Space;

/// A fault of the shortcut has to show this many more times in a row.
const REPEATS: usize = 3;

pub struct SpeculativeFailure {
    pub failure: Failure,
    /// Whether further speculative runs have all failed too.
    is_steady: bool,
}

impl<S: Space> Worker<'_, S> {
    /// Makes more speculative runs. They have to come before any isolated one, whose contradiction ends speculation.
    pub(super) fn repeat_speculatively(
        &self,
        trial: &Trial<S>,
        solver: usize,
        failure: Failure,
    ) -> SpeculativeFailure {
        let run_options =
            RunOptions { timeout: TimeoutPolicy::PerCase, expected_bytes: &|| trial.expected_bytes() };
        let fails = |_| {
            let outcome =
                self.job.runner(solver).run(&[(&trial.input, run_options)], Mode::Speculative).pop();
            outcome.flatten().is_none_or(|outcome| trial.verdict_on(outcome).is_err())
        };
        SpeculativeFailure {
            is_steady: (0..REPEATS).all(fails),
            failure: Failure { is_speculative: false, ..failure },
        }
    }

    /// Whether the failure is the solver's, now that isolated runs have passed.
    pub(super) fn is_flaky(
        &self,
        cases: &[S::Case],
        solver: usize,
        peer: Option<usize>,
        SpeculativeFailure { failure, is_steady }: &SpeculativeFailure,
    ) -> bool {
        if *is_steady && self.job.runner(solver).warm_status().is_some_and(|status| status.has_differed) {
            return false;
        }
        let Some(actual) = failure.actual.as_ref().filter(|_| failure.is_wrong_answer()) else { return true };
        let level = if peer.is_none() { JudgingLevel::Thorough } else { JudgingLevel::Quick };
        match self.job.trial_with_peer(cases, level, Mode::Isolated, peer) {
            Ok(trial) => !trial.accepts(&Answers::Text(actual.clone())),
            Err(not_passed) => !matches!(not_passed, NotPassed::Rejected),
        }
    }
}
