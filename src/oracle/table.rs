//! The answers that a proof has worked out for its cases, one for each.

use super::{Effort, Expected, Judge, Oracle, Stop};
use crate::space::{Input, Space};

pub struct Table<'a, A>(pub &'a [A]);

impl<S: Space<Answer: Copy>> Oracle<S> for Table<'_, S::Answer> {
    fn expect(&self, input: &Input<S>, _: Effort) -> Result<Expected<S::Answer>, Stop> {
        let known = |at| Some((*self.0.get(at)?, Judge::Reference));
        Ok(Expected::Each((0..input.cases.len()).map(known).collect()))
    }
}
