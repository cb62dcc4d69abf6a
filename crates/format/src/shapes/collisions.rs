//! Keys that share a bucket of the usual hash tables, all of which hash an integer to itself.

use std::collections::HashSet;
use std::iter::successors;

use super::sequences::SequenceRequest;

/// The numbers of buckets that a `std::unordered_map` may have. It takes the first that is enough.
const BUCKET_COUNTS: [i128; 158] = [
    13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97, 103, 109, 113, 127, 137,
    139, 149, 157, 167, 179, 193, 199, 211, 227, 241, 257, 277, 293, 313, 337, 359, 383, 409, 439, 467, 503,
    541, 577, 619, 661, 709, 761, 823, 887, 953, 1031, 1109, 1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029,
    2179, 2357, 2549, 2753, 2971, 3209, 3469, 3739, 4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517,
    8123, 8783, 9497, 10273, 11113, 12011, 12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281,
    26267, 28411, 30727, 33223, 35933, 38873, 42043, 45481, 49201, 53201, 57557, 62233, 67307, 72817, 78779,
    85229, 92203, 99733, 107897, 116731, 126271, 136607, 147793, 159871, 172933, 187091, 202409, 218971,
    236897, 256279, 277261, 299951, 324503, 351061, 379787, 410857, 444487, 480881, 520241, 562841, 608903,
    658753, 712697, 771049, 834181, 902483, 976369, 1056323, 1142821, 1236397, 1337629, 1447153, 1565659,
    1693859, 1832561, 1982627, 2144977, 2320627, 2510653, 2716249, 2938679,
];
/// Each probe of a Python dictionary takes in this many more bits of the key.
const PERTURBATION: u32 = 5;

fn buckets_for(keys: i128) -> Option<i128> {
    BUCKET_COUNTS.into_iter().find(|&buckets| buckets >= keys)
}

/// Just enough plain keys to make the table grow to some size, and then multiples of that size.
pub fn in_libstdcxx(run: &mut SequenceRequest) -> Vec<i128> {
    let count = run.count as i128;
    // A table doubles when it has more keys than buckets.
    let stages = Vec::from_iter(successors(buckets_for(1), |buckets| buckets_for(2 * buckets)));
    let largest = stages.windows(2).rposition(|pair| 3 * pair[0] <= 2 * count).unwrap_or(0);
    let stage = largest.saturating_sub(run.variant);
    let plain = stages[stage] + 1;
    let buckets = stages[stage + 1];
    let start = run.range.nearest(0);
    // Any more keys would make the table grow again.
    let colliding = ((run.range.high - start) / buckets).clamp(1, buckets - plain);
    let key = |at: i128| if at < plain { at } else { (1 + (at - plain) % colliding) * buckets };
    (0..count).map(|at| start + key(at)).collect()
}

/// Multiples of the size that a table has after `reserve`: of 1, 2 or 4 times the count, or of a power of two from 2^16 up.
pub fn in_reserved_libstdcxx(run: &mut SequenceRequest) -> Vec<i128> {
    let count = run.count as i128;
    let reserved = if run.variant < 3 { count << run.variant } else { 1 << (16 + run.variant - 3) };
    // Beyond the listed sizes the keys are merely distinct. The other variants have smaller tables.
    let buckets = buckets_for(reserved).unwrap_or(1);
    let start = run.range.nearest(0);
    // Where the range ends, the first key is repeated, since it is the last in its bucket.
    let key = |at: i128| Some(start + at * buckets).filter(|&key| key <= run.range.high).unwrap_or(start);
    (0..count).map(key).collect()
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
