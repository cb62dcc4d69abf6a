//! The pass that lowers each count by deleting the elements that it counts.

use std::ops::Range;

use super::cut::Cut;
use super::{Passes, Slot};
use crate::space::Shrinker;
use crate::space::described::Case;
use crate::space::described::language::Sort;

impl Passes<'_> {
    pub(super) fn delete_elements(&self, shrinker: &mut Shrinker<Case>, most_spans: usize) {
        for count in self.slots(shrinker.best(), &[Sort::Count]) {
            let length = |case: &mut Case| elements(case, count);
            let finest = elements(shrinker.best(), count) / most_spans;
            shrinker.each_span_down_to(finest, length, |shrinker, span| {
                self.delete(shrinker, count, span.clone(), span);
            });
            if self.description.variables[count.id].is_square {
                shrinker.each_cross(most_spans, length, |shrinker, rows, columns| {
                    self.delete(shrinker, count, rows, columns)
                });
            }
        }
    }

    fn delete(
        &self,
        shrinker: &mut Shrinker<Case>,
        count: Slot,
        span: Range<usize>,
        inner: Range<usize>,
    ) -> bool {
        let left = elements(shrinker.best(), count) - span.len();
        if (left as i128) < self.description.variables[count.id].range.low {
            return false;
        }
        let mut attempt = |renumbers: bool| {
            let cut = Cut { count, span: span.clone(), inner: inner.clone(), renumbers };
            shrinker.offer(|best| self.repaired(&cut.applied_to(self.description, best)))
        };
        attempt(true) || attempt(false)
    }
}

fn elements(case: &Case, count: Slot) -> usize {
    count.value_in(case).and_then(|count| count.try_into().ok()).unwrap_or(0)
}
