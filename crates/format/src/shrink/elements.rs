//! The passes that lower each count by deleting the elements that it counts.

use std::ops::Range;

use dissent_engine::space::Shrinker;

use super::cut::{Cut, Deletion};
use super::{Passes, Slot};
use crate::Case;
use crate::language::{MOST_VALUES, Sort};

/// Up to this many elements, trying span after span is cheap enough.
pub const FEW: usize = 32;
/// A bisection ends within one part in this many. At first the precision is low, since a time-out has only a few steps.
pub const ROUGH: usize = 32;
pub const EXACT: usize = usize::MAX;
/// A list this long is not searched for an element that can go, if none of a few can.
const VERY_LONG: usize = 1_000;
const PROBES: usize = 16;

impl Passes<'_> {
    /// Keeps a small part of each long list, or either half, for as long as that fails too.
    pub(super) fn halve(&self, shrinker: &mut Shrinker<Case>) {
        for count in self.long_counts(shrinker.best()) {
            while let length @ FEW.. = elements(shrinker.best(), count) {
                let spans = [length / 8..length, length / 2..length, 0..length / 2];
                if !spans
                    .into_iter()
                    .any(|span| self.delete_span(shrinker, count, span, Deletion::Renumbering))
                {
                    break;
                }
            }
        }
    }

    /// Shortens lists by bisection, for a failure that needs many elements, and does not much mind which.
    pub(super) fn trim(&self, shrinker: &mut Shrinker<Case>, precision: usize) {
        for count in self.long_counts(shrinker.best()) {
            let from_the_end: Vec<usize> = (0..elements(shrinker.best(), count)).rev().collect();
            self.delete_as_many_as_can_go(shrinker, count, &from_the_end, precision);
        }
    }

    pub(super) fn delete_elements(&self, shrinker: &mut Shrinker<Case>, most_spans: usize) {
        for count in self.slots(shrinker.best(), &[Sort::Count]) {
            if most_spans > PROBES && self.needs_every_element(shrinker, count) {
                continue;
            }
            let length = |case: &mut Case| elements(case, count);
            let finest = elements(shrinker.best(), count) / most_spans;
            let deletions = [Deletion::Renumbering, Deletion::Plain];
            shrinker.each_span_down_to(finest, length, |shrinker, span| {
                deletions.iter().any(|&deletion| self.delete_span(shrinker, count, span.clone(), deletion));
            });
            if self.description.variables[count.id].is_square {
                shrinker.each_cross(most_spans, length, |shrinker, rows, columns| {
                    let gone = &Vec::from_iter(rows);
                    let inner = &Vec::from_iter(columns);
                    deletions
                        .iter()
                        .any(|&deletion| self.cut(shrinker, None, Cut { count, gone, inner, deletion }))
                });
            }
        }
    }

    /// Merges rows into the one before them, which keeps sums and the elements of their lists.
    pub(super) fn merge_rows(&self, shrinker: &mut Shrinker<Case>) {
        for count in self.slots(shrinker.best(), &[Sort::Count]) {
            if self.needs_every_element(shrinker, count) {
                continue;
            }
            let after_the_first = |case: &mut Case| elements(case, count).saturating_sub(1);
            shrinker.each_span(after_the_first, |shrinker, span| {
                self.delete_span(shrinker, count, span.start + 1..span.end + 1, Deletion::Merging);
            });
        }
    }

    /// Whether no element can go, as when the failure is an array that is too short.
    fn needs_every_element(&self, shrinker: &mut Shrinker<Case>, count: Slot) -> bool {
        let length = elements(shrinker.best(), count);
        let mut probes = (0..PROBES).map(|probe| probe * length / PROBES);
        length >= VERY_LONG
            && !probes.any(|at| self.delete_span(shrinker, count, at..at + 1, Deletion::Renumbering))
    }

    /// Deletes the first elements of `order`, and bisects for how many.
    pub(super) fn delete_as_many_as_can_go(
        &self,
        shrinker: &mut Shrinker<Case>,
        count: Slot,
        order: &[usize],
        precision: usize,
    ) {
        let start = shrinker.best().clone();
        let mut can_go = 0;
        let mut cannot = order.len() + 1;
        while cannot - can_go > ((elements(&start, count) - can_go) / precision).max(1) {
            let middle = can_go.midpoint(cannot);
            let deletion = Deletion::Renumbering;
            let mut gone = order[..middle].to_vec();
            gone.sort_unstable();
            let is_kept =
                self.cut(shrinker, Some(&start), Cut { count, gone: &gone, inner: &gone, deletion });
            (can_go, cannot) = if is_kept { (middle, cannot) } else { (can_go, middle) };
        }
    }

    pub(super) fn long_counts(&self, case: &Case) -> Vec<Slot> {
        let mut counts = self.slots(case, &[Sort::Count]);
        counts.retain(|&count| elements(case, count) >= FEW);
        counts
    }

    fn delete_span(
        &self,
        shrinker: &mut Shrinker<Case>,
        count: Slot,
        span: Range<usize>,
        deletion: Deletion,
    ) -> bool {
        let gone = &Vec::from_iter(span);
        self.cut(shrinker, None, Cut { count, gone, inner: gone, deletion })
    }

    /// Tries a cut of `start`, or else of the best case.
    fn cut(&self, shrinker: &mut Shrinker<Case>, start: Option<&Case>, cut: Cut) -> bool {
        shrinker.offer(|best| {
            let case = start.unwrap_or(best);
            let left = elements(case, cut.count) as i128 - cut.gone.len() as i128;
            let is_enough = left >= self.description.variables[cut.count.id].range.low;
            is_enough.then(|| self.repaired(cut.applied_to(self.description, case)))?
        })
    }
}

/// The number of elements that a count has. A count beyond what a case can hold, such as the vertices of a sparse
/// graph, is lowered like any number.
pub fn elements(case: &Case, count: Slot) -> usize {
    count
        .value_in(case)
        .and_then(|count| count.try_into().ok())
        .filter(|&count| count <= MOST_VALUES)
        .unwrap_or(0)
}
