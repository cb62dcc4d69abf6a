//! Judges an input as it is: nothing is split, and no run has its time cut short.

use std::time::Duration;

use super::Worker;
use crate::diagnostic::Diagnostic;
use crate::execution::board::Suspect;
use crate::execution::trial::Trial;
use crate::oracle::{Effort, Legality, Stop};
use crate::runner::{Mode, Patience};
use crate::space::{Input, Space};
use crate::strategy::{Lesson, Tried, Whole};
use crate::work::Halt;

impl<S: Space> Worker<'_, S> {
    /// Where nothing is known of the right output, the first solver to pass is a peer for the others.
    pub(super) fn judge_whole(&mut self, whole: &Whole<S>) -> Result<Tried, Halt> {
        let solvers = self.wanted(self.solvers, whole.number);
        let Some(&first) = solvers.first() else { return Ok(Tried::Settled) };
        let mut trial = match Trial::new(
            whole.oracle,
            Input::new(self.job.space, whole.cases),
            whole.effort,
            Mode::Isolated,
        ) {
            Ok(trial) => trial,
            Err(stop) if self.is_refuted(whole, &stop) => return Ok(Tried::Rejected),
            Err(stop) => return self.record_whole(whole, first, None, stop),
        };
        // This is read now, since agreeing with a peer later does not count as being judged.
        let (is_judged, has_peers) = (trial.is_judged(), solvers.len() > 1);
        let (mut tried, mut peer) = (Tried::Passed, None);
        for solver in solvers {
            match trial.verdict(self.job.runner(solver), Patience::Full, Mode::Isolated) {
                Ok(output) => {
                    self.count_whole(whole, solver, &trial);
                    self.time_whole(whole, solver, output.cpu);
                    if let Some(cpu) = output.cpu {
                        self.strategy.learn(Lesson::Timed(cpu));
                    }
                    self.tallies[solver].hear(&output);
                    if has_peers && trial.take_peers_word(output.answers) {
                        peer = Some(solver);
                    }
                }
                Err(Stop::Fault(_)) if !is_judged && self.is_disowned(whole, &trial) => {
                    return self.record_whole(whole, solver, peer, Stop::Rejected);
                }
                Err(stop) => {
                    if matches!(&stop, Stop::Fault(fault) if fault.is_solvers()) {
                        self.count_whole(whole, solver, &trial);
                    }
                    tried = self.record_whole(whole, solver, peer, stop)?;
                }
            }
        }
        let tried = tried.and(Tried::passing(is_judged));
        let is_unchecked = tried == Tried::Unjudged && peer.is_none();
        if whole.must_be_judged && is_unchecked && !self.has_lost_solvers(whole.number) {
            return Err(Halt::error(Diagnostic::UnjudgedFinding));
        }
        Ok(tried)
    }

    /// Whether the oracle's failure shows that an edit has made the input illegal.
    fn is_refuted(&self, whole: &Whole<S>, stop: &Stop) -> bool {
        let refutes =
            if whole.origin.is_stored() { Legality::refutes_a_finding } else { Legality::refutes_an_edit };
        whole.origin.may_be_edited() && refutes(self.job.oracle.legality(), stop)
    }

    /// Whether a generated input turns out to be illegal. It may have been run without the judge having seen it.
    fn is_disowned(&self, whole: &Whole<S>, trial: &Trial<S>) -> bool {
        whole.effort == Effort::Optional && whole.oracle.disowns(&trial.input)
    }

    /// Whether some solvers are no longer run. If so there is a finding already, and the run is no pass in any case.
    fn has_lost_solvers(&self, number: u64) -> bool {
        self.wanted(self.solvers, number).len() < self.solvers.len()
    }

    fn count_whole(&mut self, whole: &Whole<S>, solver: usize, trial: &Trial<S>) {
        let tally = &mut self.tallies[solver];
        if whole.is_tallied {
            let before = self.job.worth_of(tally.total());
            tally.count(trial);
            tally.given += self.job.worth_of(tally.total()) - before;
            if whole.origin.is_stored() {
                tally.replayed += whole.cases.len() as u64;
            }
        }
    }

    fn time_whole(&mut self, whole: &Whole<S>, solver: usize, cpu: Option<Duration>) {
        let (space, tally) = (self.job.space, &mut self.tallies[solver]);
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
        whole: &Whole<S>,
        solver: usize,
        peer: Option<usize>,
        stop: Stop,
    ) -> Result<Tried, Halt> {
        let fault = match stop {
            Stop::Fault(fault) => *fault,
            Stop::Rejected if whole.effort != Effort::Optional => {
                return Err(Halt::error(Diagnostic::of_input(stop, whole.is_an_entry)));
            }
            Stop::Rejected => return Ok(Tried::Rejected),
            Stop::Halt(halt) => return Err(halt),
        };
        let peer = peer.filter(|_| fault.is_wrong_answer());
        let suspect = Suspect::new(solver, whole.cases.to_vec(), fault, whole.origin.clone());
        self.board.record(whole.number, Suspect { peer, ..suspect });
        Ok(Tried::Settled)
    }
}
