//! Chance with a bent for the inputs that find bugs. Uniform draws make no repeats, no empty lists and
//! no long ones, so each case first draws how long its lists are and what its numbers are like.

mod lengths;
mod numbers;

use std::ops::RangeInclusive;

use self::lengths::Lengths;
use self::numbers::Numbers;
use super::Domain;
use crate::space::dice::Dice;

pub struct Sampler {
    dice: Dice,
    lengths: Lengths,
    numbers: Numbers,
}

impl Sampler {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, 0);
        Self { lengths: Lengths::new(&mut dice), numbers: Numbers::new(&mut dice), dice }
    }

    #[inline]
    pub(super) fn number(&mut self, domain: Domain) -> i128 {
        self.numbers.next(&mut self.dice, domain)
    }

    pub(super) fn one_in(&mut self, count: usize) -> bool {
        self.dice.one_in(count)
    }

    pub(super) fn begin_list(&mut self, lengths: &RangeInclusive<usize>) -> usize {
        self.lengths.begin_list(&mut self.dice, lengths)
    }

    pub(super) fn end_list(&mut self) {
        self.lengths.end_list();
    }

    pub(super) fn branches(&mut self) -> bool {
        self.lengths.branches(&mut self.dice)
    }
}
