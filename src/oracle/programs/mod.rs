//! The oracle of a problem whose judges are other people's programs.

mod reach;
mod reference;
mod validator;

pub use reference::Reference;
pub use validator::Validator;

use super::compare::{Comparison, Outputs};
use super::{Effort, Expected, Objection, Oracle, Stop};
use crate::runner::Answers;
use crate::space::{Input, Space};

pub struct Panel<S: Space> {
    pub validator: Option<Validator>,
    pub reference: Reference<S>,
    pub comparison: Box<dyn Comparison>,
}

impl<S: Space> Panel<S> {
    /// The reference was too slow on `case`. If its values were the reason, plain ones have to be quick.
    fn rule_out_a_hang(&self, space: &S, case: &S::Case) -> Result<(), Stop> {
        let Some(plain) = space.plainest(case).filter(|plain| space.is_tiny(plain)) else { return Ok(()) };
        let input = Input::single(space, &plain);
        if self.admit(&input).is_ok() {
            self.reference.expect(&input, Effort::Thorough)?;
        }
        Ok(())
    }
}

impl<S: Space> Oracle<S> for Panel<S> {
    fn expect(&self, input: &Input<S>, effort: Effort) -> Result<Expected<S::Answer>, Stop> {
        let was_within_reach =
            effort == Effort::Quick && matches!(input.cases, [case] if self.within_reach(input.space, case));
        let expected = self.reference.expect(input, effort)?;
        if was_within_reach && matches!(expected, Expected::Unknown) {
            self.rule_out_a_hang(input.space, &input.cases[0])?;
        }
        Ok(expected)
    }

    fn objection(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
    ) -> Result<Objection, Stop> {
        let (Some(text), Some(judge)) = (expected.text(), expected.judge(0)) else { return Ok(None) };
        self.comparison.objection(&Outputs {
            input: input.text(),
            expected: &text,
            judge,
            actual: &answers.text(),
        })
    }

    fn admit(&self, input: &Input<S>) -> Result<(), Stop> {
        self.validator.as_ref().map_or(Ok(()), |validator| validator.admit(input.text()))
    }

    fn within_reach(&self, space: &S, case: &S::Case) -> bool {
        self.reference.reaches(space, case)
    }

    fn reads_files(&self) -> bool {
        true
    }
}
