//! Random draws that are biased toward the inputs that find bugs. Uniform draws make no repeats, no empty lists and no
//! long ones, so each case first draws how long its lists are and what its numbers are like.

mod lengths;
mod numbers;

use std::ops::RangeInclusive;

use self::lengths::Lengths;
use self::numbers::Numbers;
use super::Domain;
use crate::space::split_mix::SplitMix;

/// In one case of this many, each later list repeats a part of the first, as a pattern does of its text.
const QUOTING: usize = 4;

pub struct Sampler {
    random: SplitMix,
    lengths: Lengths,
    numbers: Numbers,
    is_quoting: bool,
    first_list: Option<FirstList>,
    /// How many numbers to skip, so that a copy of the first list can begin in its middle.
    skipped: usize,
}

/// What is needed to draw the first list's numbers again.
struct FirstList {
    seed: u64,
    length: usize,
}

impl Sampler {
    #[inline]
    pub fn new(seed: u64) -> Self {
        let mut random = SplitMix::new(seed, 0);
        let lengths = Lengths::new(&mut random);
        let numbers = Numbers::new(&mut random);
        let is_quoting = random.one_in(QUOTING);
        Self { random, lengths, numbers, is_quoting, first_list: None, skipped: 0 }
    }

    #[inline(always)]
    pub(super) fn number(&mut self, domain: Domain) -> i128 {
        if self.skipped > 0 {
            self.skip(domain);
        }
        self.numbers.next(domain)
    }

    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.random.one_in(count)
    }

    #[inline]
    pub(super) fn begin_list(&mut self, lengths: &RangeInclusive<usize>) -> usize {
        let is_outermost = !self.lengths.is_in_a_list();
        let length = self.lengths.begin_list(&mut self.random, lengths);
        if self.is_quoting && is_outermost {
            let first = self.first_list.get_or_insert(FirstList { seed: self.random.word(), length });
            self.numbers.start_again(first.seed);
            self.skipped =
                if length > 0 { self.random.below(first.length.saturating_sub(length) + 1) } else { 0 };
        }
        length
    }

    #[inline]
    pub(super) fn end_list(&mut self) {
        self.lengths.end_list();
    }

    pub(super) fn branches(&mut self) -> bool {
        self.lengths.branches(&mut self.random)
    }

    #[cold]
    fn skip(&mut self, domain: Domain) {
        for _ in 0..std::mem::take(&mut self.skipped) {
            self.numbers.next(domain);
        }
    }
}
