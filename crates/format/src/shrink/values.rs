//! The passes that make values simpler, and leave their number alone.

use std::collections::BTreeMap;

use dissent_engine::space::Shrinker;

use super::elements::elements;
use super::{Passes, Slot};
use crate::Case;
use crate::language::{Id, Sort};

/// The divisors, from coarse to fine.
const DIVISORS: [i128; 3] = [1 << 16, 16, 2];
/// In a larger graph nearly every lowered end is illegal, and finding that out would use up the time.
const MOST_ENDS: usize = 200;

impl Passes<'_> {
    /// Makes all numbers the simplest, or failing that each variable's, or keeps only their order.
    pub(super) fn simplify_all_at_once(&self, shrinker: &mut Shrinker<Case>) {
        let free: Vec<Id> = self.description.all(Sort::Number).filter(|&id| self.is_free(id)).collect();
        let flatten = |shrinker: &mut Shrinker<Case>, ids: &[Id]| {
            self.edit(shrinker, |columns| ids.iter().for_each(|&id| columns[id].fill(self.target(id))))
        };
        if !flatten(shrinker, &free) {
            let mut values: Vec<i128> =
                free.iter().flat_map(|&id| shrinker.best().columns()[id].clone()).collect();
            values.sort_unstable();
            values.dedup();
            self.replace_by_ranks(shrinker, Sort::Number, &values);
            free.chunks(1).for_each(|one| _ = flatten(shrinker, one));
        }
    }

    /// Gives whole spans the simplest value.
    pub(super) fn flatten_spans(&self, shrinker: &mut Shrinker<Case>, most_spans: usize) {
        for id in self.description.all(Sort::Number).chain(self.description.all(Sort::Letters)) {
            let length = |case: &mut Case| case.columns()[id].len();
            let target = self.target(id);
            let finest = shrinker.best().columns()[id].len() / most_spans;
            shrinker.each_span_down_to(finest, length, |shrinker, span| {
                let is_flat =
                    shrinker.best().columns()[id][span.clone()].iter().all(|&value| value == target);
                if !is_flat {
                    self.edit(shrinker, |columns| columns[id][span].fill(target));
                }
            });
        }
    }

    /// Keeps the relations between values: their order, their ratios, or failing those their ties.
    pub(super) fn lower_together(&self, shrinker: &mut Shrinker<Case>, sort: Sort) {
        let mut holders: BTreeMap<i128, Vec<Slot>> = BTreeMap::new();
        for slot in self.slots(shrinker.best(), &[sort]) {
            holders.entry(shrinker.best().columns()[slot.id][slot.at]).or_default().push(slot);
        }
        let is_held_freely = |value: &i128| holders[value].iter().any(|slot| self.is_free(slot.id));
        let free_values: Vec<i128> = holders.keys().copied().filter(is_held_freely).collect();
        let has_ranked = self.replace_by_ranks(shrinker, sort, &free_values);
        let has_divided = self.divide(shrinker, sort);
        if !has_ranked && !has_divided {
            for tied in holders.values().filter(|slots| slots.len() > 1) {
                self.lower(shrinker, tied);
            }
        }
    }

    pub(super) fn lower_each(&self, shrinker: &mut Shrinker<Case>) {
        let mut counts = self.slots(shrinker.best(), &[Sort::Count]);
        counts.retain(|&count| elements(shrinker.best(), count) == 0);
        let values = self.slots(shrinker.best(), &[Sort::Number, Sort::Letters]);
        let ends =
            Some(self.slots(shrinker.best(), &[Sort::Vertices])).filter(|ends| ends.len() <= MOST_ENDS);
        for slot in [counts, values, ends.unwrap_or_default()].concat() {
            self.lower(shrinker, &[slot]);
        }
    }

    /// Moves the first of these values toward its target, and the others toward zero by as much.
    pub(super) fn lower(&self, shrinker: &mut Shrinker<Case>, slots: &[Slot]) {
        let starts: Option<Vec<i128>> = slots.iter().map(|slot| slot.value_in(shrinker.best())).collect();
        let Some(starts) = starts else { return };
        let change_all = |shrinker: &mut Shrinker<Case>, change: &dyn Fn(i128) -> i128| {
            self.edit(shrinker, |columns| {
                for (slot, &start) in slots.iter().zip(&starts) {
                    slot.set(columns, change(start));
                }
            })
        };
        let first = starts[0];
        if first < 0 && change_all(shrinker, &|start| -start) {
            return;
        }
        shrinker.descend(first, self.target(slots[0].id), |shrinker, lowered| {
            let distance = (first - lowered).abs();
            change_all(shrinker, &|start| start - start.signum() * distance)
        });
    }

    /// Replaces the sorted `values` by their ranks. The ranks count so that the signs stay, or from 0, or from 1.
    fn replace_by_ranks(&self, shrinker: &mut Shrinker<Case>, sort: Sort, values: &[i128]) -> bool {
        let rank = |value: i128| values.partition_point(|&other| other < value) as i128;
        let negatives = rank(0);
        [-negatives, 0, 1].into_iter().any(|first| self.map_free(shrinker, sort, |value| first + rank(value)))
    }

    fn divide(&self, shrinker: &mut Shrinker<Case>, sort: Sort) -> bool {
        let mut has_changed = false;
        for divisor in DIVISORS {
            while self.map_free(shrinker, sort, |value| value / divisor) {
                has_changed = true;
            }
        }
        has_changed
    }

    fn map_free(&self, shrinker: &mut Shrinker<Case>, sort: Sort, change: impl Fn(i128) -> i128) -> bool {
        self.edit(shrinker, |columns| {
            for id in self.description.all(sort).filter(|&id| self.is_free(id)) {
                for value in &mut columns[id] {
                    *value = change(*value);
                }
            }
        })
    }

    /// False for positions, which the moves that change everything leave alone.
    pub(super) fn is_free(&self, id: Id) -> bool {
        self.description.variables[id].root.is_none()
    }
}
