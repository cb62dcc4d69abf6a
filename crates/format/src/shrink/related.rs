//! The passes that lower values together, so that their ratios or their differences stay.

use dissent_engine::space::Shrinker;

use super::{Passes, Slot};
use crate::Case;
use crate::arithmetic::gcd;
use crate::language::Sort;

/// Factors up to this are looked for one by one.
const LARGEST_TRIED_FACTOR: i128 = 10_000;

impl Passes<'_> {
    /// Lowers all the free numbers as one group, and then those of each variable.
    pub(super) fn lower_related(&self, shrinker: &mut Shrinker<Case>) {
        let mut all = self.slots(shrinker.best(), &[Sort::Number]);
        all.retain(|slot| self.is_free(slot.id));
        for group in
            [&all[..]].into_iter().chain(all.chunk_by(|a, b| a.id == b.id)).filter(|group| group.len() > 1)
        {
            self.divide_exactly(shrinker, group);
            self.shift(shrinker, group);
        }
    }

    /// Divides a group by all that the values have in common, or by any factor of that.
    pub(super) fn divide_exactly(&self, shrinker: &mut Shrinker<Case>, group: &[Slot]) {
        let common = |case: &Case| group.iter().filter_map(|slot| slot.value_in(case)).fold(0, gcd);
        loop {
            let common = common(shrinker.best());
            let divides = |divisor: i128| self.change(shrinker, group, |value| value / divisor);
            if !divisors_to_try(common).into_iter().any(divides) {
                return;
            }
        }
    }

    /// Shifts a group as far as it takes the value that is nearest to its target.
    fn shift(&self, shrinker: &mut Shrinker<Case>, group: &[Slot]) {
        let way = |slot: &Slot| Some(slot.value_in(shrinker.best())? - self.target(slot.id));
        let mut left = group.iter().filter_map(way).min_by_key(|way| way.abs()).unwrap_or(0);
        let mut step = left;
        // One step shows whether they can move at all, and spares most bisections.
        if left == 0
            || self.change(shrinker, group, |value| value - left)
            || !self.change(shrinker, group, |value| value - left.signum())
        {
            return;
        }
        left -= left.signum();
        while step != 0 && left != 0 {
            step = if step.abs() > left.abs() { left } else { step };
            if self.change(shrinker, group, |value| value - step) { left -= step } else { step /= 2 }
        }
    }

    pub(super) fn change(
        &self,
        shrinker: &mut Shrinker<Case>,
        group: &[Slot],
        change: impl Fn(i128) -> i128,
    ) -> bool {
        self.edit(shrinker, |columns| {
            for slot in group {
                if let Some(value) = columns[slot.id].get_mut(slot.at) {
                    *value = change(*value);
                }
            }
        })
    }
}

/// The number itself, and its prime factors as far as they are easy to find.
fn divisors_to_try(number: i128) -> Vec<i128> {
    let mut divisors = vec![number];
    let mut rest = number;
    for factor in (2..=LARGEST_TRIED_FACTOR).take_while(|&factor| factor <= number) {
        divisors.extend((rest % factor == 0).then_some(factor));
        while rest % factor == 0 {
            rest /= factor;
        }
    }
    divisors.push(rest);
    divisors.retain(|&divisor| divisor > 1);
    divisors
}
