//! Every position, against a table of its own.
//!
//! A position is a set of intact squares that some grid has, one bit a square. Those with the same
//! unit squares are a family, and a unit of work is some families.

use dissent_engine::work::Shard;
use dissent_proof::{Demand, Stage, Unproved};

use super::family::Families;
use super::table::Table;
use crate::square_destroyer::StickGrid;
use crate::square_destroyer::geometry::grid_with;

const METHOD: &str = "every position, against a table over positions";
/// The grids that are asked about at a time.
const BATCH: usize = 4096;
/// Beyond this, counting the positions takes minutes.
const MAX_COUNTED_N: usize = 4;
/// Multiplying by an odd number loses nothing, and this one spreads low bits well.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

/// How the families of one size are dealt out to units. Records count units, so neither way may change.
#[derive(Clone, Copy)]
pub struct Division {
    n: usize,
    /// A unit has two to this power families.
    unit_bits: usize,
    /// Among them, this many of the first unit squares take every combination.
    free_squares: usize,
}

impl Division {
    /// Small units, for a solver that is slow to ask.
    pub fn scattered(n: usize) -> Self {
        Self { n, unit_bits: (n * n).min(6), free_squares: 0 }
    }

    /// A unit's families differ in the first two rows alone. That is where the table takes sticks from,
    /// so they share most of it.
    pub fn by_last_rows(n: usize) -> Self {
        Self { n, unit_bits: 2 * n, free_squares: 2 * n }
    }

    pub fn stage(self) -> Stage {
        let units = 1 << (self.n * self.n - self.unit_bits);
        Stage { n: self.n, units, method: METHOD.into(), estimate: None }
    }

    pub fn prove(self, unit: u64, demand: Demand<StickGrid>) -> Result<(), Unproved> {
        let families = Families::of(self.n);
        let mut table = Table::new(self.n);
        let mut positions = self.families_in(unit).flat_map(|family| families.with(family));
        loop {
            let (grids, known): (Vec<_>, Vec<_>) = (positions.by_ref().take(BATCH))
                .map(|position| (grid_with(self.n, position.sticks), table.answer(position.squares)))
                .unzip();
            if grids.is_empty() {
                return Ok(());
            }
            demand(&grids, &known)?;
        }
    }

    pub fn count(self, shard: Shard, units: u64) -> Option<u64> {
        let families = (0..units).flat_map(|unit| self.families_in(shard.index_at(unit)));
        let sizes = families.map(|family| Families::of(self.n).with(family).len() as u64);
        (self.n <= MAX_COUNTED_N).then(|| sizes.sum())
    }

    /// The families in a unit. Each is named by its unit squares. They are shuffled, so that any run of units is a fair
    /// sample.
    fn families_in(self, unit: u64) -> impl Iterator<Item = u64> {
        let free = self.free_squares;
        let fixed = self.n * self.n - self.free_squares;
        let numbers = unit << self.unit_bits..(unit + 1) << self.unit_bits;
        numbers.map(move |number| shuffled(number >> free, fixed) << free | low_bits(number, free))
    }
}

/// A one-to-one mix of `bits`-bit numbers.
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::square_destroyer::geometry::position_of;
    use crate::square_destroyer::{SquareDestroyer, bitmask_iddfs};
    use dissent_engine::problem::Problem;
    use dissent_engine::space::Choices;

    #[test]
    fn each_family_is_in_one_unit() {
        for division in [Division::scattered(2), Division::scattered(4), Division::by_last_rows(4)] {
            let units = 0..division.stage().units;
            let mut families: Vec<u64> = units.flat_map(|unit| division.families_in(unit)).collect();
            families.sort_unstable();
            assert_eq!(families, Vec::from_iter(0..1 << (division.n * division.n)));
        }
    }

    #[test]
    fn a_grids_position_is_listed_once() {
        for index in 0..300 {
            let position = position_of(&SquareDestroyer.generate(&mut Choices::seeded(1, index), 5));
            let family = Families::of(5).with(low_bits(position, 25));
            assert_eq!(family.iter().filter(|listed| listed.squares == position).count(), 1);
        }
    }

    #[test]
    fn a_failure_on_one_position_fails_its_own_unit_and_not_the_next() {
        let division = Division::by_last_rows(5);
        let faulty = position_of(&StickGrid::new(5, vec![8, 17, 30, 41, 52]).unwrap());
        let solve = |grid: &StickGrid| bitmask_iddfs::tuned(grid) + u32::from(position_of(grid) == faulty);
        let holds = |unit| {
            let demand: Demand<StickGrid> = &mut |grids, known| {
                grids.iter().map(solve).eq(known.iter().copied()).then_some(()).ok_or(Unproved::Refuted)
            };
            division.prove(unit, demand).is_ok()
        };
        let has_it = |&unit: &u64| division.families_in(unit).any(|family| family == low_bits(faulty, 25));
        let unit = (0..division.stage().units).find(has_it).unwrap();
        assert_eq!([unit, unit + 1].map(holds), [false, true]);
    }

    /// The counts are those of the first release, whose records are still resumed.
    #[test]
    fn a_programs_units_stay_as_they_are() {
        let in_shard = |index| Division::scattered(4).count(Shard { index, count: 500 }, 2);
        assert_eq!([25, 31].map(in_shard), [Some(2993), Some(2770)]);
    }
}
