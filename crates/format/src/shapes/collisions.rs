//! Keys that share a bucket of the usual hash tables, all of which hash an integer to itself.

use std::collections::HashSet;

use super::sequences::SequenceRequest;

/// The numbers of buckets that a `std::unordered_map` grows through, each when it has more keys than the one before.
const BUCKET_COUNTS: [i128; 18] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697, 1447153,
    2938679,
];
/// Each probe of a Python dictionary takes in this many more bits of the key.
const PERTURBATION: u32 = 5;

/// Just enough plain keys to make the table grow to some size, and then multiples of that size.
pub fn in_libstdcxx(run: &mut SequenceRequest) -> Vec<i128> {
    let count = run.count as i128;
    let largest = BUCKET_COUNTS.windows(2).rposition(|pair| 3 * pair[0] <= 2 * count).unwrap_or(0);
    let stage = largest.saturating_sub(run.variant);
    let plain = BUCKET_COUNTS[stage] + 1;
    let buckets = BUCKET_COUNTS[stage + 1];
    let start = run.range.nearest(0);
    // Any more keys would make the table grow again.
    let colliding = ((run.range.high - start) / buckets).clamp(1, buckets - plain);
    let key = |at: i128| if at < plain { at } else { (1 + (at - plain) % colliding) * buckets };
    (0..count).map(|at| start + key(at)).collect()
}

/// Keys that take the slots in which a dictionary looks for one key, and then that key again and again.
pub fn in_python(run: &mut SequenceRequest) -> Vec<i128> {
    // A table has this size from a third to two thirds full.
    let slots = (run.count as i128 * 3 / 2 + 1).max(8);
    let slots = 1 << slots.ilog2();
    let wanted = run.range.nearest(1);
    let blockers = (slots / 3 + 2) as usize;
    let mut slot = wanted.rem_euclid(slots);
    let mut rest = wanted.abs();
    let mut keys = Vec::new();
    let mut taken = HashSet::new();
    while keys.len() < blockers.min(run.count) {
        if taken.insert(slot) {
            let key = run.range.low + (slot - run.range.low).rem_euclid(slots);
            keys.push(if key == wanted { key + slots } else { key });
        }
        rest >>= PERTURBATION;
        slot = (5 * slot + rest + 1) % slots;
    }
    keys.resize(run.count, wanted);
    keys
}

/// Keys for a table whose size is a power of two: with all the zeros that there is room for, or with 16.
pub fn in_low_bits(run: &mut SequenceRequest) -> Vec<i128> {
    let start = run.range.nearest(0);
    let room = run.range.high - start + 1;
    let step = if run.variant == 0 { 1 << (room / run.count as i128).max(1).ilog2() } else { 1 << 16 };
    (0..run.count as i128).map(|at| start + at % (room / step).max(1) * step).collect()
}
