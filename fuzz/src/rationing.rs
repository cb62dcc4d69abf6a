//! Keeps large cases to a share of the time.
//!
//! They reach the most, so they fill libFuzzer's corpus, and each takes as long as hundreds of small ones.

use std::cell::Cell;
use std::time::Instant;

use dissent::Problem;
use dissent_engine::space::decode_bytes;

const SHARE_OF_LARGE: f64 = 2.0 / 3.0;
/// The seconds that they may be ahead of their share.
const HEAD_START: f64 = 0.5;

thread_local! {
    /// When the last case was made, and whether it was large.
    static LAST: Cell<Option<(Instant, bool)>> = const { Cell::new(None) };
    static SECONDS_AHEAD: Cell<f64> = const { Cell::new(0.0) };
}

/// libFuzzer's own mutation. A case that is larger than `cheap` and not due is then made small.
pub fn mutate_rationing_large_cases<P: Problem + Default>(
    bytes: &mut [u8],
    length: usize,
    most: usize,
    cheap: u8,
) -> usize {
    if let Some((made_at, was_large)) = LAST.get() {
        let excess = f64::from(u8::from(was_large)) - SHARE_OF_LARGE;
        SECONDS_AHEAD.set(SECONDS_AHEAD.get() + excess * made_at.elapsed().as_secs_f64());
    }
    let length = libfuzzer_sys::fuzzer_mutate(bytes, length, most);
    let (_, size) = decode_bytes(&bytes[..length], P::default().max_size());
    let is_large = size > cheap.into();
    let is_due = SECONDS_AHEAD.get() < HEAD_START;
    if is_large && !is_due {
        // The first byte is one less than a small size.
        bytes[0] %= cheap;
    }
    LAST.set(Some((Instant::now(), is_large && is_due)));
    length
}
