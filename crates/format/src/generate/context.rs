//! What the tactics work with: the choices, and what the case holds so far.

use dissent_engine::space::Choices;

use crate::dictionary::Dictionary;
use crate::language::Interval;

/// How many of the first values of a case, and how many of the latest, a later one may be related to.
const MEMORY: usize = 6;

pub struct Context<'a, 'c> {
    pub choices: &'a mut Choices<'c>,
    pub dictionary: Option<&'a Dictionary>,
    /// A factor that values throughout the case may share.
    pub factor: Option<i128>,
    /// The letters of the last string that chose its own.
    pub letters: Vec<char>,
    first: Vec<i128>,
    latest: [i128; MEMORY],
    drawn: usize,
}

impl<'a, 'c> Context<'a, 'c> {
    pub fn new(choices: &'a mut Choices<'c>, dictionary: Option<&'a Dictionary>) -> Self {
        Self {
            choices,
            dictionary,
            factor: None,
            letters: Vec::new(),
            first: Vec::new(),
            latest: [0; MEMORY],
            drawn: 0,
        }
    }

    #[inline]
    pub fn remember(&mut self, value: i128) {
        if self.drawn < MEMORY {
            self.first.push(value);
        }
        self.latest[self.drawn % MEMORY] = value;
        self.drawn += 1;
    }

    /// The latest values, in no order.
    pub fn recent(&self) -> &[i128] {
        &self.latest[..self.drawn.min(MEMORY)]
    }

    /// An earlier value: the very last, another of the latest, or one of the first, which are often the ones that a
    /// problem is about.
    pub fn earlier(&mut self) -> Option<i128> {
        let last = self.drawn.checked_sub(1)?;
        Some(match self.choices.below(3) {
            0 => self.latest[last % MEMORY],
            1 => self.latest[self.choices.below(self.drawn.min(MEMORY))],
            _ => self.choices.pick(&self.first),
        })
    }

    #[inline]
    pub fn uniform(&mut self, range: Interval) -> i128 {
        range.draw(self.choices)
    }

    pub fn between(&mut self, low: i128, high: i128) -> i128 {
        self.uniform(Interval { low, high: high.max(low) })
    }

    /// A number from 1 to `most`, with each number of bits as likely as any other.
    pub fn any_magnitude(&mut self, most: i128) -> i128 {
        let most = most.clamp(1, Interval::WIDEST.high);
        let low = 1 << self.choices.below(most.ilog2() as usize + 1);
        self.between(low, most.min(2 * low - 1))
    }

    /// The number itself, or one of its neighbours.
    pub fn near(&mut self, number: i128) -> i128 {
        number.saturating_add(self.choices.pick(&[0, 0, 0, -1, 1]))
    }

    /// A number of this size with either sign, if the range has both.
    pub fn signed(&mut self, size: i128, range: Interval) -> i128 {
        if range.low < 0 && (range.high <= 0 || self.choices.one_in(2)) { -size } else { size }
    }

    /// One of a table's entries, each as often as its weight says.
    pub fn weighted<T: Copy>(&mut self, table: &[(usize, T)]) -> T {
        let mut left = self.choices.below(table.iter().map(|&(weight, _)| weight).sum());
        for &(weight, entry) in table {
            match left.checked_sub(weight) {
                Some(rest) => left = rest,
                None => return entry,
            }
        }
        table[0].1
    }
}
