//! What a fuzzer's bytes stand for. Values lie in them as the machine stores them, so that one which libFuzzer has seen
//! in a comparison comes out as itself.

use std::ops::RangeInclusive;

use super::next;
use crate::space::choices::{Domain, Precision};

pub fn number(bytes: &mut &[u8], domain: Domain) -> i128 {
    let word = i128::from(word(bytes, width_of(domain)));
    if word == 0 { domain.simplest() } else { domain.wrapped(word) }
}

/// Each number is given as its distance from the lowest.
pub fn number_list(bytes: &mut &[u8], lengths: &RangeInclusive<usize>, domain: Domain) -> Vec<u64> {
    let length = length(bytes, width_of(domain)).min(*lengths.end()).max(*lengths.start());
    (0..length).map(|_| (number(bytes, domain) - domain.low) as u64).collect()
}

pub fn float(bytes: &mut &[u8], precision: Precision) -> f64 {
    precision.value_of(word(bytes, if precision == Precision::Single { 4 } else { 8 }))
}

#[cfg(feature = "arbitrary")]
pub fn string(bytes: &mut &[u8]) -> Vec<char> {
    let length = length(bytes, 1);
    String::from_utf8_lossy(bytes.split_off(..length).unwrap_or_default()).chars().collect()
}

/// One byte is one of the first characters, or says that three more follow.
#[cfg(feature = "arbitrary")]
pub fn character(bytes: &mut &[u8]) -> char {
    match next(bytes) {
        byte @ ..0xf0 => byte.into(),
        _ => char::from_u32(word(bytes, 3) as u32 % 0x11_0000).unwrap_or(char::REPLACEMENT_CHARACTER),
    }
}

/// A short length takes one byte and a long one two. No list goes on beyond the bytes.
fn length(bytes: &mut &[u8], width_of_an_element: usize) -> usize {
    let length = match usize::from(next(bytes)) {
        short @ ..0x80 => short,
        high => (high - 0x80) << 8 | usize::from(next(bytes)),
    };
    length.min(bytes.len().div_ceil(width_of_an_element.max(1)))
}

fn width_of(domain: Domain) -> usize {
    (u64::BITS - domain.last_rank().leading_zeros()).div_ceil(8) as usize
}

fn word(bytes: &mut &[u8], width: usize) -> u64 {
    (0..width).map(|place| u64::from(next(bytes)) << (8 * place)).sum()
}
