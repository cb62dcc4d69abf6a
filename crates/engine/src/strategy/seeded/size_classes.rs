//! Shares a search's time between small, middling and full-size cases, whatever each of them costs.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::pace::BlockSize;
use crate::space::{CaseIndex, SMALL};
use crate::work::{Budget, locked};

/// A quadratic reference still judges sizes up to this.
const MIDDLING: usize = 1_000;
/// A size class is taken to only repeat itself when this many positions in a row have brought no new case.
const MOST_POSITIONS_FOR_A_NEW_CASE: u64 = 2_000;

#[derive(Clone, Copy, PartialEq)]
pub enum SizeClass {
    /// Both counts and values are small, since a single number can be what makes a case costly.
    AllSmall,
    FewValues,
    Middling,
    FullSize,
}

/// Each size class with its share of the time, as far as the problem has such cases.
const SHARES: [(SizeClass, u32); 4] =
    [(SizeClass::AllSmall, 3), (SizeClass::FewValues, 3), (SizeClass::Middling, 2), (SizeClass::FullSize, 2)];

pub struct SizeClassTime {
    pub size_class: SizeClass,
    pub block_size: BlockSize,
    share: u32,
    clock: Mutex<TimeSpent>,
    positions_without_a_new_case: AtomicU64,
}

#[derive(Default)]
struct TimeSpent {
    spent: Duration,
    /// The start of each block that is under way.
    running: Vec<Duration>,
}

/// The size classes for sizes up to `largest`.
pub fn size_classes(largest: usize) -> Vec<SizeClassTime> {
    let class_time = |(size_class, share)| SizeClassTime {
        size_class,
        block_size: BlockSize::one(),
        share,
        clock: Mutex::default(),
        positions_without_a_new_case: 0.into(),
    };
    SHARES
        .into_iter()
        .filter(|(size_class, _)| size_class.has_small_counts() || largest > SMALL)
        .map(class_time)
        .collect()
}

/// The size class that has had the least of its share. While the search `wants_new_cases`, a class that
/// only repeats itself leaves its share to the others.
pub fn most_behind(
    size_classes: &[SizeClassTime],
    wants_new_cases: bool,
    budget: Budget,
) -> Option<&SizeClassTime> {
    size_classes.iter().min_by_key(|class_time| {
        let TimeSpent { spent, running } = &*locked(&class_time.clock);
        let spent = *spent + running.iter().map(|&start| budget.since(start)).sum::<Duration>();
        (wants_new_cases && class_time.only_repeats(), spent / class_time.share)
    })
}

impl SizeClassTime {
    pub fn only_repeats(&self) -> bool {
        self.positions_without_a_new_case.load(Relaxed) >= MOST_POSITIONS_FOR_A_NEW_CASE
    }

    pub fn note_block(&self, positions: u64, has_a_new_case: bool) {
        if has_a_new_case {
            self.positions_without_a_new_case.store(0, Relaxed);
        } else {
            self.positions_without_a_new_case.fetch_add(positions, Relaxed);
        }
    }

    pub fn timed<T>(&self, budget: Budget, block: impl FnOnce() -> T) -> T {
        let start = budget.now();
        locked(&self.clock).running.push(start);
        let result = block();
        let TimeSpent { spent, running } = &mut *locked(&self.clock);
        running.retain(|&other| other != start);
        *spent += budget.since(start);
        result
    }
}

impl SizeClass {
    pub fn has_small_counts(self) -> bool {
        matches!(self, Self::AllSmall | Self::FewValues)
    }

    /// The index of case number `index` in this size class, unless its values belong in another.
    pub fn case_index(
        self,
        seed: u64,
        index: u64,
        largest: usize,
        has_small_values: bool,
    ) -> Option<CaseIndex> {
        let middling = largest.min(MIDDLING);
        match self {
            Self::AllSmall | Self::FewValues => (has_small_values == (self == Self::AllSmall))
                .then(|| CaseIndex::mixed(seed, index, largest.min(SMALL))),
            Self::Middling => Some(CaseIndex::between(seed, index, SMALL + 1, middling)),
            Self::FullSize if index.is_multiple_of(2) => Some(CaseIndex::new(index, largest)),
            Self::FullSize => Some(CaseIndex::between(seed, index, middling.min(largest / 2), largest)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_band_gets_its_share_of_the_time_whatever_a_block_costs() {
        let size_classes = size_classes(100_000);
        let costs = [1, 2, 40, 900].map(Duration::from_millis);
        for _ in 0..20_000 {
            let class_time = most_behind(&size_classes, true, Budget::default()).unwrap();
            locked(&class_time.clock).spent += costs[class_time.size_class as usize];
        }
        let seconds: Vec<u64> =
            size_classes.iter().map(|class_time| locked(&class_time.clock).spent.as_secs()).collect();
        assert_eq!(seconds, [13, 13, 8, 9]);
    }

    #[test]
    fn a_size_class_that_only_repeats_leaves_its_share_to_the_others() {
        let size_classes = size_classes(SMALL);
        let next = || most_behind(&size_classes, true, Budget::default()).unwrap().size_class;
        let [all_small, few_values] = &size_classes[..] else { panic!() };
        locked(&few_values.clock).spent += Duration::from_secs(1);
        for has_a_new_case in [false, true, false] {
            all_small.note_block(MOST_POSITIONS_FOR_A_NEW_CASE - 1, has_a_new_case);
        }
        assert!(next() == SizeClass::AllSmall);
        all_small.note_block(1, false);
        assert!(next() == SizeClass::FewValues);
        few_values.note_block(MOST_POSITIONS_FOR_A_NEW_CASE, false);
        assert!(next() == SizeClass::AllSmall);
    }
}
