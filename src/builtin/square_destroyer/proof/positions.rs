//! Every position, by induction on its squares.
//!
//! A position is a set of intact squares that some grid has. A function f is right on every position
//! if f of the empty one is 0 and, for one intact square of each other position, f is 1 more than
//! the least f after taking one of that square's sticks. By induction on the number of squares, that
//! needs no table, so it splits into independent units.

use crate::builtin::square_destroyer::StickGrid;
use crate::builtin::square_destroyer::geometry::{breaks, grid_with, members, select, squares};
use crate::strategy::proof::{Demand, ProofRule, Stage, Sums, Unproved};
use crate::work::Shard;

const METHOD: &str = "every position, by induction on its squares";
/// The grids that are asked about at a time.
const BATCH: usize = 4096;
/// A unit covers two to this power choices of intact unit squares.
const UNIT_BITS: usize = 6;
/// Beyond this, counting the positions takes hours.
const MAX_COUNTED_N: usize = 4;
/// Multiplying by an odd number loses nothing, and this one spreads low bits well.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

pub fn stage(n: usize) -> Stage {
    Stage { n, units: 1 << (n * n).saturating_sub(UNIT_BITS), method: METHOD.into(), estimate: None }
}

pub fn prove(n: usize, unit: u64, demand: Demand<StickGrid>) -> Result<(), Unproved> {
    Induction::new(n, demand).go_through(unit)
}

pub fn count(n: usize, shard: Shard, units: u64) -> Option<u64> {
    if n > MAX_COUNTED_N {
        return None;
    }
    let ask_nobody = &mut |_: &[StickGrid], _: ProofRule| Ok(());
    let mut induction = Induction::new(n, ask_nobody);
    (0..units).try_for_each(|unit| induction.go_through(shard.index_at(unit))).ok()?;
    Some(induction.visited)
}

/// A one-to-one mix of `bits`-bit numbers, so that any run of units is a fair sample of the whole.
fn shuffled(number: u64, bits: usize) -> u64 {
    let mix = |word: u64| {
        let folded = word ^ (word >> bits.div_ceil(2));
        low_bits(folded.wrapping_mul(MIXER), bits)
    };
    mix(mix(mix(number)))
}

fn low_bits(word: u64, count: usize) -> u64 {
    word & ((1 << count) - 1)
}

/// Goes through positions, each one bit a square, and checks them a batch at a time.
struct Induction<'a> {
    n: usize,
    outlines: Vec<u64>,
    demand: Demand<'a, StickGrid>,
    /// Each position, followed by those that it leads to.
    grids: Vec<StickGrid>,
    group_sizes: Vec<usize>,
    visited: u64,
}

impl<'a> Induction<'a> {
    fn new(n: usize, demand: Demand<'a, StickGrid>) -> Self {
        let outlines: Vec<u64> = squares(n).iter().map(|square| square.bits).collect();
        Self { n, outlines, demand, grids: Vec::new(), group_sizes: Vec::new(), visited: 0 }
    }

    fn go_through(&mut self, unit: u64) -> Result<(), Unproved> {
        let bits = self.n * self.n;
        for choice in unit << UNIT_BITS..((unit + 1) << UNIT_BITS).min(1 << bits) {
            self.start_from(shuffled(choice, bits))?;
        }
        self.settle()
    }

    /// Visits the positions whose intact unit squares are exactly `units`.
    fn start_from(&mut self, units: u64) -> Result<(), Unproved> {
        let (position, first_larger) = (self.closure(units), self.n * self.n);
        let completes_no_other_unit = low_bits(position, first_larger) == units;
        if completes_no_other_unit { self.extend(position, first_larger) } else { Ok(()) }
    }

    /// Visits, once each, the positions that contain this one and agree with it on the squares before `next`.
    fn extend(&mut self, position: u64, next: usize) -> Result<(), Unproved> {
        self.visit(position)?;
        for square in (next..self.outlines.len()).filter(|square| position >> square & 1 == 0) {
            let larger = self.closure(position | 1 << square);
            let first_added = (larger ^ position).trailing_zeros() as usize;
            if first_added == square {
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
        self.visited += 1;
        self.group_sizes.push(group.len());
        for position in group {
            self.grids.push(grid_with(self.n, self.sticks(position)));
        }
        if self.grids.len() >= BATCH { self.settle() } else { Ok(()) }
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
