//! Learns how far a reference reaches, when the problem file does not say.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

/// A reference that is slow on a case this small is slow in the values, not in their number.
const TINY: usize = 6;

pub struct Reach {
    size: AtomicUsize,
    /// In bits.
    magnitude: AtomicU32,
}

impl Default for Reach {
    fn default() -> Self {
        Self { size: usize::MAX.into(), magnitude: u32::MAX.into() }
    }
}

impl Reach {
    pub fn covers(&self, size: usize, magnitude: impl FnOnce() -> u32) -> bool {
        let most = self.magnitude.load(Relaxed);
        size <= self.size.load(Relaxed) && (most == u32::MAX || magnitude() <= most)
    }

    /// Draws the line somewhat below a case on which the reference was slow.
    pub fn retreat(&self, size: usize, magnitude: u32) {
        if size > TINY || magnitude <= TINY as u32 {
            self.size.fetch_min(size - size.div_ceil(4), Relaxed);
        } else {
            self.magnitude.fetch_min(magnitude - magnitude.div_ceil(4), Relaxed);
        }
    }
}
