//! Judges a batch once, and compares each solver with the result. A failure goes on to be narrowed down.

use std::time::Duration;

use super::Worker;
use super::lookahead::{Foresight, Lookahead, Proposals};
use super::verdict::Turn;
use crate::execution::board::Suspect;
use crate::execution::trial::Trial;
use crate::oracle::{Fault, Stop};
use crate::runner::{Kind, Patience};
use crate::space::Space;
use crate::strategy::{Batch, Lesson, Tried};
use crate::work::Halt;

impl<'a, S: Space> Worker<'a, S> {
    pub(super) fn judge_batch(&mut self, batch: &Batch<S>, solvers: &[usize]) -> Result<Tried, Halt> {
        self.judge_next(&mut Lookahead::new(self.job, std::slice::from_ref(batch)), solvers)
    }

    pub(super) fn judge_next<'t>(
        &mut self,
        ahead: &mut Lookahead<'t, S>,
        solvers: &[usize],
    ) -> Result<Tried, Halt>
    where
        'a: 't,
    {
        let batch = ahead.batch();
        let solvers = self.wanted(solvers, batch.number());
        let Some(&last) = solvers.last() else {
            ahead.skip();
            return Ok(Tried::Settled);
        };
        // One case that is out of reach would leave all the others unjudged.
        if let Some([near, far]) = batch.divided(|case| self.job.oracle.within_reach(self.job.space, case)) {
            ahead.skip();
            return Ok(self.judge_batch(&near, &solvers)?.and(self.judge_batch(&far, &solvers)?));
        }
        let Foresight { trial, proposals } =
            ahead.take(&solvers, |batch, solver| self.patience(batch, solver));
        match trial {
            Ok(trial) => {
                self.strategy.learn(Lesson::Expected(&trial.input, &trial.expected));
                self.run_solvers(batch, &solvers, trial, proposals)
            }
            Err(Stop::Rejected) => self.leave_out_illegal_cases(batch, &solvers),
            Err(stop)
                if batch.origin.may_be_edited() && self.job.oracle.legality().refutes_an_edit(&stop) =>
            {
                self.leave_out_illegal_cases(batch, &solvers)
            }
            Err(Stop::Fault(fault)) => self.narrow(batch, &solvers, suspect(batch, last, *fault)),
            Err(Stop::Halt(halt)) => Err(halt),
        }
    }

    /// Where nothing is known of the right output, the first solver to pass is a peer for the others.
    fn run_solvers<'t>(
        &mut self,
        batch: &'t Batch<S>,
        solvers: &[usize],
        mut trial: Trial<'t, S>,
        mut proposals: Proposals<S>,
    ) -> Result<Tried, Halt>
    where
        'a: 't,
    {
        let (mut tried, mut peer) = (Tried::Passed, None);
        for &solver in solvers {
            let patience = self.patience(batch, solver);
            let proposal =
                proposals.iter_mut().find(|(asked, _)| *asked == solver).and_then(|(_, it)| it.take());
            match self.verdict(batch, &mut trial, Turn { solver, patience, proposal, peer }) {
                Ok(output) => {
                    self.tallies[solver].count(&trial);
                    self.tallies[solver].hear(&output);
                    tried = tried.and(Tried::passing(trial.is_judged()));
                    if let Some(cpu) = output.cpu {
                        self.heaviest[solver].note(self.job.space, batch, cpu, &mut self.tallies[solver]);
                    }
                    if trial.take_peers_word(output.answers) {
                        peer = Some(solver);
                    }
                }
                Err(Stop::Fault(fault)) if self.is_old_wrong_answer(batch, solver, &fault) => {
                    self.tallies[solver].count(&trial);
                    tried = Tried::Settled;
                }
                Err(Stop::Fault(fault)) => {
                    // A larger batch is counted as its parts, and a run whose time was cut short shows nothing.
                    if batch.is_single() && (fault.is_wrong_answer() || patience != Patience::Hasty) {
                        self.tallies[solver].count(&trial);
                    }
                    let peer = peer.filter(|_| fault.is_wrong_answer());
                    let involved: Vec<usize> = peer.into_iter().chain([solver]).collect();
                    let suspect = Suspect { peer, ..suspect(batch, solver, *fault) };
                    tried = tried.and(self.narrow(batch, &involved, suspect)?);
                }
                // The validator's isolated run contradicts its speculative one.
                Err(Stop::Rejected) => return Ok(tried.and(self.leave_out_illegal_cases(batch, solvers)?)),
                Err(Stop::Halt(halt)) => return Err(halt),
            }
        }
        Ok(tried)
    }

    fn leave_out_illegal_cases(&mut self, batch: &Batch<S>, solvers: &[usize]) -> Result<Tried, Halt> {
        if !batch.is_single() {
            return self.split(batch, solvers, Duration::ZERO);
        }
        self.rejected += 1;
        self.strategy.learn(Lesson::Rejected);
        Ok(Tried::Rejected)
    }

    fn patience(&self, batch: &Batch<S>, solver: usize) -> Patience {
        if self.board.knows(solver, Kind::Timeout, batch.number()) {
            Patience::Hasty
        } else if batch.is_single() {
            Patience::Full
        } else {
            Patience::Brief
        }
    }

    /// A batch with a known wrong answer ran to its end, so it hides no failure of another kind.
    fn is_old_wrong_answer(&self, batch: &Batch<S>, solver: usize, fault: &Fault) -> bool {
        fault.is_wrong_answer() && self.board.knows(solver, fault.kind, batch.number())
    }
}

fn suspect<S: Space>(batch: &Batch<S>, solver: usize, fault: Fault) -> Suspect<S> {
    Suspect::new(solver, batch.cases.clone(), fault, batch.origin.clone())
}
