//! Every set of sticks, against a table over subsets.

use std::sync::OnceLock;

use dissent_engine::work::Shard;
use dissent_proof::{Demand, Stage, Unproved, inputs_in_equal_units};

use crate::square_destroyer::StickGrid;
use crate::square_destroyer::geometry::{grid_with, members, squares, stick_count};

const METHOD: &str = "every set of sticks, against a table over subsets";
/// The largest n whose sets of sticks can all be gone through.
pub const MAX_N: usize = 3;
/// The sets in one unit of work.
const UNIT: u64 = 4096;

pub fn stage(n: usize) -> Stage {
    Stage { n, units: (1u64 << stick_count(n)).div_ceil(UNIT), method: METHOD.into(), estimate: None }
}

pub fn count(n: usize, shard: Shard, units: u64) -> u64 {
    inputs_in_equal_units(1 << stick_count(n), UNIT, shard, units)
}

pub fn prove(n: usize, unit: u64, demand: Demand<StickGrid>) -> Result<(), Unproved> {
    let sets = unit * UNIT..((unit + 1) * UNIT).min(1 << stick_count(n));
    let known: Vec<u32> = sets.clone().map(|set| table(n)[set as usize].into()).collect();
    let grids: Vec<StickGrid> = sets.map(|set| grid_with(n, as_sticks(set))).collect();
    demand(&grids, &known)
}

/// Sets are counted from bit 0, and sticks are numbered from 1.
fn as_sticks(set: u64) -> u64 {
    set << 1
}

/// The answer for every set of sticks: 0 without a square, or else 1 more than the best after
/// taking any stick at all.
fn table(n: usize) -> &'static [u8] {
    static TABLES: [OnceLock<Vec<u8>>; MAX_N + 1] = [const { OnceLock::new() }; _];
    TABLES[n].get_or_init(|| {
        let mut table = vec![0u8; 1 << stick_count(n)];
        for set in 0..table.len() as u64 {
            if squares(n).iter().any(|square| square.bits & !as_sticks(set) == 0) {
                let without = |stick: u8| table[(set & !(1 << stick)) as usize];
                table[set as usize] = 1 + members(set).map(without).min().unwrap_or(0);
            }
        }
        table
    })
}
