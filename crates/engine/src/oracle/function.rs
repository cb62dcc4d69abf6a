//! A user's reference in Rust, and their own idea of when two answers agree.

use super::{
    Expectation, Expected, Judge, JudgingLevel, NotPassed, Objection, Oracle, Role, compare, one_at_a_time,
};
use crate::runner::{Answers, Mode, RunFailure, Watched};
use crate::space::{Input, Space};
use crate::work::catching_panic;

/// An answer and its source, if the case is within reach.
pub type Known<S> = Option<(<S as Space>::Answer, Judge)>;

/// Whether the solver's answer to the case at some place, the first, is as good as the reference's.
pub type Agreement<'a, S> =
    &'a (dyn Fn(&Input<S>, usize, &<S as Space>::Answer, &<S as Space>::Answer) -> bool + Sync);

pub struct ByFunction<'a, S: Space> {
    pub reference: Watched<'a, S, Known<S>>,
    pub agree: Agreement<'a, S>,
}

impl<S: Space> Oracle<S> for ByFunction<'_, S> {
    fn expect(&self, inputs: &[Input<S>], level: JudgingLevel, _: Mode) -> Vec<Expectation<S>> {
        one_at_a_time(inputs, level, |input| {
            self.reference.on_each(input).map(Expected::Each).map_err(|error| Role::Reference.blame(error))
        })
    }

    fn objection(
        &self,
        input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
        _: Mode,
    ) -> Result<Objection, NotPassed> {
        let (Expected::Each(known), Answers::Values(values)) = (expected, answers) else {
            return Ok(compare::exactly(expected, answers));
        };
        let agrees = |at: usize| {
            known[at].as_ref().is_none_or(|(right, _)| (self.agree)(input, at, &values[at], right))
        };
        let all_agree = catching_panic(|| (0..values.len()).all(agrees))
            .map_err(|panic| Role::Checker.blame(RunFailure::from(panic)))?;
        Ok((!all_agree).then(String::new))
    }
}
