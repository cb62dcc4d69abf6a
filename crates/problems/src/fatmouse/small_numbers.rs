//! Parses plain text of numbers below 200 with vectors, 32 bytes at a time.
//!
//! Every byte is given the value that a number ending there would have; the bytes where a number
//! does end are then packed together. Anything unusual stops the scan and is left to the caller.

use dissent_engine::text::{ReadError, Reader};
use fearless_simd::{Level, dispatch, prelude::*, u8x32};

const LANES: usize = 32;
/// Bytes looked at before a block: two more digits, and a third that would make a number too long.
const BEHIND: usize = 3;

/// How far a scan got. It always stops between tokens.
#[derive(Default)]
struct Scan {
    bytes: usize,
    numbers: usize,
    newlines: u64,
}

/// Fills `numbers` with integers from 0 to `most`, many at a time where the text is plain.
pub fn read(reader: &mut Reader, what: &str, most: u8, mut numbers: &mut [u8]) -> Result<(), ReadError> {
    loop {
        let scan = scan(reader.buffered(), most, numbers);
        reader.skip(scan.bytes, scan.newlines);
        let Some((next, rest)) = numbers[scan.numbers..].split_first_mut() else { return Ok(()) };
        *next = reader.integer(what, 0..=most)?;
        numbers = rest;
    }
}

/// Reads as many numbers as is easy from `text`, which starts between tokens.
fn scan(text: &[u8], most: u8, numbers: &mut [u8]) -> Scan {
    if numbers.len() < LANES || text.len() <= BEHIND + LANES {
        return Scan::default();
    }
    dispatch!(Level::new(), simd => scan_blocks(simd, text, most, numbers))
}

#[inline(always)]
fn scan_blocks<S: Simd>(simd: S, text: &[u8], most: u8, numbers: &mut [u8]) -> Scan {
    let mut scan = Scan::default();
    let mut first = [b' '; BEHIND + LANES + 1];
    first[BEHIND..].copy_from_slice(&text[..=LANES]);
    let mut window = &first;
    while let Some(packed) = numbers.get_mut(scan.numbers..scan.numbers + LANES) {
        let Some((count, newlines)) = scan_block(simd, window, most, packed) else { break };
        scan.numbers += count;
        scan.newlines += newlines;
        scan.bytes += LANES;
        let Some(next) = text[scan.bytes - BEHIND..].first_chunk() else { break };
        window = next;
    }
    // Give back the start of a number that the last block cut.
    if !matches!(text[scan.bytes], b' ' | b'\t'..=b'\r') {
        scan.bytes -= text[..scan.bytes].iter().rev().take_while(|byte| byte.is_ascii_digit()).count();
    }
    scan
}

/// Packs the numbers that end in one block. Returns how many numbers and newlines it held.
#[inline(always)]
fn scan_block<S: Simd>(
    simd: S,
    window: &[u8; BEHIND + LANES + 1],
    most: u8,
    packed: &mut [u8],
) -> Option<(usize, u64)> {
    let bytes = u8x32::from_slice(simd, &window[BEHIND..][..LANES]);
    let next = u8x32::from_slice(simd, &window[BEHIND + 1..]);
    let ones = bytes - b'0';
    let tens = u8x32::from_slice(simd, &window[2..][..LANES]) - b'0';
    let hundreds = u8x32::from_slice(simd, &window[1..][..LANES]) - b'0';
    let thousands = u8x32::from_slice(simd, &window[..LANES]) - b'0';

    let is_digit = ones.simd_le(9);
    let has_tens = is_digit & tens.simd_le(9);
    let has_hundreds = has_tens & hundreds.simd_le(9);
    let zero = u8x32::splat(simd, 0);
    let values = ones + has_tens.select(tens * 10, zero) + has_hundreds.select(u8x32::splat(simd, 100), zero);

    let is_newline = bytes.simd_eq(b'\n');
    let ends = is_digit & is_space(next);
    let is_beyond_199 = has_hundreds & (hundreds.simd_ne(1) | thousands.simd_le(9));
    let is_beyond_most = ends & values.simd_gt(most);
    let is_stray = !(is_digit | is_space(bytes));
    if (is_beyond_199 | is_beyond_most | is_stray).any_true() {
        return None;
    }
    values.compress(ends).store_slice(packed);
    let numbers = ends.to_bitmask().count_ones();
    let newlines = is_newline.to_bitmask().count_ones();
    Some((numbers as usize, newlines.into()))
}

/// Space, or one of tab, newline, vertical tab, form feed and carriage return.
#[inline(always)]
fn is_space<S: Simd>(bytes: u8x32<S>) -> fearless_simd::mask8x32<S> {
    bytes.simd_eq(b' ') | (bytes - b'\t').simd_le(b'\r' - b'\t')
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn reading_in_bulk_equals_reading_one_by_one() {
        let oddities =
            ["101", "255", "256", "999", "1000", "0007", "+5", "-1", "x", "\u{a0}", "1.0", "é", "\x0c"];
        for seed in 0..2000 {
            let rng = &mut ChaCha8Rng::seed_from_u64(seed);
            let mut text = String::new();
            for _ in 0..rng.random_range(0..400) {
                match rng.random_ratio(1, 300) {
                    true => text += oddities.choose(rng).unwrap(),
                    false => text += &rng.random_range(0..=100).to_string(),
                }
                text += [" ", " ", " ", " ", "\n", "\r\n", "\t", "   "].choose(rng).unwrap();
            }
            let mut bulk = vec![0; rng.random_range(0..400)];
            let mut fast = Reader::new(text.as_bytes());
            let mut slow = Reader::new(text.as_bytes());
            let single: Result<Vec<u8>, _> = bulk.iter().map(|_| slow.integer("x", 0..=100)).collect();
            assert_eq!(read(&mut fast, "x", 100, &mut bulk).map(|()| bulk), single, "{text}");
            assert_eq!(fast.expected("more"), slow.expected("more"));
        }
    }
}
