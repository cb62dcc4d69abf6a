//! Judges an input as it is: nothing is split, and no run has its time cut short.

use std::time::Duration;

use super::Worker;
use crate::diagnostic::Diagnostic;
use crate::execution::failure_set::UnconfirmedFailure;
use crate::execution::trial::Trial;
use crate::oracle::{JudgingLevel, Legality, NotPassed};
use crate::runner::{Mode, TimeoutPolicy};
use crate::space::{Input, Space};
use crate::strategy::{InputResult, Observation, WholeInput};
use crate::work::FatalError;

impl<S: Space> Worker<'_, S> {
    /// Where nothing is known of the right output, the first solver to pass is a peer for the others.
    pub(super) fn judge_whole(&mut self, whole: &WholeInput<S>) -> Result<InputResult, FatalError> {
        let solvers = self.wanted(self.solvers, whole.number);
        let Some(&first) = solvers.first() else { return Ok(InputResult::Stopped) };
        let mut trial = match Trial::new(
            whole.oracle,
            Input::new(self.job.space, whole.cases),
            whole.level,
            Mode::Isolated,
        ) {
            Ok(trial) => trial,
            Err(not_passed) if self.is_refuted(whole, &not_passed) => return Ok(InputResult::Rejected),
            Err(not_passed) => return self.record_whole(whole, first, None, not_passed),
        };
        // This is read now, since agreeing with a peer later does not count as being judged.
        let is_judged = trial.is_judged();
        let has_peers = solvers.len() > 1;
        let mut tried = InputResult::Passed;
        let mut peer = None;
        for solver in solvers {
            match trial.verdict(self.job.runner(solver), TimeoutPolicy::PerCase, Mode::Isolated) {
                Ok(output) => {
                    self.count_whole(whole, solver, &trial);
                    self.time_whole(whole, solver, output.cpu);
                    if let Some(cpu) = output.cpu {
                        self.strategy.learn(Observation::Timed(cpu));
                    }
                    self.tallies[solver].note_output(&trial, &output, is_judged);
                    if has_peers && trial.expect_peers_answers(output.answers) {
                        peer = Some(solver);
                    }
                }
                Err(NotPassed::Failed(_)) if !is_judged && self.has_turned_out_illegal(whole, &trial) => {
                    return self.record_whole(whole, solver, peer, NotPassed::Rejected);
                }
                Err(not_passed) => {
                    if matches!(&not_passed, NotPassed::Failed(failure) if failure.is_solver_failure()) {
                        self.count_whole(whole, solver, &trial);
                    }
                    tried = self.record_whole(whole, solver, peer, not_passed)?;
                }
            }
        }
        let tried = tried.and(InputResult::passing(is_judged));
        let is_unchecked = tried == InputResult::Unjudged && peer.is_none();
        if whole.must_be_judged && is_unchecked && !self.has_lost_solvers(whole.number) {
            return Err(FatalError::new(Diagnostic::UnjudgedFinding));
        }
        Ok(tried)
    }

    /// Whether the oracle's failure shows that an edit has made the input illegal.
    fn is_refuted(&self, whole: &WholeInput<S>, not_passed: &NotPassed) -> bool {
        let refutes =
            if whole.origin.is_stored() { Legality::refutes_a_finding } else { Legality::refutes_an_edit };
        whole.origin.may_be_edited() && refutes(self.job.oracle.legality(), not_passed)
    }

    /// Whether a generated input turns out to be illegal. It may have been run without the judge having seen it.
    fn has_turned_out_illegal(&self, whole: &WholeInput<S>, trial: &Trial<S>) -> bool {
        whole.level == JudgingLevel::Optional && whole.oracle.turns_out_illegal(&trial.input)
    }

    /// Whether some solvers are no longer run. If so there is a finding already, and the run is no pass in any case.
    fn has_lost_solvers(&self, number: u64) -> bool {
        self.wanted(self.solvers, number).len() < self.solvers.len()
    }

    fn count_whole(&mut self, whole: &WholeInput<S>, solver: usize, trial: &Trial<S>) {
        let tally = &mut self.tallies[solver];
        if whole.is_tallied {
            let before = self.job.counted_cases(tally.total());
            tally.count(trial);
            tally.given += self.job.counted_cases(tally.total()) - before;
            if whole.origin.is_stored() {
                tally.replayed += whole.cases.len() as u64;
            }
        }
    }

    fn time_whole(&mut self, whole: &WholeInput<S>, solver: usize, cpu: Option<Duration>) {
        let space = self.job.space;
        let tally = &mut self.tallies[solver];
        let Some(cpu) = cpu else { return };
        let size = || whole.cases.iter().map(|case| space.size(case)).max().unwrap_or(0);
        if let Some(name) = whole.timed_as {
            tally.time_limit_file(cpu, size(), whole.cases.len(), name);
        } else if whole.cases.len() == 1 && whole.is_tallied {
            tally.time_case(cpu, size(), || whole.origin.to_string());
        }
    }

    fn record_whole(
        &self,
        whole: &WholeInput<S>,
        solver: usize,
        peer: Option<usize>,
        not_passed: NotPassed,
    ) -> Result<InputResult, FatalError> {
        let failure = match not_passed {
            NotPassed::Failed(failure) => *failure,
            NotPassed::Rejected if whole.level != JudgingLevel::Optional => {
                return Err(FatalError::new(Diagnostic::of_input(not_passed, whole.is_an_entry)));
            }
            NotPassed::Rejected => return Ok(InputResult::Rejected),
            NotPassed::Fatal(fatal) => return Err(fatal),
        };
        let peer = peer.filter(|_| failure.is_wrong_answer());
        let unconfirmed =
            UnconfirmedFailure::new(solver, whole.cases.to_vec(), failure, whole.origin.clone());
        self.failure_set.record(whole.number, UnconfirmedFailure { peer, ..unconfirmed });
        Ok(InputResult::Stopped)
    }
}
