//! Where each strategy's random streams of one seed begin. Seeded cases start at 0, and none reaches the next.

pub const WRAPAROUND: u64 = 3 << 61;
pub const LIMIT_FILES: u64 = 4 << 61;
pub const FEW_INPUTS: u64 = 5 << 61;
pub const GUIDED: u64 = 6 << 61;
pub const BOUNDARIES: u64 = 7 << 61;
