//! The verdict on one input outside any search: for a fuzz target, a property test or a package's stored test.

use std::time::Duration;

use super::Finding;
use super::trial::Trial;
use crate::oracle::{JudgingLevel, NotPassed, Oracle};
use crate::runner::{Mode, Solver, TimeoutPolicy};
use crate::space::{Input, Space};
use crate::strategy::Origin;

/// What came of a single input.
pub enum CaseVerdict {
    Passed { is_judged: bool, cpu: Option<Duration> },
    Failed(Box<Finding>),
}

/// Judges one input on the calling thread, up to the first solver that fails, without shrinking or saving. `source`
/// says where it is from.
pub fn judge_case<S: Space>(
    input: Input<S>,
    source: &str,
    oracle: &dyn Oracle<S>,
    solvers: &[Solver<S>],
) -> Result<CaseVerdict, NotPassed> {
    let trial = Trial::new(oracle, input, JudgingLevel::Thorough, Mode::Isolated)?;
    let mut cpu = None;
    for solver in solvers {
        match trial.verdict(&*solver.runner, TimeoutPolicy::PerCase, Mode::Isolated) {
            Ok(output) => cpu = cpu.max(output.cpu),
            Err(NotPassed::Failed(failure)) => {
                let origin = Origin::Given(source.to_owned());
                return Ok(CaseVerdict::Failed(Box::new(Finding::new(
                    &trial.input,
                    &solver.name,
                    *failure,
                    &origin,
                ))));
            }
            Err(not_passed) => return Err(not_passed),
        }
    }
    Ok(CaseVerdict::Passed { is_judged: trial.is_judged(), cpu })
}
