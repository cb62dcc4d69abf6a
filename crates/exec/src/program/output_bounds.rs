//! How much a program may print.

use dissent_engine::runner::{FailureKind, RunFailure};

const MIB: usize = 1 << 20;

#[derive(Debug, Clone, Copy)]
pub struct OutputBounds {
    /// The limit is generous for any honest output, and small enough that endless output is cut off at once.
    most: usize,
    /// Slow endless output runs out of time first. With more than this printed by then, that still breaks the output
    /// limit.
    most_at_timeout: usize,
}

impl OutputBounds {
    /// The bounds for a generator, whose output is a whole input, and for a checker or a validator.
    pub const HELPER: Self = Self { most: 256 * MIB, most_at_timeout: 256 * MIB };

    pub fn for_answers(input_bytes: usize, expected_bytes: Option<usize>) -> Self {
        let (most, most_at_timeout) = match expected_bytes {
            Some(bytes) => (4 * MIB + 4 * bytes, MIB / 16 + 4 * bytes),
            None => (Self::HELPER.most, 4 * MIB),
        };
        Self { most: most + 4 * input_bytes, most_at_timeout: most_at_timeout + 4 * input_bytes }
    }

    /// The bounds of a judge that is known to allow exactly this many bytes.
    pub fn exactly(bytes: usize) -> Self {
        Self { most: bytes.max(MIB), most_at_timeout: bytes.max(MIB) }
    }

    pub(super) fn most(self) -> usize {
        self.most
    }

    /// Whether the output limit or the time limit is reached first depends on the machine. The verdict does not.
    pub(super) fn excess(self, printed: usize, has_timed_out: bool) -> Option<RunFailure> {
        let detail = if printed > self.most {
            format!("it printed more than {} MiB", self.most / MIB)
        } else if has_timed_out && printed > self.most_at_timeout {
            "it had printed far too much when its time ran out".to_owned()
        } else {
            return None;
        };
        Some(RunFailure::new(FailureKind::OutputLimit, detail))
    }
}
