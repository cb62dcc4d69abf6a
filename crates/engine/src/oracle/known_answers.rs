//! The answers that a proof has worked out for its cases, one for each.

use super::{Expectation, Expected, Judge, JudgingLevel, Oracle, one_at_a_time};
use crate::runner::Mode;
use crate::space::{Input, Space};

pub struct KnownAnswers<'a, A>(pub &'a [A]);

impl<S: Space<Answer: Copy>> Oracle<S> for KnownAnswers<'_, S::Answer> {
    fn expect(&self, inputs: &[Input<S>], level: JudgingLevel, _: Mode) -> Vec<Expectation<S>> {
        let known = |at| Some((*self.0.get(at)?, Judge::Reference));
        one_at_a_time(inputs, level, |input| Ok(Expected::Each((0..input.cases.len()).map(known).collect())))
    }
}
