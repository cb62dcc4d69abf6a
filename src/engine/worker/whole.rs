//! Judges an input as it is: nothing is split, and nobody is hurried.

use super::Worker;
use crate::engine::board::Suspect;
use crate::engine::trial::Trial;
use crate::oracle::{Effort, Stop};
use crate::runner::Patience;
use crate::space::{Input, Space};
use crate::strategy::{Tried, Whole};
use crate::work::Halt;

impl<S: Space> Worker<'_, S> {
    pub(super) fn judge_whole(&mut self, whole: &Whole<S>) -> Result<Tried, Halt> {
        let solvers = self.wanted(self.solvers, whole.number);
        let Some(&first) = solvers.first() else { return Ok(Tried::Settled) };
        let trial = match Trial::new(whole.oracle, Input::new(self.job.space, whole.cases), Effort::Thorough)
        {
            Ok(trial) => trial,
            Err(stop) => return self.record_whole(whole, first, stop),
        };
        let mut tried = Tried::Passed;
        for solver in solvers {
            match trial.verdict(self.job.runner(solver), Patience::Full) {
                Ok(output) => {
                    self.count_whole(whole, solver, &trial);
                    if let ([case], Some(cpu), true) = (whole.cases, output.cpu, whole.is_tallied) {
                        self.time_case(solver, case, whole.origin, cpu);
                    }
                }
                Err(stop) => {
                    if matches!(&stop, Stop::Fault(fault) if fault.is_solvers()) {
                        self.count_whole(whole, solver, &trial);
                    }
                    tried = self.record_whole(whole, solver, stop)?;
                }
            }
        }
        Ok(tried)
    }

    fn count_whole(&mut self, whole: &Whole<S>, solver: usize, trial: &Trial<S>) {
        let tally = &mut self.tallies[solver];
        if whole.is_tallied {
            tally.count(trial);
        }
        if whole.origin.is_stored() {
            tally.replayed += whole.cases.len() as u64;
        }
    }

    /// Somebody asked for this very input, so it is trouble if the validator turns it down.
    fn record_whole(&self, whole: &Whole<S>, solver: usize, stop: Stop) -> Result<Tried, Halt> {
        let fault = match stop {
            Stop::Fault(fault) => *fault,
            Stop::Rejected => return Err(Halt::Trouble(stop.to_string())),
            Stop::Halt(halt) => return Err(halt),
        };
        self.board
            .record(whole.number, Suspect::new(solver, whole.cases.to_vec(), fault, whole.origin.clone()));
        Ok(Tried::Settled)
    }
}
