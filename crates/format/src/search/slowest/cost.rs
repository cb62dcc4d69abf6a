//! What a pattern would cost at full size, judging by how its steps grow between two cheap sizes.

use dissent_engine::oracle::{JudgingLevel, SharedOracle};
use dissent_engine::runner::{Mode, Trace, Tracer};
use dissent_engine::space::{Input, Space};

use crate::shapes::Pattern;
use crate::structure::Structure;

/// This size is large enough for a square to stand out from a logarithm, and small enough for a square to take
/// milliseconds.
const CHEAP_SIZE: usize = 512;
const CHEAP_BULK: usize = 8_192;
const STRIDE: usize = 4;

pub struct CostEstimator<'a, S: Space> {
    pub space: &'a S,
    pub structure: &'a dyn Structure<S>,
    pub oracle: SharedOracle<'a, S>,
    pub tracer: &'a dyn Tracer,
    pub full_size: usize,
}

enum Reading {
    Steps(f64),
    /// The run had too many steps to follow. A smaller size may do.
    TooCostly,
}

impl<S: Space> CostEstimator<'_, S> {
    /// The logarithm of a pattern's predicted steps at full size, unless it makes no legal case.
    pub fn predicted_cost(&self, pattern: &Pattern) -> Option<f64> {
        let mut size = CHEAP_SIZE.min(self.full_size);
        let larger = loop {
            match self.reading(pattern, size)? {
                Reading::Steps(steps) => break steps,
                Reading::TooCostly if size <= STRIDE => return Some(f64::MAX),
                Reading::TooCostly => size /= 2,
            }
        };
        let steps_at = |size| match self.reading(pattern, size) {
            Some(Reading::Steps(steps)) => steps.min(larger),
            _ => 0.0,
        };
        // What any input costs, such as a sieve, would hide the growth.
        let fixed = steps_at(1);
        let larger = larger - fixed + 1.0;
        let smaller = (steps_at(size.div_ceil(STRIDE)) - fixed).max(0.0) + 1.0;
        let exponent = (larger / smaller).log(STRIDE as f64);
        Some(larger.ln() + exponent * (self.full_size as f64 / size as f64).ln())
    }

    fn reading(&self, pattern: &Pattern, size: usize) -> Option<Reading> {
        let described = self.structure.described();
        let fields = pattern.up_to(described, size)?;
        if described.bulk(&fields) > CHEAP_BULK {
            return Some(Reading::TooCostly);
        }
        let case = self.structure.case_of(&fields)?;
        let inputs = [Input::single(self.space, &case)];
        self.oracle.expect(&inputs, JudgingLevel::Unjudged, Mode::Speculative).pop()?.ok()?;
        Some(match self.tracer.trace(&[inputs[0].text()]).pop()?? {
            Trace { is_whole: true, steps, .. } => Reading::Steps(steps as f64),
            _ => Reading::TooCostly,
        })
    }
}
