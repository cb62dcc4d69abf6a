//! The pass for a failure that comes only at special numbers, which bisection steps over.

use dissent_engine::space::Shrinker;

use super::{Passes, Slot};
use crate::Case;
use crate::language::Sort;

/// Each number takes up to some hundred runs, so only a case with few of them gets this.
const MOST_NUMBERS: usize = 8;
/// Lowering a value tries all values within this distance of its target anyway.
const TRIED_ALREADY: i128 = 12;
/// How many more values are tried, over all the numbers.
const SCANNED: i128 = 128;

impl Passes<'_> {
    pub(super) fn try_special_values(&self, shrinker: &mut Shrinker<Case>) {
        let mut slots = self.slots(shrinker.best(), &[Sort::Number]);
        let way =
            |slot: &Slot, case: &Case| slot.value_in(case).map_or(0, |value| value - self.target(slot.id));
        slots.retain(|slot| way(slot, shrinker.best()).abs() > TRIED_ALREADY);
        for slot in slots.iter().filter(|_| slots.len() <= MOST_NUMBERS) {
            self.divide_exactly(shrinker, &[*slot]);
            let (Some(value), target) = (slot.value_in(shrinker.best()), self.target(slot.id).abs()) else {
                continue;
            };
            let scanned = target + TRIED_ALREADY..target + TRIED_ALREADY + SCANNED / slots.len() as i128;
            let mut sizes: Vec<i128> = scanned.chain(self.special_values(value.abs())).collect();
            sizes.retain(|size| (target..value.abs()).contains(size));
            sizes.sort_unstable();
            for size in sizes {
                if self.change(shrinker, &[*slot], |_| size * value.signum()) {
                    break;
                }
            }
        }
    }

    /// The round numbers and the programs' constants, each as far off as `size` is from one of its kind.
    fn special_values(&self, size: i128) -> Vec<i128> {
        let offsets = |is_of_kind: &dyn Fn(i128) -> bool| {
            [0, -1, 1].into_iter().find(|offset| is_of_kind(size - offset))
        };
        let mut special_values = Vec::new();
        for base in [2i128, 10] {
            let offset = offsets(&|number| number > 0 && base.pow(number.ilog(base)) == number);
            special_values.extend(
                offset.iter().flat_map(|offset| {
                    (1..=size.max(1).ilog(base)).map(move |power| base.pow(power) + offset)
                }),
            );
        }
        for &constant in self.constants.iter().filter(|&&constant| constant > SCANNED && constant < size) {
            special_values.extend([constant, size % constant, constant + size % constant]);
        }
        special_values
    }
}
