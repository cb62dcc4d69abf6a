//! Every set of sticks up to n = 3, and every position beyond.
//!
//! A position is a set of intact squares that some grid has. A function f is right on every position
//! if f of the empty one is 0 and, for one intact square of each other position, f is 1 more than
//! the least f after taking one of that square's sticks. By induction on the number of squares, that
//! needs no table, so it splits into independent units.

use std::sync::OnceLock;

use super::geometry::{breaks, grid_with, members, select, squares, stick_count};
use super::grid::MAX_N;
use super::{SquareDestroyer, StickGrid};
use crate::store::Bounds;
use crate::strategy::proof::{Demand, Provable, Stage, Sums, Unproved, demand_known};

const SETS: &str = "every set of sticks, against a table over subsets";
const POSITIONS: &str = "every position, by induction on its squares";
/// The largest n whose sets of sticks can all be gone through.
const MAX_TABLE_N: usize = 3;
/// The largest n that takes seconds.
const DEFAULT_SIZE: usize = 4;
/// The sets of sticks in one unit of work, and the grids asked about at a time.
const BATCH: u64 = 4096;
/// A unit of positions covers two to this power choices of intact unit squares.
const UNIT_BITS: usize = 6;

impl Provable<StickGrid> for SquareDestroyer {
    fn bounds(&self, size: Option<usize>, max_value: Option<u8>) -> Result<Bounds, String> {
        match max_value {
            None => Ok(Bounds { size: size.unwrap_or(DEFAULT_SIZE).min(MAX_N), max_value }),
            Some(_) => Err("--max-value is for fatmouse; a stick grid has no values".to_owned()),
        }
    }

    fn stages(&self, bounds: Bounds, is_program: bool) -> Result<Vec<Stage>, String> {
        let stage = |n| match n <= MAX_TABLE_N && !is_program {
            true => Stage { n, units: (1u64 << stick_count(n)).div_ceil(BATCH), method: SETS },
            false => Stage { n, units: 1 << (n * n).saturating_sub(UNIT_BITS), method: POSITIONS },
        };
        Ok((1..=bounds.size).map(stage).collect())
    }

    fn not_covered(&self, bounds: Bounds, is_program: bool) -> Vec<String> {
        let size = (bounds.size < MAX_N).then(|| format!("n above {}", bounds.size));
        let positions = (is_program || bounds.size > MAX_TABLE_N).then(|| {
            "other grids with the same position: this assumes that the solver looks only at which squares are intact, \
             as bitmask-iddfs does by construction"
                .to_owned()
        });
        [size, Some("missing sticks in other than rising order".to_owned()), positions]
            .into_iter()
            .flatten()
            .collect()
    }

    fn prove_unit(
        &self,
        stage: &Stage,
        _: Bounds,
        unit: u64,
        demand: Demand<StickGrid>,
    ) -> Result<(), Unproved> {
        if stage.method == SETS {
            prove_sets(stage.n, unit, demand)
        } else {
            prove_positions(stage.n, unit, demand)
        }
    }
}

fn prove_sets(n: usize, unit: u64, demand: Demand<StickGrid>) -> Result<(), Unproved> {
    let sets = unit * BATCH..((unit + 1) * BATCH).min(1 << stick_count(n));
    let known: Vec<u32> = sets.clone().map(|set| table(n)[set as usize].into()).collect();
    let grids: Vec<StickGrid> = sets.map(|set| grid_with(n, as_sticks(set))).collect();
    demand_known(demand, &grids, &known)
}

fn prove_positions(n: usize, unit: u64, demand: Demand<StickGrid>) -> Result<(), Unproved> {
    let choices = unit << UNIT_BITS..((unit + 1) << UNIT_BITS).min(1 << (n * n));
    let mut induction = Induction::new(n, demand);
    for choice in choices {
        induction.start_from(shuffled(choice, n * n))?;
    }
    induction.settle()
}

/// Sets are counted from bit 0, and sticks are numbered from 1.
fn as_sticks(set: u64) -> u64 {
    set << 1
}

/// The answer for every set of sticks: 0 without a square, or else 1 more than the best after
/// taking any stick at all.
fn table(n: usize) -> &'static [u8] {
    static TABLES: [OnceLock<Vec<u8>>; MAX_TABLE_N + 1] = [const { OnceLock::new() }; _];
    TABLES[n].get_or_init(|| {
        let mut table = vec![0u8; 1 << stick_count(n)];
        for set in 0..table.len() as u64 {
            if squares(n).iter().any(|square| square.bits & !as_sticks(set) == 0) {
                table[set as usize] =
                    1 + members(set).map(|stick| table[(set ^ 1 << stick) as usize]).min().unwrap_or(0);
            }
        }
        table
    })
}

/// A one-to-one mix of `bits`-bit numbers, so that any run of units is a fair sample of the whole.
fn shuffled(number: u64, bits: usize) -> u64 {
    let mix =
        |word: u64| (word ^ word >> bits.div_ceil(2)).wrapping_mul(0x9e37_79b9_7f4a_7c15) & ((1 << bits) - 1);
    mix(mix(mix(number)))
}

/// Goes through positions, each one bit a square, and checks them a batch at a time.
struct Induction<'a> {
    n: usize,
    outlines: Vec<u64>,
    demand: Demand<'a, StickGrid>,
    /// Each position, followed by those that it leads to.
    grids: Vec<StickGrid>,
    group_sizes: Vec<usize>,
}

impl<'a> Induction<'a> {
    fn new(n: usize, demand: Demand<'a, StickGrid>) -> Self {
        let outlines: Vec<u64> = squares(n).iter().map(|square| square.bits).collect();
        Self { n, outlines, demand, grids: Vec::new(), group_sizes: Vec::new() }
    }

    /// Visits the positions whose intact unit squares are exactly `units`.
    fn start_from(&mut self, units: u64) -> Result<(), Unproved> {
        let (position, first_larger) = (self.closure(units), self.n * self.n);
        if position & ((1 << first_larger) - 1) == units {
            self.extend(position, first_larger)
        } else {
            Ok(())
        }
    }

    /// Visits, once each, the positions that contain this one and agree with it on the squares before `next`.
    fn extend(&mut self, position: u64, next: usize) -> Result<(), Unproved> {
        self.visit(position)?;
        for square in (next..self.outlines.len()).filter(|square| position >> square & 1 == 0) {
            let larger = self.closure(position | 1 << square);
            if (larger ^ position).trailing_zeros() as usize == square {
                self.extend(larger, square + 1)?;
            }
        }
        Ok(())
    }

    fn sticks(&self, position: u64) -> u64 {
        members(position).fold(0, |sticks, square| sticks | self.outlines[usize::from(square)])
    }

    /// These squares, and every other that their sticks complete.
    fn closure(&self, squares: u64) -> u64 {
        let sticks = self.sticks(squares);
        select(self.n, |square| square.bits & !sticks == 0)
    }

    fn visit(&mut self, position: u64) -> Result<(), Unproved> {
        let smallest = members(position).next().map_or(0, |square| self.outlines[usize::from(square)]);
        let mut group = vec![position];
        for next in members(smallest).map(|stick| position & !breaks(self.n)[usize::from(stick)]) {
            if !group.contains(&next) {
                group.push(next);
            }
        }
        self.group_sizes.push(group.len());
        for position in group {
            self.grids.push(grid_with(self.n, self.sticks(position)));
        }
        if self.grids.len() as u64 >= BATCH { self.settle() } else { Ok(()) }
    }

    fn settle(&mut self) -> Result<(), Unproved> {
        if !self.grids.is_empty() {
            (self.demand)(&self.grids, &|answers| inductive_steps(answers, &self.group_sizes))?;
        }
        self.grids.clear();
        self.group_sizes.clear();
        Ok(())
    }
}

/// Holds if the first answer of each group is 1 more than the least of the others, or 0 if it is alone.
fn inductive_steps(mut answers: &[u32], group_sizes: &[usize]) -> Option<Sums> {
    let mut sums = Sums::default();
    for &size in group_sizes {
        let (&answer, after_a_stick) = answers.split_off(..size)?.split_first()?;
        let due = after_a_stick.iter().min().map_or(0, |&least| u64::from(least) + 1);
        if u64::from(answer) != due {
            return None;
        }
        sums += Sums { inputs: 1, answer_sum: due };
    }
    Some(sums)
}
