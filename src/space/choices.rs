//! The one source of randomness that generators see.

use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The decisions behind one generated case, taken from a seed or from a fuzzer's bytes.
///
/// Every method rests on ChaCha's raw words and on arithmetic of fixed width, so a seed makes the
/// same case on every platform and in every release. When a fuzzer's bytes run out, each method
/// gives its plainest result: the first option, or `false`.
///
/// ```
/// use dissent::Choices;
///
/// let mut choices = Choices::seeded(42, 0);
/// assert!((1..=6).contains(&choices.range(1..=6)));
/// assert_eq!(Choices::from_bytes(&[]).range(1..=6), 1);
/// ```
pub struct Choices<'a>(Entropy<'a>);

#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for every case")]
enum Entropy<'a> {
    Seed(ChaCha8Rng),
    Bytes(std::slice::Iter<'a, u8>),
}

impl<'a> Choices<'a> {
    /// The choices of case number `index` under `seed`.
    pub fn seeded(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(index);
        Self(Entropy::Seed(rng))
    }

    /// Choices read from `bytes`, as few as each needs, so that changing a byte changes one choice.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self(Entropy::Bytes(bytes.iter()))
    }

    /// A number below `count`, or 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    /// A number in `range`, each as likely as any other. An empty range gives its start.
    pub fn range(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        let width = high.max(low).abs_diff(low);
        low.wrapping_add_unsigned(self.up_to(width))
    }

    /// A number in `range` that is often at or near one of its ends, or zero.
    pub fn edgy(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = (*range.start(), *range.end().max(range.start()));
        let near = match self.below(6) {
            0 => low.saturating_add(self.range(0..=2)),
            1 => high.saturating_sub(self.range(0..=2)),
            2 => self.range(-2..=2),
            _ => self.range(range),
        };
        near.clamp(low, high)
    }

    /// True once in `count` times.
    #[inline]
    pub fn one_in(&mut self, count: usize) -> bool {
        // It is the last value that counts, so that a fuzzer's missing bytes give `false`.
        let last = count.checked_sub(1);
        Some(self.below(count)) == last
    }

    /// One of `options`.
    ///
    /// # Panics
    ///
    /// If there are none.
    #[inline]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for next in 1..items.len() {
            let steps_back = self.below(next + 1);
            items.swap(next, next - steps_back);
        }
    }

    /// A number from 0 to `most`.
    #[inline]
    pub(crate) fn up_to(&mut self, most: u64) -> u64 {
        match &mut self.0 {
            Entropy::Seed(rng) => scaled_word(rng, most),
            Entropy::Bytes(bytes) => wrapped_bytes(bytes, most),
        }
    }
}

/// Takes a random word as a fraction of the range.
#[inline]
fn scaled_word(rng: &mut ChaCha8Rng, most: u64) -> u64 {
    // A short word is cheaper, and its bias stays under one part in 4,096.
    if most < 1 << 20 {
        return (u64::from(rng.next_u32()) * (most + 1)) >> 32;
    }
    let count = u128::from(most) + 1;
    ((u128::from(rng.next_u64()) * count) >> 64) as u64
}

/// Reads as many bytes as `most` has, and wraps their value into the range.
#[inline]
fn wrapped_bytes(bytes: &mut std::slice::Iter<u8>, most: u64) -> u64 {
    let bits = u64::BITS - most.leading_zeros();
    let word = bytes.take(bits.div_ceil(8) as usize).fold(0, |word, &byte| word << 8 | u64::from(byte));
    if most == u64::MAX { word } else { word % (most + 1) }
}
