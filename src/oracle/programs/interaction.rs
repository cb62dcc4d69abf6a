//! The oracle of an interactive problem with no reference. A run that ends well has the interactor's consent.

use super::Validator;
use crate::oracle::compare::{Comparison, Outputs};
use crate::oracle::{Effort, Expected, Judge, Legality, Objection, Oracle, Stop};
use crate::runner::Answers;
use crate::space::{Input, Space};

pub struct Interaction {
    pub validator: Option<Validator>,
    pub legality: Legality,
    /// It is shown what the interactor has left, as the answer too.
    pub checker: Option<Box<dyn Comparison>>,
}

impl<S: Space> Oracle<S> for Interaction {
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
        self.validator.as_ref().map_or(Ok(()), |validator| validator.admit(input.text()))
    }

    fn can_propose(&self) -> bool {
        self.validator.as_ref().is_some_and(Validator::can_propose)
    }

    fn propose(&self, inputs: &[Input<S>], effort: Option<Effort>) -> Vec<Result<Expected<S::Answer>, Stop>> {
        let expected = |()| effort.map_or(Expected::Unknown, |_| Expected::Consent);
        Validator::rulings(self.validator.as_ref(), inputs).into_iter().map(|it| it.map(expected)).collect()
    }

    fn legality(&self) -> Legality {
        self.legality
    }

    fn reads_files(&self) -> bool {
        true
    }
}
