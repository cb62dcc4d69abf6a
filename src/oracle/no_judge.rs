//! It knows no answers, so a solver only has to survive.

use super::{Effort, Expected, Oracle, Stop};
use crate::space::{Input, Space};

pub struct NoJudge;

impl<S: Space> Oracle<S> for NoJudge {
    fn expect(&self, _: &Input<S>, _: Effort) -> Result<Expected<S::Answer>, Stop> {
        Ok(Expected::Unknown)
    }
}
