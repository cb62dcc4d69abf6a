//! The verdict on one case, for a fuzz target or a property test.

use super::Finding;
use super::trial::Trial;
use crate::oracle::{Effort, Oracle, Stop};
use crate::runner::{Patience, Solver};
use crate::space::{Input, Space};
use crate::strategy::Origin;

/// What came of a single case.
pub enum Ruling {
    Passed { is_judged: bool },
    Failed(Box<Finding>),
}

/// Judges one case on the calling thread, without shrinking or saving.
pub fn judge_case<S: Space>(
    input: Input<S>,
    oracle: &dyn Oracle<S>,
    solver: &Solver<S>,
) -> Result<Ruling, Stop> {
    let trial = Trial::new(oracle, input, Effort::Thorough)?;
    match trial.verdict(&*solver.runner, Patience::Full) {
        Ok(_) => Ok(Ruling::Passed { is_judged: trial.is_judged() }),
        Err(Stop::Fault(fault)) => {
            let origin = Origin::Given("the given case".to_owned());
            Ok(Ruling::Failed(Box::new(Finding::new(&trial.input, &solver.name, *fault, &origin))))
        }
        Err(stop) => Err(stop),
    }
}
