//! Which cases to search, and for how long.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crate::work::Shard;

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    /// How many, over all shards.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    /// How long it may take in all, if `time` leaves it short of evidence.
    pub longest: Option<Duration>,
    pub size: Option<usize>,
    pub shard: Shard,
    pub jobs: usize,
}

impl Plan {
    pub fn largest_size(&self) -> usize {
        self.size.unwrap_or(usize::MAX)
    }

    /// This shard's share.
    pub fn own_cases(&self) -> u64 {
        self.cases.map_or(u64::MAX, |all| self.shard.share_of(all))
    }

    /// One part in `parts` of its cases and its time, and the rest.
    pub fn split(self, parts: u32) -> [Self; 2] {
        let (time, cases) = (self.time.map(|all| all / parts), self.cases.map(|all| all / u64::from(parts)));
        let rest = Self {
            time: self.time.zip(time).map(|(all, part)| all - part),
            cases: self.cases.zip(cases).map(|(all, part)| all - part),
            ..self
        };
        [Self { time, cases, ..self }, rest]
    }

    /// If nothing else would end the search, gives it this much time, and more if it needs it.
    pub fn or_for(self, time: Duration) -> Self {
        const LONGEST: Duration = Duration::from_secs(30);
        let is_endless = self.time.is_none() && self.cases.is_none();
        if is_endless { Self { time: Some(time), longest: Some(LONGEST.max(time)), ..self } } else { self }
    }
}

/// A seed that is short enough to type.
pub fn fresh_seed() -> u64 {
    // The standard library keys each hasher from the system's randomness.
    RandomState::new().hash_one(()) >> 32
}
