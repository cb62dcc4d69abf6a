//! The oracle of an interactive problem with no reference. A run that ends well has the interactor's consent.

use super::Gate;
use crate::oracle::compare::{Comparer, Outputs};
use crate::oracle::{Effort, Expectation, Expected, Judge, Legality, Objection, Oracle, Stop};
use crate::runner::Answers;
use crate::space::{Input, Space};

pub struct Interaction<S: Space> {
    pub gate: Gate<S>,
    /// It is shown what the interactor has left, as the answer too.
    pub checker: Option<Box<dyn Comparer>>,
}

impl<S: Space> Oracle<S> for Interaction<S> {
    fn expect(&self, _: &Input<S>, _: Effort) -> Expectation<S> {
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
        self.gate.admit(input)
    }

    fn can_propose(&self) -> bool {
        self.gate.can_propose()
    }

    fn propose(&self, inputs: &[Input<S>], effort: Option<Effort>) -> Vec<Expectation<S>> {
        let expected = |()| effort.map_or(Expected::Unknown, |_| Expected::Consent);
        // A dialogue has no fast path, so none is held ahead of its time.
        let most = if self.gate.witnesses.is_empty() { inputs.len() } else { 1 };
        self.gate.sift(inputs, |legal| {
            legal.iter().take(most).map(|input| self.gate.can_be_won(input).map(expected)).collect()
        })
    }

    fn legality(&self) -> Legality {
        self.gate.legality
    }

    fn reads_files(&self) -> bool {
        true
    }
}
