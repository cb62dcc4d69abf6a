//! The verdict on one input outside any search: for a fuzz target, a property test or a package's stored test.

use std::time::Duration;

use super::Finding;
use super::trial::Trial;
use crate::oracle::{Effort, Oracle, Stop};
use crate::runner::{Mode, Patience, Solver};
use crate::space::{Input, Space};
use crate::strategy::Origin;

/// What came of a single input.
pub enum Ruling {
    Passed { is_judged: bool, cpu: Option<Duration> },
    Failed(Box<Finding>),
}

/// Judges one input on the calling thread, without shrinking or saving. `source` says where it is from.
pub fn judge_case<S: Space>(
    input: Input<S>,
    source: &str,
    oracle: &dyn Oracle<S>,
    solver: &Solver<S>,
) -> Result<Ruling, Stop> {
    let trial = Trial::new(oracle, input, Effort::Thorough, Mode::Isolated)?;
    match trial.verdict(&*solver.runner, Patience::Full, Mode::Isolated) {
        Ok(output) => Ok(Ruling::Passed { is_judged: trial.is_judged(), cpu: output.cpu }),
        Err(Stop::Fault(fault)) => {
            let origin = Origin::Given(source.to_owned());
            Ok(Ruling::Failed(Box::new(Finding::new(&trial.input, &solver.name, *fault, &origin))))
        }
        Err(stop) => Err(stop),
    }
}
