//! An oracle that knows no answers, so that a solver only has to survive.

use super::{Expectation, Expected, JudgingLevel, Oracle};
use crate::runner::Mode;
use crate::space::{Input, Space};

pub struct NoJudge;

impl<S: Space> Oracle<S> for NoJudge {
    fn expect(&self, _: &[Input<S>], _: JudgingLevel, _: Mode) -> Vec<Expectation<S>> {
        vec![Ok(Expected::Unknown)]
    }
}
