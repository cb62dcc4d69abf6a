//! Every set of sticks up to n = 3, and every position beyond.

mod positions;
mod sets;

use super::grid::MAX_N;
use super::{SquareDestroyer, StickGrid};
use crate::store::Bounds;
use crate::strategy::proof::{Demand, Provable, Stage, Unproved};
use crate::work::Shard;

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

    fn stages(&self, bounds: Bounds, is_program: bool) -> Result<Vec<Stage>, String> {
        let stage = |n| if n <= sets::MAX_N && !is_program { sets::stage(n) } else { positions::stage(n) };
        Ok((1..=bounds.size).map(stage).collect())
    }

    fn not_covered(&self, bounds: Bounds, is_program: bool) -> Vec<String> {
        let size = (bounds.size < MAX_N).then(|| format!("n above {}", bounds.size));
        let order = Some("missing sticks in other than rising order".to_owned());
        let positions = (is_program || bounds.size > sets::MAX_N).then(|| SAME_POSITION.to_owned());
        [size, order, positions].into_iter().flatten().collect()
    }

    fn inputs_in(&self, stage: &Stage, _: Bounds, shard: Shard, units: u64) -> Option<u64> {
        if stage.method == sets::METHOD {
            Some(sets::count(stage.n, shard, units))
        } else {
            positions::count(stage.n, shard, units)
        }
    }

    fn prove_unit(
        &self,
        stage: &Stage,
        _: Bounds,
        unit: u64,
        demand: Demand<StickGrid>,
    ) -> Result<(), Unproved> {
        if stage.method == sets::METHOD {
            sets::prove(stage.n, unit, demand)
        } else {
            positions::prove(stage.n, unit, demand)
        }
    }
}
