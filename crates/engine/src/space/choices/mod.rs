//! The one source of randomness that generators see.

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod domain;
mod floats;
mod integers;
mod lists;
#[cfg(feature = "quickcheck")]
mod quickcheck;
mod recorder;
mod rng;
mod sampler;
mod text;
mod trace;

use std::ops::RangeInclusive;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

pub use self::domain::Domain;
pub use self::floats::{Float, Precision};
pub use self::integers::Integer;
pub use self::recorder::{ChoiceSource, Overrun, Recorder};
pub use self::sampler::Sampler;
pub use self::trace::{Draw, List, Purpose, Trace};

/// The decisions behind one generated case, taken from a seed or from a fuzzer's bytes.
///
/// Every method rests on ChaCha's raw words and on arithmetic of fixed width, so a seed makes the
/// same case on every platform and in every release. When a fuzzer's bytes run out, each method
/// gives its simplest result: the first option, or `false`.
///
/// Under `compare_on` the choices are recorded, and shrinking edits them: numbers move
/// toward zero, options toward the first, and lists toward none. There, numbers are not uniform either. Some
/// cases have only small ones, some have repeats, and some keep to the ends of their ranges.
///
/// It is also a generator of rand 0.10, so it can be given to any function that takes an `Rng`.
///
/// ```
/// # use dissent_engine::space as dissent;
/// use dissent::Choices;
///
/// let mut choices = Choices::seeded(42, 0);
/// assert!((1..=6).contains(&choices.range(1..=6)));
/// assert_eq!(Choices::from_bytes(&[]).range(1..=6), 1);
/// ```
pub struct Choices<'a> {
    entropy: Entropy<'a>,
    /// The number of calls of `recursive` that are under way.
    depth: usize,
}

#[expect(clippy::large_enum_variant, reason = "a box would cost an allocation for every case")]
enum Entropy<'a> {
    Seed(ChaCha8Rng),
    Bytes(std::slice::Iter<'a, u8>),
    Recorded(Recorder<'a>),
}

impl<'a> Choices<'a> {
    /// The choices of case number `index` under `seed`.
    pub fn seeded(seed: u64, index: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(index);
        Self { entropy: Entropy::Seed(rng), depth: 0 }
    }

    /// Choices read from `bytes`, as few as each needs, so that changing a byte changes one choice.
    pub fn from_bytes(bytes: &'a [u8]) -> Self {
        Self { entropy: Entropy::Bytes(bytes.iter()), depth: 0 }
    }

    #[inline]
    #[doc(hidden)]
    pub fn recorded(recorder: Recorder<'a>) -> Self {
        Self { entropy: Entropy::Recorded(recorder), depth: 0 }
    }

    #[inline]
    #[doc(hidden)]
    pub fn take_trace(&mut self) -> Option<Box<Trace>> {
        self.recorder()?.trace.take()
    }

    /// The number of elements in all the lists and strings so far, where the choices are recorded.
    #[inline]
    #[doc(hidden)]
    pub fn elements_so_far(&mut self) -> usize {
        self.recorder().map_or(0, |recorder| recorder.elements)
    }

    /// A number below `count`, or 0 if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    /// A number in `range`, each as likely as any other. An empty range gives its start.
    #[inline]
    pub fn range(&mut self, range: RangeInclusive<i64>) -> i64 {
        let (low, high) = range.into_inner();
        self.within(Domain { low: low.into(), high: high.max(low).into() }) as i64
    }

    /// A number in `range` that is often at or near one of its ends, or zero.
    pub fn edgy(&mut self, range: RangeInclusive<i64>) -> i64 {
        if self.recorder().is_some() {
            return self.range(range);
        }
        let low = *range.start();
        let high = *range.end().max(range.start());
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
        if let Some(recorder) = self.recorder().filter(|_| count > 1) {
            return recorder.one_in(count);
        }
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
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "there is nothing to pick from");
        options[self.below(options.len())].clone()
    }

    /// One of the items of an iterator, such as the keys of a map. It has to give them in the same order each time.
    ///
    /// # Panics
    ///
    /// If there are none.
    #[track_caller]
    pub fn pick_from<T>(&mut self, options: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>) -> T {
        let mut options = options.into_iter();
        options.nth(self.below(options.len())).expect("there is nothing to pick from")
    }

    /// One of `options`, each as often as its weight says.
    ///
    /// ```
    /// # let choices = &mut dissent_engine::space::Choices::seeded(42, 0);
    /// assert_ne!(choices.weighted(&[(9, "push"), (1, "pop"), (0, "clear")]), "clear");
    /// ```
    ///
    /// # Panics
    ///
    /// If no weight is above 0.
    #[track_caller]
    pub fn weighted<T: Clone>(&mut self, options: &[(u32, T)]) -> T {
        let possible = || options.iter().filter(|(weight, _)| *weight > 0);
        let total: u64 = possible().map(|&(weight, _)| u64::from(weight)).sum();
        assert!(total > 0, "no option has a weight above 0");
        let place_of = |share: u64| {
            let mut sum = 0;
            let ends_before = |&&(weight, _): &&(u32, T)| {
                sum += u64::from(weight);
                sum <= share
            };
            possible().take_while(ends_before).count()
        };
        let place = match self.recorder() {
            Some(recorder) => {
                let domain = Domain { low: 0, high: possible().count() as i128 - 1 };
                recorder.number_by(domain, |sampler| place_of(sampler.uniform(total - 1)) as i128) as usize
            }
            None => place_of(self.up_to(total - 1)),
        };
        possible().nth(place).expect("the place is among the options").1.clone()
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for next in 1..items.len() {
            let steps_back = self.below(next + 1);
            items.swap(next, next - steps_back);
        }
    }

    /// A node of a tree: a `leaf`, or a `branch`, which comes back here for its children. Below `deepest`
    /// such calls there are only leaves. Shrinking can put a subtree in the place of its tree.
    ///
    /// ```
    /// # use dissent_engine::space as dissent;
    /// use dissent::Choices;
    ///
    /// fn sum(choices: &mut Choices) -> String {
    ///     choices.recursive(5, |c| c.range(0..=9).to_string(), |c| format!("({} + {})", sum(c), sum(c)))
    /// }
    /// assert_eq!(sum(&mut Choices::from_bytes(&[1, 0, 4, 0, 2])), "(4 + 2)");
    /// ```
    pub fn recursive<T>(
        &mut self,
        deepest: usize,
        leaf: impl FnOnce(&mut Self) -> T,
        branch: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.node(deepest, |choices, is_branch| if is_branch { branch(choices) } else { leaf(choices) })
    }

    #[doc(hidden)]
    pub fn node<T>(&mut self, deepest: usize, make: impl FnOnce(&mut Self, bool) -> T) -> T {
        let may_branch = self.depth < deepest;
        let (place, branches) = match self.recorder() {
            Some(recorder) => recorder.open_node(may_branch),
            None => (0, may_branch && self.one_in(2)),
        };
        self.depth += 1;
        let node = make(self, branches);
        self.depth -= 1;
        if let Some(recorder) = self.recorder() {
            recorder.close_node(place);
        }
        node
    }

    /// A number from 0 to `most`.
    #[inline]
    #[doc(hidden)]
    pub fn up_to(&mut self, most: u64) -> u64 {
        self.within(Domain { low: 0, high: most.into() }) as u64
    }

    #[inline]
    #[doc(hidden)]
    pub fn within(&mut self, domain: Domain) -> i128 {
        match &mut self.entropy {
            Entropy::Seed(rng) => domain.low + i128::from(scaled_word(rng, domain.last_rank())),
            Entropy::Bytes(bytes) => domain.low + i128::from(wrapped_bytes(bytes, domain.last_rank())),
            Entropy::Recorded(recorder) => recorder.number(domain),
        }
    }

    #[inline(always)]
    fn recorder(&mut self) -> Option<&mut Recorder<'a>> {
        if let Entropy::Recorded(recorder) = &mut self.entropy { Some(recorder) } else { None }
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
