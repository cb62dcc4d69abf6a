//! Random draws that are biased toward the inputs that find bugs. Uniform draws make no repeats, no empty lists and no
//! long ones, so each case first draws how long its lists are and what its values are like.
//!
//! What is drawn here may change freely, since a finding is stored as its choices and not as its seed.

mod copies;
mod floats;
mod lengths;
mod numbers;
mod phases;
mod text;
mod words;

use std::ops::RangeInclusive;

use self::copies::Copies;
use self::lengths::Lengths;
use self::numbers::{Numbers, Span};
use self::phases::Phases;
use super::Domain;
use super::floats::FloatRange;
use crate::space::split_mix::SplitMix;

/// One case in this many copies parts of itself.
const COPYING_RARITY: usize = 3;

pub struct Sampler {
    random: SplitMix,
    /// Decides what stays the same throughout the case, such as its alphabet.
    salt: u64,
    lengths: Lengths,
    numbers: Numbers,
    copies: Option<Copies>,
    phases: Phases,
    latest_float: f64,
}

impl Sampler {
    /// With `long`, the lists of the case have about that many elements, where their bounds allow it.
    #[inline]
    pub fn new(seed: u64, long: Option<usize>) -> Self {
        let mut random = SplitMix::new(seed, 0);
        let salt = random.word();
        Self {
            salt,
            lengths: Lengths::new(&mut random, long),
            numbers: Numbers::new(&mut random, salt),
            copies: random.one_in(COPYING_RARITY).then(|| Copies::new(&mut random)),
            phases: Phases::default(),
            latest_float: 0.0,
            random,
        }
    }

    #[inline(always)]
    pub(super) fn number(&mut self, domain: Domain) -> i128 {
        let span = Span::of(domain);
        let distance = match self.phases.kind_of_element(&mut self.random, span.last) {
            Some(kind) => kind,
            None => self.distance(span),
        };
        domain.low + distance as i128
    }

    /// Each number is given as its distance from the lowest.
    #[inline]
    pub(super) fn number_list(&mut self, lengths: &RangeInclusive<usize>, domain: Domain) -> Vec<u64> {
        let span = Span::of(domain);
        let length = self.begin_list(lengths);
        let mut distances = self.numbers.several(length, span);
        if let Some(copies) = &mut self.copies {
            copies.write_over(&mut self.random, &mut distances, span.last);
        }
        self.end_list();
        distances
    }

    pub(super) fn float(&mut self, range: FloatRange) -> f64 {
        self.latest_float = floats::float(&mut self.random, self.salt, range, self.latest_float);
        self.latest_float
    }

    #[cfg(feature = "arbitrary")]
    pub(super) fn string(&mut self) -> Vec<char> {
        let length = self.begin_list(&(0..=usize::MAX));
        let codes = text::Style::of(self.salt).codes(&mut self.random, length);
        let characters = self.with_copies(codes);
        self.end_list();
        characters
    }

    #[cfg(feature = "arbitrary")]
    pub(super) fn character(&mut self) -> char {
        let code = text::Style::of(self.salt).code(&mut self.random);
        self.with_copies(vec![code])[0]
    }

    pub(super) fn word(&mut self) -> u64 {
        words::word(&mut self.random, self.salt)
    }

    pub(super) fn uniform(&mut self, most: u64) -> u64 {
        self.phases.pass_over_element();
        self.random.up_to(most)
    }

    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.uniform(count as u64 - 1) == 0
    }

    #[cfg(feature = "arbitrary")]
    pub(super) fn lengthen_next_list(&mut self, elements: usize) {
        self.lengths.lengthen_next_list(elements);
    }

    #[inline]
    pub(super) fn begin_list(&mut self, lengths: &RangeInclusive<usize>) -> usize {
        let mut length = self.lengths.begin_list(&mut self.random, lengths);
        if let Some(copies) = &mut self.copies {
            length = copies.begin_list(&mut self.random, length, lengths);
        }
        if self.lengths.depth() == 1 {
            self.phases = Phases::new(&mut self.random, length);
        }
        self.phases.pass_over_element();
        length
    }

    #[inline(always)]
    pub(super) fn begin_element(&mut self) {
        if self.lengths.depth() == 1 {
            self.phases.begin_element();
        }
    }

    #[inline]
    pub(super) fn end_list(&mut self) {
        self.lengths.end_list();
        self.phases.pass_over_element();
        if let Some(copies) = &mut self.copies {
            copies.end_list();
        }
    }

    pub(super) fn branches(&mut self) -> bool {
        self.lengths.branches(&mut self.random)
    }

    #[inline(always)]
    fn distance(&mut self, span: Span) -> u64 {
        let mut distance = [self.numbers.next(span)];
        if let Some(copies) = &mut self.copies {
            copies.write_over(&mut self.random, &mut distance, span.last);
        }
        distance[0]
    }

    #[cfg(feature = "arbitrary")]
    fn with_copies(&mut self, mut codes: Vec<u64>) -> Vec<char> {
        if let Some(copies) = &mut self.copies {
            copies.write_over(&mut self.random, &mut codes, char::MAX.into());
        }
        codes
            .into_iter()
            .map(|code| char::from_u32(code as u32).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    }
}
