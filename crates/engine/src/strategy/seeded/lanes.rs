//! Shares a search's time between small, middling and full-size cases, whatever each of them costs.

use std::sync::Mutex;
use std::time::Duration;

use super::pace::Fitting;
use crate::space::{SMALL, Ticket};
use crate::work::{Budget, locked};

/// A quadratic reference still judges sizes up to this.
const MIDDLING: usize = 1_000;

#[derive(Clone, Copy, PartialEq)]
pub enum SizeClass {
    /// Both counts and values are small, since a single number can be what makes a case costly.
    AllSmall,
    FewValues,
    Middling,
    Full,
}

/// Each size class with its share of the time, as far as the problem has such cases.
const SHARES: [(SizeClass, u32); 4] =
    [(SizeClass::AllSmall, 3), (SizeClass::FewValues, 3), (SizeClass::Middling, 2), (SizeClass::Full, 2)];

pub struct Lane {
    pub size_class: SizeClass,
    pub fitting: Fitting,
    share: u32,
    clock: Mutex<Clock>,
}

#[derive(Default)]
struct Clock {
    spent: Duration,
    /// The start of each block that is under way.
    running: Vec<Duration>,
}

/// The size classes for sizes up to `largest`.
pub fn lanes(largest: usize) -> Vec<Lane> {
    let lane =
        |(size_class, share)| Lane { size_class, fitting: Fitting::one(), share, clock: Mutex::default() };
    SHARES.into_iter().filter(|(size_class, _)| size_class.is_small() || largest > SMALL).map(lane).collect()
}

/// The size class that has had the least of its share.
pub fn most_behind(lanes: &[Lane], budget: Budget) -> Option<&Lane> {
    lanes.iter().min_by_key(|lane| {
        let Clock { spent, running } = &*locked(&lane.clock);
        (*spent + running.iter().map(|&start| budget.since(start)).sum::<Duration>()) / lane.share
    })
}

impl Lane {
    pub fn timed<T>(&self, budget: Budget, block: impl FnOnce() -> T) -> T {
        let start = budget.now();
        locked(&self.clock).running.push(start);
        let result = block();
        let Clock { spent, running } = &mut *locked(&self.clock);
        running.retain(|&other| other != start);
        *spent += budget.since(start);
        result
    }
}

impl SizeClass {
    pub fn is_small(self) -> bool {
        matches!(self, Self::AllSmall | Self::FewValues)
    }

    /// The index of case number `index` in this size class, unless its values belong in another.
    pub fn ticket(self, seed: u64, index: u64, largest: usize, has_small_values: bool) -> Option<Ticket> {
        let middling = largest.min(MIDDLING);
        match self {
            Self::AllSmall | Self::FewValues => (has_small_values == (self == Self::AllSmall))
                .then(|| Ticket::mixed(seed, index, largest.min(SMALL))),
            Self::Middling => Some(Ticket::between(seed, index, SMALL + 1, middling)),
            Self::Full if index.is_multiple_of(2) => Some(Ticket::new(index, largest)),
            Self::Full => Some(Ticket::between(seed, index, middling.min(largest / 2), largest)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_band_gets_its_share_of_the_time_whatever_a_block_costs() {
        let (lanes, costs) = (lanes(100_000), [1, 2, 40, 900].map(Duration::from_millis));
        for _ in 0..20_000 {
            let lane = most_behind(&lanes, Budget::default()).unwrap();
            locked(&lane.clock).spent += costs[lane.size_class as usize];
        }
        let seconds: Vec<u64> = lanes.iter().map(|lane| locked(&lane.clock).spent.as_secs()).collect();
        assert_eq!(seconds, [13, 13, 8, 9]);
    }
}
