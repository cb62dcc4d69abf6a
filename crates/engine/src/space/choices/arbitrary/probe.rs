//! What a type makes of some bytes, and how many of them it reads.

use std::fmt::Debug;

use crate::work::catching_panic;
use arbitrary::{Arbitrary, Unstructured};

use super::tokens::Tokens;

/// With this many bytes left, `arbitrary` reads each length from exactly two.
const GAP: usize = 260;
/// With this many left it takes four, and reads the first three of them.
const WIDE_GAP: usize = 65_550;
/// The simplest value of a type may take this many bytes, and hold this many strings.
const MOST_FILLED: usize = 1024;
const MOST_STRINGS: usize = 64;

/// A type reads its bytes from the front, except for the lengths of strings, which it reads from the end.
#[derive(Clone, Default)]
pub struct Bytes {
    pub front: Vec<u8>,
    pub lengths: Vec<u32>,
}

/// How far reading has come.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Spot {
    pub front: usize,
    pub strings: usize,
}

#[derive(PartialEq)]
pub struct Seen {
    pub end: Spot,
    pub tokens: Tokens,
}

/// After the bytes that are given, the type reads the filler, and its strings are empty.
pub type Probe = fn(Bytes, u8) -> Option<Seen>;

impl Bytes {
    /// Empty bytes, with room for most cases.
    pub fn roomy() -> Self {
        Self { front: Vec::with_capacity(1000), lengths: Vec::new() }
    }

    pub fn push_text(&mut self, text: &str) {
        self.front.extend(text.bytes());
        self.lengths.push(text.len() as u32);
    }

    pub fn end(&self) -> Spot {
        Spot { front: self.front.len(), strings: self.lengths.len() }
    }

    pub fn laid_out(self) -> Vec<u8> {
        let mut all = self.front;
        // A derived type takes the end of its bytes for endless recursion, so one is always left.
        if self.lengths.is_empty() {
            all.push(0);
        } else if all.len() + GAP + 2 * self.lengths.len() <= u16::MAX.into() {
            all.extend_from_slice(&[0; GAP]);
            all.extend(self.lengths.iter().rev().flat_map(|&length| (length as u16).to_be_bytes()));
        } else {
            all.extend_from_slice(&[0; WIDE_GAP]);
            all.extend(self.lengths.iter().rev().flat_map(|length| (length << 8).to_be_bytes()));
        }
        all
    }
}

pub fn probe<T: for<'b> Arbitrary<'b> + Debug>(mut bytes: Bytes, filler: u8) -> Option<Seen> {
    bytes.front.extend_from_slice(&[filler; MOST_FILLED]);
    bytes.lengths.extend_from_slice(&[0; MOST_STRINGS]);
    let most = bytes.end();
    let all = bytes.laid_out();
    let mut source = Unstructured::new(&all);
    let text = catching_panic(|| T::arbitrary(&mut source).map(|value| format!("{value:?}"))).ok()?.ok()?;
    let unread = source.take_rest();
    let front = unread.as_ptr().addr().checked_sub(all.as_ptr().addr())?;
    let end = Spot { front, strings: all.len().checked_sub(front + unread.len())? / 2 };
    (end.front <= most.front && end.strings <= most.strings).then(|| Seen { end, tokens: Tokens::of(&text) })
}
