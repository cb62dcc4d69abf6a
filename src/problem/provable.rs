//! What a problem supplies so that all its small inputs can be checked.

use super::Problem;
use crate::store::Bounds;

pub trait Provable: Problem<Answer = u32> {
    /// The bounds of a proof, from what the user asked for.
    fn bounds(&self, size: Option<usize>, max_value: Option<u8>) -> Result<Bounds, String>;

    /// One stage for each size. A program is slower to ask than a function, and may be asked less.
    fn stages(&self, bounds: Bounds, is_program: bool) -> Result<Vec<Stage>, String>;

    /// What a complete proof leaves open, one sentence each.
    fn not_covered(&self, bounds: Bounds, is_program: bool) -> Vec<String>;

    /// Checks one unit of a stage. Units do not depend on each other.
    fn prove_unit(
        &self,
        stage: &Stage,
        bounds: Bounds,
        unit: u64,
        ask: Ask<Self::Case>,
    ) -> Result<Sums, Doubt<Self::Case>>;
}

/// Gets the solver's answers, or nothing if it fails to give them.
pub type Ask<'a, C> = &'a dyn Fn(&[C]) -> Option<Vec<u32>>;

pub struct Stage {
    pub n: usize,
    pub units: u64,
    /// What is gone through, and what it is checked against.
    pub method: &'static str,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Sums {
    pub inputs: u64,
    pub answer_sum: u64,
}

/// An input on which the solver must have gone wrong.
pub struct Doubt<C>(pub Vec<C>);

impl Sums {
    /// Checks the solver against answers that are known.
    pub fn of_known<C>(cases: Vec<C>, known: &[u32], ask: Ask<C>) -> Result<Self, Doubt<C>> {
        match ask(&cases) {
            Some(answers) if answers == known => {
                Ok(Self { inputs: cases.len() as u64, answer_sum: answers.into_iter().map(u64::from).sum() })
            }
            _ => Err(Doubt(cases)),
        }
    }
}
