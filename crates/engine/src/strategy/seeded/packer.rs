//! Gathers generated cases into inputs, never beyond what a legal file may hold.

use std::cmp::Reverse;

use crate::space::{Capacity, CaseIndex, Space, loads};

/// This keeps a batch within a few megabytes, unless one case alone is larger.
const MOST_BULK: usize = 250_000;

/// Cases, each with the index that made it.
pub struct Pack<S: Space> {
    pub cases: Vec<S::Case>,
    pub case_indexes: Vec<CaseIndex>,
}

impl<S: Space> Pack<S> {
    fn empty() -> Self {
        Self { cases: Vec::new(), case_indexes: Vec::new() }
    }

    /// Sorts a quarter of all packs by falling size and a quarter by rising size: state that leaks
    /// from one case to the next often shows in only one of those orders.
    pub fn vary_order(&mut self) {
        let Some(first) = self.case_indexes.first() else { return };
        // Blocks tend to start at multiples of a power of two, which the division hides.
        let turn = one_of_four(first.index / 7);
        let mut pairs: Vec<_> = self.cases.drain(..).zip(self.case_indexes.drain(..)).collect();
        match turn {
            2 => pairs.sort_by_key(|(_, case_index)| Reverse(case_index.size)),
            3 => pairs.sort_by_key(|(_, case_index)| case_index.size),
            _ => {}
        }
        (self.cases, self.case_indexes) = pairs.into_iter().unzip();
    }
}

/// From 0 to 3, about evenly and with no period, yet always the same for the same number.
pub fn one_of_four(number: u64) -> u32 {
    number.count_ones() % 4
}

pub struct Packer<S: Space> {
    pack: Pack<S>,
    when_empty: Capacity,
    left: Capacity,
    bulk: usize,
}

impl<S: Space> Packer<S> {
    /// What is not written as a file may hold any number of cases, whatever the format says.
    pub fn new(space: &S, makes_files: bool) -> Self {
        let when_empty = if makes_files { Capacity::leaving_room(space) } else { Capacity::unlimited() };
        Self { pack: Pack::empty(), left: when_empty.clone(), when_empty, bulk: 0 }
    }

    /// Adds a case. If it did not fit, it starts a new pack and the full one is returned.
    #[inline]
    pub fn push(&mut self, space: &S, case: S::Case, case_index: CaseIndex) -> Option<Pack<S>> {
        let mut full = None;
        if self.bulk > MOST_BULK || !self.left.take(&loads(space, &case)) {
            full = self.finish();
            self.left.add(&loads(space, &case));
        }
        self.bulk += space.bulk(&case);
        self.pack.cases.push(case);
        self.pack.case_indexes.push(case_index);
        full
    }

    /// Whether no further case can join, so that holding these back gains nothing.
    pub fn is_full(&self) -> bool {
        self.bulk > MOST_BULK || self.left.cases() == 0
    }

    /// Returns the cases so far, if there are any, and starts anew.
    pub fn finish(&mut self) -> Option<Pack<S>> {
        self.left = self.when_empty.clone();
        self.bulk = 0;
        let pack = std::mem::replace(&mut self.pack, Pack::empty());
        (!pack.cases.is_empty()).then_some(pack)
    }
}
