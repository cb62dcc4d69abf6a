//! The one verdict, behind every command, fuzz target and property test.

use crate::oracle::{Effort, Expected, Fault, Judge, Objection, Oracle, Role, Stop};
use crate::runner::{Answers, Outcome, Output, Patience, Runner, Terms};
use crate::space::{Input, Space};

/// A legal input and what is known of its right output, ready for any number of solvers.
pub struct Trial<'a, S: Space> {
    oracle: &'a dyn Oracle<S>,
    pub input: Input<'a, S>,
    pub expected: Expected<S::Answer>,
    /// Whether the oracle's fast paths have a say in it. Then a failure is only a candidate.
    pub is_proposed: bool,
}

impl<'a, S: Space> Trial<'a, S> {
    pub fn new(oracle: &'a dyn Oracle<S>, input: Input<'a, S>, effort: Effort) -> Result<Self, Stop> {
        let mut trial = Self::unjudged(oracle, input)?;
        trial.expected = oracle.expect(&trial.input, effort)?;
        Ok(trial)
    }

    /// A trial in which a solver only has to survive.
    pub fn unjudged(oracle: &'a dyn Oracle<S>, input: Input<'a, S>) -> Result<Self, Stop> {
        oracle.admit(&input)?;
        Ok(Self { oracle, input, expected: Expected::Unknown, is_proposed: false })
    }

    /// For the first few inputs, and at least one. Without an `effort`, a solver only has to survive them.
    pub fn proposed(
        oracle: &'a dyn Oracle<S>,
        inputs: Vec<Input<'a, S>>,
        effort: Option<Effort>,
    ) -> Vec<Result<Self, Stop>> {
        let (is_proposed, proposals) = (oracle.can_propose(), oracle.propose(&inputs, effort));
        let trial = |(input, expected): (_, Result<_, Stop>)| {
            Ok(Self { oracle, input, expected: expected?, is_proposed })
        };
        inputs.into_iter().zip(proposals).map(trial).collect()
    }

    /// Whether the whole output is known.
    pub fn is_judged(&self) -> bool {
        (0..self.input.cases.len()).all(|index| self.expected.judge(index).is_some())
    }

    /// Where nothing is known of the right output, holds later solvers to these answers of an earlier
    /// one. Says whether it does.
    pub fn take_peers_word(&mut self, answers: Answers<S::Answer>) -> bool {
        let is_needed = matches!(self.expected, Expected::Unknown);
        if is_needed {
            self.expected = Expected::Text(answers.into_text(), Judge::Peer);
        }
        is_needed
    }

    /// Falls back on what a peer answers, where nothing else judges.
    pub fn or_ask(&mut self, peer: impl FnOnce(&Self) -> Result<Output<S::Answer>, Stop>) {
        if !self.is_judged()
            && let Ok(output) = peer(self)
        {
            self.take_peers_word(output.answers);
        }
    }

    /// Runs a solver. `Ok` says that nothing was wrong; [`Expected::judge`] says what that is worth.
    pub fn verdict(&self, solver: &dyn Runner<S>, patience: Patience) -> Result<Output<S::Answer>, Stop> {
        self.verdict_on(self.run(solver, patience))
    }

    /// The same, by the solver's fast path if that can tell.
    pub fn proposed_verdict(
        &self,
        solver: &dyn Runner<S>,
        patience: Patience,
    ) -> Result<Output<S::Answer>, Stop> {
        let terms = Terms { patience, expected_bytes: &|| self.expected_bytes() };
        let proposal = solver.propose(&[(&self.input, terms)]).pop().flatten();
        self.verdict_on(proposal.unwrap_or_else(|| self.run(solver, patience)))
    }

    /// The run that decides, whatever the trial rests on.
    pub fn run(&self, solver: &dyn Runner<S>, patience: Patience) -> Outcome<S::Answer> {
        let is_for_the_file = patience == Patience::Full
            && self.input.cases.len() > 1
            && self.input.space.file_limits().is_bounded();
        let patience = if is_for_the_file { Patience::Flat } else { patience };
        solver.run(&self.input, Terms { patience, expected_bytes: &|| self.expected_bytes() })
    }

    pub fn verdict_on(&self, outcome: Outcome<S::Answer>) -> Result<Output<S::Answer>, Stop> {
        self.compare(outcome).map_err(|mut stop| {
            if let Stop::Fault(fault) = &mut stop {
                self.fill_in_expected(fault);
            }
            stop
        })
    }

    pub fn accepts(&self, answers: &Answers<S::Answer>) -> bool {
        matches!(self.objection(answers), Ok(None))
    }

    pub fn expected_bytes(&self) -> Option<usize> {
        self.expected.text().map(|text| text.len())
    }

    pub fn fill_in_expected(&self, fault: &mut Fault) {
        fault.expected = self.expected.text().map(String::from);
        fault.judge = self.expected.judge(0);
    }

    fn objection(&self, answers: &Answers<S::Answer>) -> Result<Objection, Stop> {
        match self.is_proposed {
            true => self.oracle.propose_objection(&self.input, &self.expected, answers),
            false => self.oracle.objection(&self.input, &self.expected, answers),
        }
    }

    fn compare(&self, outcome: Outcome<S::Answer>) -> Result<Output<S::Answer>, Stop> {
        let output = outcome.map_err(|error| Role::Solver.blame(error))?;
        match self.objection(&output.answers)? {
            None => Ok(output),
            Some(reason) => Err(Fault::of_wrong(output, reason).into()),
        }
    }
}
