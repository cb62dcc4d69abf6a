//! Lists, whose elements shrinking can tell apart.

use std::ops::{Bound, RangeBounds, RangeInclusive};

use super::{Choices, Domain};

/// A bound above this only says that there is none.
pub const FARTHEST_BOUND: usize = 1 << 20;
/// How much longer than its least a list without a bound usually gets. This is past 256, where a byte overflows, and
/// still within the reach of a cubic reference.
pub const USUAL_LONGEST: usize = 300;

impl Choices<'_> {
    /// A list whose length is in `lengths`, which may be open, as `..` is. Shrinking can delete, swap and merge its
    /// elements.
    ///
    /// ```
    /// # let choices = &mut dissent_engine::space::Choices::seeded(42, 0);
    /// let points = choices.list(1..=50, |choices| (choices.range(-9..=9), choices.range(-9..=9)));
    /// assert!((1..=50).contains(&points.len()));
    /// ```
    pub fn list<T>(
        &mut self,
        lengths: impl RangeBounds<usize>,
        mut element: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let mut elements = Vec::new();
        self.list_while(inclusive(&lengths), &mut |choices| {
            elements.push(element(choices));
            true
        });
        elements
    }

    /// Makes the choices of a list, which ends early if an `element` returns false.
    #[doc(hidden)]
    pub fn list_while(&mut self, lengths: RangeInclusive<usize>, element: &mut dyn FnMut(&mut Self) -> bool) {
        let Some(list) = self.recorder().map(|recorder| recorder.open_list(lengths.clone())) else {
            let is_open = *lengths.end() == usize::MAX;
            let most = if is_open { USUAL_LONGEST } else { lengths.end().saturating_sub(*lengths.start()) };
            let length = lengths.start() + self.up_to(most as u64) as usize;
            _ = (0..length).all(|_| element(self));
            return;
        };
        let mut length = 0;
        let mut must_end = false;
        while self.recorder().is_some_and(|recorder| recorder.goes_on(&list, length, must_end)) {
            must_end = !element(self);
            length += 1;
        }
        if let Some(recorder) = self.recorder() {
            recorder.close_list();
        }
    }

    /// The same choices as a [`list`](Self::list) of numbers, made more quickly. Each number is given as its distance
    /// from the lowest.
    #[inline]
    pub(super) fn number_list(&mut self, lengths: RangeInclusive<usize>, domain: Domain) -> Vec<u64> {
        match self.recorder().and_then(|recorder| recorder.whole_number_list(&lengths, domain)) {
            Some(distances) => distances,
            None => self.list(lengths, |choices| (choices.within(domain) - domain.low) as u64),
        }
    }
}

pub fn inclusive(lengths: &impl RangeBounds<usize>) -> RangeInclusive<usize> {
    let least = match lengths.start_bound() {
        Bound::Included(&least) => least,
        Bound::Excluded(&below) => below.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let most = match lengths.end_bound() {
        Bound::Included(&most) => most,
        Bound::Excluded(&beyond) => {
            beyond.checked_sub(1).filter(|&most| most >= least).expect("the range of lengths is empty")
        }
        Bound::Unbounded => usize::MAX,
    };
    least..=most.max(least)
}
