//! The verdict on one solver and one batch. A pass may rest on speculative runs, and a new failure rests only on
//! isolated ones.

use super::Worker;
use crate::execution::trial::Trial;
use crate::oracle::{Effort, Fault, Stop};
use crate::runner::{Mode, Outcome, Output, Patience};
use crate::space::Space;
use crate::strategy::Batch;

/// One solver's run on a batch.
pub struct Turn<S: Space> {
    pub solver: usize,
    pub patience: Patience,
    pub proposal: Option<Outcome<S::Answer>>,
    /// The solver whose answers the trial expects, where nothing judges.
    pub peer: Option<usize>,
}

impl<'a, S: Space> Worker<'a, S> {
    /// A speculative trial is set up again in isolation before any solver can fail it.
    pub(super) fn verdict<'t>(
        &mut self,
        batch: &'t Batch<S>,
        trial: &mut Trial<'t, S>,
        turn: Turn<S>,
    ) -> Result<Output<S::Answer>, Stop>
    where
        'a: 't,
    {
        let Turn { solver, patience, proposal, peer } = turn;
        let proposed = proposal.map(|outcome| trial.verdict_on(outcome));
        let is_accused = matches!(&proposed, Some(Err(Stop::Fault(fault))) if fault.is_solvers());
        let accused_of = match &proposed {
            Some(Err(Stop::Fault(fault))) if fault.is_wrong_answer() => fault.actual.clone(),
            _ => None,
        };
        match proposed {
            Some(Ok(output)) => {
                self.heaviest[solver].note_for_later(batch, output.cpu.unwrap_or_default());
                // This solver's answers may be what later solvers are compared with.
                if !trial.is_judged() {
                    trial.mode = Mode::Speculative;
                }
                return Ok(Output { cpu: None, ..output });
            }
            Some(Err(Stop::Fault(fault))) if self.needs_no_deciding(batch, solver, &fault) => {
                return Err(Stop::Fault(Fault { is_proposed: true, ..*fault }.into()));
            }
            _ => {}
        }
        // A solver that uses randomness may need several tries to fail again.
        let tries = if is_accused { self.job.runner(solver).runs_to_confirm() } else { 1 };
        for _ in 1..tries {
            self.decide(batch, trial, solver, patience, peer)?;
        }
        let output = self.decide(batch, trial, solver, patience, peer)?;
        // If the solver has given the same answers again, it was the judge's speculative run that was wrong.
        if is_accused && accused_of.is_none_or(|answers| answers != output.answers.text()) {
            self.tallies[solver].unconfirmed.get_or_insert_with(|| batch.origin.to_string());
        }
        Ok(output)
    }

    fn decide<'t>(
        &self,
        batch: &'t Batch<S>,
        trial: &mut Trial<'t, S>,
        solver: usize,
        patience: Patience,
        peer: Option<usize>,
    ) -> Result<Output<S::Answer>, Stop>
    where
        'a: 't,
    {
        let outcome = match trial.run(self.job.runner(solver), patience) {
            Ok(output) if trial.mode == Mode::Speculative && trial.accepts(&output.answers) => {
                return Ok(output);
            }
            outcome => outcome,
        };
        if trial.mode == Mode::Speculative {
            // The reference's reach may have been lowered since it judged this input.
            let effort = if trial.is_judged() && peer.is_none() { Effort::Thorough } else { Effort::Quick };
            *trial = self.job.trial(&batch.cases, effort, Mode::Isolated)?;
            if let Some(peer) = peer {
                trial.or_ask(|trial| trial.verdict(self.job.runner(peer), Patience::Full, Mode::Isolated));
            }
        }
        trial.verdict_on(outcome)
    }

    /// Whether an isolated run is needless, because the failure is known already or the batch's parts are tried next.
    fn needs_no_deciding(&self, batch: &Batch<S>, solver: usize, fault: &Fault) -> bool {
        let will_be_split = !batch.is_single() && !fault.is_disputed();
        fault.is_solvers() && (will_be_split || self.board.knows(solver, fault.kind, batch.number()))
    }
}
