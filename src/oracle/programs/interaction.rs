//! The oracle of an interactive problem with no reference. A run that ends well has the interactor's consent.

use super::Validator;
use crate::oracle::compare::{Comparison, Outputs};
use crate::oracle::{Effort, Expected, Judge, Legality, Objection, Oracle, Stop};
use crate::runner::{Answers, Patience, RunError, Runner, Terms};
use crate::space::{Input, Space};

pub struct Interaction<S: Space> {
    pub validator: Option<Validator>,
    pub legality: Legality,
    /// It is shown what the interactor has left, as the answer too.
    pub checker: Option<Box<dyn Comparison>>,
    /// Solvers that are taken to be right. A dialogue that all of them lose says nothing about another.
    pub witnesses: Vec<Box<dyn Runner<S>>>,
}

impl<S: Space> Interaction<S> {
    fn can_be_won(&self, input: &Input<S>) -> Result<(), Stop> {
        for witness in &self.witnesses {
            match witness.run(input, Terms::blind(Patience::Flat)) {
                Err(RunError::Halt(halt)) => return Err(halt.into()),
                // A broken interactor is not to be hushed up.
                Err(RunError::Mishap(mishap)) if !mishap.is_interactors => {}
                _ => return Ok(()),
            }
        }
        if self.witnesses.is_empty() { Ok(()) } else { Err(Stop::Rejected) }
    }
}

impl<S: Space> Oracle<S> for Interaction<S> {
    fn expect(&self, _: &Input<S>, _: Effort) -> Result<Expected<S::Answer>, Stop> {
        Ok(Expected::Consent)
    }

    fn objection(
        &self,
        input: &Input<S>,
        _: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
    ) -> Result<Objection, Stop> {
        let (input, left) = (input.text(), &answers.text());
        let outputs = Outputs { input, expected: left, judge: Judge::Peer, actual: left };
        self.checker.as_ref().map_or(Ok(None), |checker| checker.objection(&outputs))
    }

    fn admit(&self, input: &Input<S>) -> Result<(), Stop> {
        self.validator.iter().try_for_each(|validator| validator.admit(input.text()))?;
        self.can_be_won(input)
    }

    fn can_propose(&self) -> bool {
        self.validator.as_ref().is_some_and(Validator::can_propose)
    }

    fn propose(&self, inputs: &[Input<S>], effort: Option<Effort>) -> Vec<Result<Expected<S::Answer>, Stop>> {
        let expected = |()| effort.map_or(Expected::Unknown, |_| Expected::Consent);
        // A dialogue has no fast path, so none is held ahead of its time.
        let most = if self.witnesses.is_empty() { inputs.len() } else { 1 };
        Validator::sift(self.validator.as_ref(), inputs, |legal| {
            legal.iter().take(most).map(|input| self.can_be_won(input).map(expected)).collect()
        })
    }

    fn legality(&self) -> Legality {
        self.legality
    }

    fn reads_files(&self) -> bool {
        true
    }
}
