//! The oracle of a problem whose judges are other people's programs.

mod gate;
mod interaction;
mod jury;
mod reach;
mod reference;
mod validator;

pub use gate::Gate;
pub use interaction::Interaction;
pub use jury::{Juror, Jury, Poll};
pub use reference::Reference;
pub use validator::{Call, Validator};

use super::compare::{Comparer, Outputs};
use super::{Basis, Effort, Expectation, Expected, Legality, Objection, Oracle, Stop};
use crate::runner::{Answers, Kind};
use crate::space::{Input, Space};

pub struct Panel<S: Space> {
    pub gate: Gate<S>,
    pub reference: Option<Reference<S>>,
    pub comparison: Box<dyn Comparer>,
}

impl<S: Space> Panel<S> {
    /// Whether the reference is thought to be quick on an input, before it is asked.
    fn is_due(&self, input: &Input<S>, effort: Effort) -> bool {
        effort == Effort::Quick && matches!(input.cases, [case] if self.within_reach(input.space, case))
    }

    /// What the reference's `answer` comes to.
    fn weighed(
        &self,
        input: &Input<S>,
        effort: Effort,
        was_due: bool,
        answer: Expectation<S>,
    ) -> Expectation<S> {
        match &answer {
            Err(Stop::Fault(fault))
                if fault.kind == Kind::Crash && self.gate.legality.yields_to_a_crash(effort) =>
            {
                return Err(Stop::Rejected);
            }
            Ok(Expected::Unknown) if was_due => self.rule_out_a_hang(input.space, &input.cases[0])?,
            _ => {}
        }
        answer
    }

    /// The reference was too slow on `case`. If its values were the reason, plain ones have to be quick.
    fn rule_out_a_hang(&self, space: &S, case: &S::Case) -> Result<(), Stop> {
        let Some(plain) = space.plainest(case).filter(|plain| space.is_tiny(plain)) else { return Ok(()) };
        let input = Input::single(space, &plain);
        if let Some(reference) = self.reference.as_ref().filter(|_| self.admit(&input).is_ok()) {
            reference.expect(&input, Effort::Thorough)?;
        }
        Ok(())
    }
}

impl<S: Space> Oracle<S> for Panel<S> {
    fn expect(&self, input: &Input<S>, effort: Effort) -> Expectation<S> {
        let Some(reference) = &self.reference else { return Ok(Expected::Unknown) };
        let is_due = self.is_due(input, effort);
        self.weighed(input, effort, is_due, reference.expect(input, effort))
    }

    fn can_propose(&self) -> bool {
        // Each is asked, so that each can say later why it has no fast path.
        self.gate.can_propose()
            | self.reference.as_ref().is_some_and(Reference::can_propose)
            | self.comparison.can_propose()
    }

    fn propose(&self, inputs: &[Input<S>], effort: Option<Effort>) -> Vec<Expectation<S>> {
        self.gate.sift(inputs, |legal| {
            let Some((effort, reference)) = effort.zip(self.reference.as_ref()) else {
                return legal.iter().map(|_| Ok(Expected::Unknown)).collect();
            };
            let are_due: Vec<bool> = legal.iter().map(|input| self.is_due(input, effort)).collect();
            let answers = legal.iter().zip(are_due).zip(reference.propose(legal, effort));
            answers.map(|((input, is_due), answer)| self.weighed(input, effort, is_due, answer)).collect()
        })
    }

    fn objection(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
    ) -> Result<Objection, Stop> {
        compare(input, expected, answers, |outputs| self.comparison.objection(outputs))
    }

    fn propose_objection(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
    ) -> Result<Objection, Stop> {
        compare(input, expected, answers, |outputs| self.comparison.propose_objection(outputs))
    }

    fn admit(&self, input: &Input<S>) -> Result<(), Stop> {
        self.gate.admit(input)
    }

    fn within_reach(&self, space: &S, case: &S::Case) -> bool {
        self.reference.as_ref().is_none_or(|reference| reference.reaches(space, case))
    }

    fn legality(&self) -> Legality {
        self.gate.legality
    }

    fn disowns(&self, input: &Input<S>) -> bool {
        self.gate.legality.generated == Basis::Guessed
            && self.reference.as_ref().is_some_and(|reference| reference.crashes_at_once(input))
    }

    fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    fn reads_files(&self) -> bool {
        true
    }
}

fn compare<S: Space>(
    input: &Input<S>,
    expected: &Expected<S::Answer>,
    answers: &Answers<S::Answer>,
    objection: impl FnOnce(&Outputs) -> Result<Objection, Stop>,
) -> Result<Objection, Stop> {
    let (Some(text), Some(judge)) = (expected.text(), expected.judge(0)) else { return Ok(None) };
    objection(&Outputs { input: input.text(), expected: &text, judge, actual: &answers.text() })
}
