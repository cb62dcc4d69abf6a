//! Learns how far a reference reaches, when the problem file does not say.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

/// A reference that is slow on a case this small is slow in the values, not in their number.
const TINY_SIZE: usize = 6;
/// Unless the values are tiny too.
const TINY_MAGNITUDE: u32 = 6;
const ANY_MAGNITUDE: u32 = u32::MAX;

pub struct Reach {
    size: AtomicUsize,
    /// In bits.
    magnitude: AtomicU32,
}

impl Default for Reach {
    fn default() -> Self {
        Self { size: usize::MAX.into(), magnitude: ANY_MAGNITUDE.into() }
    }
}

impl Reach {
    /// The magnitude takes a pass over the case, so it is asked for only if it matters.
    pub fn covers(&self, size: usize, magnitude: impl FnOnce() -> u32) -> bool {
        let most = self.magnitude.load(Relaxed);
        size <= self.size.load(Relaxed) && (most == ANY_MAGNITUDE || magnitude() <= most)
    }

    /// Puts the line a quarter below a case on which the reference was slow.
    pub fn retreat(&self, size: usize, magnitude: u32) {
        if size <= TINY_SIZE && magnitude > TINY_MAGNITUDE {
            self.magnitude.fetch_min(magnitude - magnitude.div_ceil(4), Relaxed);
        } else {
            self.size.fetch_min(size - size.div_ceil(4), Relaxed);
        }
    }
}
