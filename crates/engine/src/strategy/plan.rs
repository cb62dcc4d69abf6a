//! Which cases to search.

use std::hash::{BuildHasher, RandomState};

use crate::space::Space;
use crate::work::{Budget, Shard};

#[derive(Debug, Clone, Copy)]
pub struct Plan {
    pub seed: u64,
    /// How many cases, over all shards.
    pub cases: Option<u64>,
    pub size: Option<usize>,
    pub shard: Shard,
    pub jobs: usize,
}

impl Plan {
    pub fn largest_size(&self) -> usize {
        self.size.unwrap_or(usize::MAX)
    }

    /// The largest size that both the plan and the space allow.
    pub fn largest_in(&self, space: &impl Space) -> usize {
        self.largest_size().min(space.max_size())
    }

    /// Whether only the number of cases ends a search, so that more time would not help it.
    pub fn ends_by_cases(&self, budget: Budget) -> bool {
        self.cases.is_some() && budget.search.is_none()
    }

    /// This shard's share of the cases.
    pub fn own_cases(&self) -> u64 {
        self.cases.map_or(u64::MAX, |all| self.shard.share_of(all))
    }

    /// One part in `parts` of its cases, and the rest.
    pub fn split(self, parts: u32) -> [Self; 2] {
        let part = self.cases.map(|all| all / u64::from(parts));
        let rest = self.cases.zip(part).map(|(all, part)| all - part);
        [Self { cases: part, ..self }, Self { cases: rest, ..self }]
    }
}

/// A seed that is short enough to type.
pub fn fresh_seed() -> u64 {
    // The standard library keys each hasher from the system's randomness.
    RandomState::new().hash_one(()) >> 32
}
