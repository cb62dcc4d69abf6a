//! Every grid up to a size and a value, for every k up to n, against `all-paths`.

use dissent_engine::work::Shard;
use dissent_proof::{Bounds, Demand, Provable, Scope, Stage, Unproved, inputs_in_equal_units};

use super::grid::{MAX_CHEESE, MAX_N};
use super::{CheeseGrid, FatMouse, reference};

const METHOD: &str = "every grid and k, against all-paths";
/// With fewer inputs than this, the sum of their answers is sure to fit in 64 bits.
const TOO_MANY: u64 = 1 << 50;
/// The inputs in one unit of work.
const UNIT: u64 = 4096;
/// With these defaults a proof takes under a second.
const DEFAULT_SIZE: usize = 3;
const DEFAULT_MAX_VALUE: u64 = 3;

impl Provable<CheeseGrid> for FatMouse {
    fn bounds(&self, size: Option<usize>, max_value: Option<u64>) -> Result<Bounds, String> {
        let size = size.unwrap_or(DEFAULT_SIZE).min(MAX_N);
        let max_value = max_value.unwrap_or(DEFAULT_MAX_VALUE);
        if max_value > MAX_CHEESE.into() {
            return Err(format!("--max-value is at most {MAX_CHEESE}"));
        }
        Ok(Bounds { size, max_value: Some(max_value) })
    }

    fn stages(&self, Scope { bounds, .. }: Scope) -> Result<Vec<Stage>, String> {
        let stage = |n| {
            let too_many = || {
                format!("there are too many grids with n = {n} to go through; lower --size or --max-value")
            };
            Ok(Stage {
                n,
                units: inputs(n, bounds).ok_or_else(too_many)?.div_ceil(UNIT),
                method: METHOD.into(),
                estimate: None,
            })
        };
        (1..=bounds.size).map(stage).collect()
    }

    fn not_covered(&self, Scope { bounds, .. }: Scope) -> Vec<String> {
        let size = (bounds.size < MAX_N).then(|| format!("n above {}", bounds.size));
        let value = bounds
            .max_value
            .filter(|&most| most < MAX_CHEESE.into())
            .map(|most| format!("cheese above {most}"));
        [size, value, Some("k above n".to_owned())].into_iter().flatten().collect()
    }

    fn inputs_in(&self, stage: &Stage, scope: Scope, shard: Shard, units: u64) -> Option<u64> {
        Some(inputs_in_equal_units(inputs(stage.n, scope.bounds)?, UNIT, shard, units))
    }

    fn prove_unit(
        &self,
        stage: &Stage,
        Scope { bounds, .. }: Scope,
        unit: u64,
        demand: Demand<CheeseGrid>,
    ) -> Result<(), Unproved> {
        let end = inputs(stage.n, bounds).unwrap_or(0).min((unit + 1) * UNIT);
        let grids: Vec<_> =
            (unit * UNIT..end).map(|number| CheeseGrid::numbered(stage.n, values(bounds), number)).collect();
        let known: Vec<u32> = grids.iter().filter_map(|grid| reference::all_paths(grid, u64::MAX)).collect();
        demand(&grids, &known)
    }
}

fn values(bounds: Bounds) -> u64 {
    bounds.max_value.unwrap_or(0) + 1
}

/// How many inputs have side `n`, unless they are too many.
fn inputs(n: usize, bounds: Bounds) -> Option<u64> {
    let grids = values(bounds).checked_pow((n * n) as u32)?;
    let with_each_k = grids.checked_mul(n as u64)?;
    (with_each_k < TOO_MANY).then_some(with_each_k)
}
