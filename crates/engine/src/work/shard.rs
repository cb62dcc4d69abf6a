//! Splitting work between machines that never talk to each other.

use std::fmt::{self, Display};
use std::path::Path;
use std::str::FromStr;

/// Shard `index` of `count` takes every `count`th piece of work, starting with piece `index`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    /// The most shards: more than anybody has machines, and few enough to list.
    const MOST: u64 = 1_000_000;

    /// How many of `total` pieces are this shard's.
    pub fn share_of(self, total: u64) -> u64 {
        total.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The number, among all pieces, of this shard's piece at `position`.
    pub fn index_at(self, position: u64) -> u64 {
        position.saturating_mul(self.count).saturating_add(self.index)
    }

    /// Whether a corpus entry is this shard's. It goes by the name, since corpora may differ.
    pub fn owns(self, file: &Path) -> bool {
        let hash = blake3::hash(file.file_name().unwrap_or_default().as_encoded_bytes());
        let first_bytes = std::array::from_fn(|at| hash.as_bytes()[at]);
        u64::from_be_bytes(first_bytes) % self.count == self.index
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(index, count)| (index.parse(), count.parse())) {
            Some((Ok(index), Ok(count))) if index < count && count <= Self::MOST => Ok(Self { index, count }),
            _ => Err(format!("expected I/N with I from 0 to N-1 and N up to {}, such as 0/4", Self::MOST)),
        }
    }
}

impl Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
