//! Every set of sticks up to n = 3, and every position beyond.

mod family;
mod positions;
mod sets;
mod table;

use dissent_engine::work::Shard;
use dissent_proof::{Bounds, Demand, Provable, Scope, Stage, Unproved};

use self::positions::Division;
use super::grid::MAX_N;
use super::{SquareDestroyer, StickGrid};

const SAME_POSITION: &str = "other grids with the same position: this assumes that the solver looks only at \
                             which squares are intact, as bitmask-iddfs does by construction";
/// The largest n that takes seconds.
const DEFAULT_SIZE: usize = 4;

impl Provable<StickGrid> for SquareDestroyer {
    fn bounds(&self, size: Option<usize>, max_value: Option<u64>) -> Result<Bounds, String> {
        match max_value {
            None => Ok(Bounds { size: size.unwrap_or(DEFAULT_SIZE).min(MAX_N), max_value }),
            Some(_) => Err("--max-value is for fatmouse; a stick grid has no values".to_owned()),
        }
    }

    fn stages(&self, scope: Scope) -> Result<Vec<Stage>, String> {
        let stage = |n| division(n, scope).map_or_else(|| sets::stage(n), Division::stage);
        Ok((1..=scope.bounds.size).map(stage).collect())
    }

    fn not_covered(&self, scope: Scope) -> Vec<String> {
        let largest = scope.bounds.size;
        let size = (largest < MAX_N).then(|| format!("n above {largest}"));
        let order = Some("missing sticks in other than rising order".to_owned());
        let positions = division(largest, scope).map(|_| SAME_POSITION.to_owned());
        [size, order, positions].into_iter().flatten().collect()
    }

    fn inputs_in(&self, stage: &Stage, scope: Scope, shard: Shard, units: u64) -> Option<u64> {
        match division(stage.n, scope) {
            Some(positions) => positions.count(shard, units),
            None => Some(sets::count(stage.n, shard, units)),
        }
    }

    fn prove_unit(
        &self,
        stage: &Stage,
        scope: Scope,
        unit: u64,
        demand: Demand<StickGrid>,
    ) -> Result<(), Unproved> {
        match division(stage.n, scope) {
            Some(positions) => positions.prove(unit, demand),
            None => sets::prove(stage.n, unit, demand),
        }
    }
}

/// How the positions of a size are divided, unless all its sets of sticks are gone through.
fn division(n: usize, scope: Scope) -> Option<Division> {
    if scope.is_program {
        Some(Division::scattered(n))
    } else {
        (n > sets::MAX_N).then(|| Division::by_last_rows(n))
    }
}
