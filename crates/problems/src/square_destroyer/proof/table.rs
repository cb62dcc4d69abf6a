//! The right answer for a position, by the definition and with no pruning.
//!
//! Without a square it is 0. Otherwise one stick of the first square has to go, so it is 1 more than
//! the least answer after taking one of those.

use rustc_hash::FxHashMap;

use crate::square_destroyer::geometry::{Square, breaks, squares};

pub struct Table {
    squares: &'static [Square],
    breaks: &'static [u64],
    unit_count: usize,
    /// The answers, by unit squares and then by larger ones, so that a family's few lookups stay in the processor's
    /// cache.
    answers: FxHashMap<u64, FxHashMap<u32, u32>>,
}

impl Table {
    pub fn new(n: usize) -> Self {
        Self { squares: squares(n), breaks: breaks(n), unit_count: n * n, answers: FxHashMap::default() }
    }

    pub fn answer(&mut self, intact: u64) -> u32 {
        let Some(first) = self.squares.get(intact.trailing_zeros() as usize) else { return 0 };
        let after_taking = |&stick: &u8| self.recall(intact & !self.breaks[usize::from(stick)]);
        1 + first.outline.iter().map(after_taking).min().unwrap_or(0)
    }

    fn recall(&mut self, intact: u64) -> u32 {
        let unit_squares = intact & ((1 << self.unit_count) - 1);
        let larger = (intact >> self.unit_count) as u32;
        if let Some(&answer) = self.answers.get(&unit_squares).and_then(|family| family.get(&larger)) {
            return answer;
        }
        let answer = self.answer(intact);
        self.answers.entry(unit_squares).or_default().insert(larger, answer);
        answer
    }
}
