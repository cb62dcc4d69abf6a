//! What a problem supplies so that all its small inputs can be checked.

use std::borrow::Cow;
use std::ops::AddAssign;

use dissent_engine::work::{FatalError, Shard};

use crate::record::Bounds;

/// A problem whose small inputs can all be checked. `C` is its type of case.
pub trait Provable<C>: Sync {
    /// The bounds of a proof, from what the user asked for.
    fn bounds(&self, size: Option<usize>, max_value: Option<u64>) -> Result<Bounds, String>;

    /// One stage for each size.
    fn stages(&self, scope: Scope) -> Result<Vec<Stage>, String>;

    /// What a complete proof leaves open, one sentence each.
    fn not_covered(&self, scope: Scope) -> Vec<String>;

    /// The inputs in the first `units` of a shard's, unless that takes as long as the proof.
    fn inputs_in(&self, stage: &Stage, scope: Scope, shard: Shard, units: u64) -> Option<u64>;

    /// Makes the demands of one unit of a stage. Units do not depend on each other.
    fn prove_unit(&self, stage: &Stage, scope: Scope, unit: u64, demand: Demand<C>) -> Result<(), Unproved>;
}

#[derive(Clone, Copy)]
pub struct Scope {
    pub bounds: Bounds,
    /// A program is slower to ask than a function, so it may be asked less, and in smaller units.
    pub is_program: bool,
}

#[derive(Clone)]
pub struct Stage {
    pub n: usize,
    pub units: u64,
    /// What is gone through, and what it is checked against.
    pub method: Cow<'static, str>,
    /// About how many inputs the stage has, where its units are too unequal to tell progress by.
    pub estimate: Option<f64>,
}

/// Runs the solver on some cases, and demands these answers, one for each.
pub type Demand<'a, C> = &'a mut dyn FnMut(&[C], &[u32]) -> Result<(), Unproved>;

pub enum Unproved {
    /// The engine has the input, as an unconfirmed failure.
    Refuted,
    /// Time ran out in the middle of the unit.
    Unfinished,
    Fatal(FatalError),
}

impl From<FatalError> for Unproved {
    fn from(fatal: FatalError) -> Self {
        Self::Fatal(fatal)
    }
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Sums {
    pub inputs: u64,
    pub answer_sum: u64,
}

impl AddAssign for Sums {
    fn add_assign(&mut self, other: Self) {
        self.inputs += other.inputs;
        self.answer_sum += other.answer_sum;
    }
}

/// The inputs in the first `units` of a shard's, where `all` are cut into units of equal `length`.
pub fn inputs_in_equal_units(all: u64, length: u64, shard: Shard, units: u64) -> u64 {
    let Some(before_last) = units.checked_sub(1) else { return 0 };
    let in_last = all.saturating_sub(shard.index_at(before_last) * length).min(length);
    before_last * length + in_last
}
