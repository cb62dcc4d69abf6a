//! How many cases a thread takes at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::runner::batch_time;
use crate::space::GROWING;
use crate::work::Quickest;

/// More cases than this in one process would save nothing that can be measured.
const LARGEST_BLOCK: u64 = 4096;
/// Smaller blocks would cost a slow starter, such as the JVM, seconds before the cases are of any size.
const SMALLEST_BLOCK: u64 = 8;
/// The number of cases of a block that get a process to themselves, for the bugs of a first case.
pub const SINGLES: u64 = 3;

pub struct Pace {
    /// The first position that no thread has claimed.
    next: AtomicU64,
    end: u64,
    /// Before this position, blocks do not depend on the clock.
    steady_until: u64,
    quickest_lap: Quickest,
}

/// How many cases of some kind fit in the time that a block should take.
pub struct BlockSize(AtomicU64);

impl BlockSize {
    pub fn many() -> Self {
        Self(LARGEST_BLOCK.into())
    }

    pub fn one() -> Self {
        Self(1.into())
    }
}

impl Pace {
    pub fn new(end: u64, steady_until: u64) -> Self {
        Self { next: 0.into(), end, steady_until, quickest_lap: Quickest::default() }
    }

    /// The next block of positions, which is empty at the end and from `until` on. Blocks start small, as
    /// the cases do.
    pub fn claim(&self, until: u64, block_size: &BlockSize) -> Range<u64> {
        let block_size = block_size.0.load(Relaxed);
        let end_of_block = |start: u64| {
            let most = if self.is_steady_at(start) { LARGEST_BLOCK } else { block_size };
            let length = if start < until { (start / 2).max(SMALLEST_BLOCK).min(most) } else { 0 };
            start.saturating_add(length).min(self.end)
        };
        let (Ok(start) | Err(start)) = self.next.fetch_update(Relaxed, Relaxed, |at| Some(end_of_block(at)));
        start..end_of_block(start)
    }

    /// Whether the cases are still growing, or the blocks steady.
    pub fn is_opening(&self) -> bool {
        self.next.load(Relaxed) < self.steady_until.max(GROWING)
    }

    pub fn is_steady_at(&self, position: u64) -> bool {
        position < self.steady_until
    }

    /// The least time that any batch has taken, which is what it costs to start its programs.
    pub fn startup(&self) -> Duration {
        self.quickest_lap.get()
    }

    /// Learns from a block of `cases`. `batch_times` are the times of those of its batches that went well.
    pub fn adapt(&self, block_size: &BlockSize, cases: u64, took: Duration, batch_times: &[Duration]) {
        // On a busy machine it is the starts that get slow, and smaller blocks would only add more of them. So their
        // cost is measured again in each block, and left out of its time.
        let quickest = batch_times.iter().min().copied();
        let startup = quickest.filter(|_| batch_times.len() > 1).unwrap_or(self.startup());
        let singles = batch_times.len().saturating_sub(1).min(SINGLES as usize) as u32;
        block_size.resize(cases, took.saturating_sub(singles * startup), batch_time(startup));
        if let Some(lap) = quickest {
            self.quickest_lap.note(lap);
        }
    }
}

impl BlockSize {
    fn resize(&self, cases: u64, took: Duration, target: Duration) {
        let block_size = self.0.load(Relaxed);
        if took > 2 * target {
            let would_have_fitted = (cases as f64 * target.div_duration_f64(took)) as u64;
            // One slow case among many says little, so the pace falls by steps.
            let lowest_step = cases / 8;
            self.0.store(would_have_fitted.max(lowest_step).clamp(1, block_size), Relaxed);
        } else if took < target && cases >= block_size {
            self.0.store((2 * block_size).min(LARGEST_BLOCK), Relaxed);
        }
    }
}
