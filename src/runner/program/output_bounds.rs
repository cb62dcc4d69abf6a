//! How much a program may print.

use crate::runner::{Kind, Mishap};

const MIB: usize = 1 << 20;

#[derive(Debug, Clone, Copy)]
pub struct OutputBounds {
    /// Generous for any honest output, and small enough that a fast flood is cut off at once.
    pub(super) most: usize,
    /// A slow flood runs out of time first. With more than this printed by then, it is still a flood.
    pub(super) most_at_timeout: usize,
}

impl OutputBounds {
    /// For a generator, whose output is a whole input, and for a checker or a validator.
    pub const HELPER: Self = Self { most: 256 * MIB, most_at_timeout: 256 * MIB };

    pub fn for_answers(input_bytes: usize, expected_bytes: Option<usize>) -> Self {
        let (most, most_at_timeout) = match expected_bytes {
            Some(bytes) => (4 * MIB + 4 * bytes, MIB / 16 + 4 * bytes),
            None => (32 * MIB, 4 * MIB),
        };
        Self { most: most + 4 * input_bytes, most_at_timeout: most_at_timeout + 4 * input_bytes }
    }

    pub(super) fn exceeded(self) -> Mishap {
        Mishap::new(Kind::OutputLimit, format!("it printed more than {} MiB", self.most / MIB))
    }
}
