//! The answers that a proof has worked out for its cases, one for each.

use super::{Effort, Expectation, Expected, Judge, Oracle};
use crate::space::{Input, Space};

pub struct KnownAnswers<'a, A>(pub &'a [A]);

impl<S: Space<Answer: Copy>> Oracle<S> for KnownAnswers<'_, S::Answer> {
    fn expect(&self, input: &Input<S>, _: Effort) -> Expectation<S> {
        let known = |at| Some((*self.0.get(at)?, Judge::Reference));
        Ok(Expected::Each((0..input.cases.len()).map(known).collect()))
    }
}
