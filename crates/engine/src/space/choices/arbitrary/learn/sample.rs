//! One value of a type, and what changing its bytes does to it.

use std::cell::Cell;

use crate::space::choices::arbitrary::probe::{Bytes, Probe, Seen, Spot};

/// Between them, these flip a flag, a sign and the highest bits of a tag.
const FLIPS: [u8; 3] = [0x01, 0x80, 0xff];
/// What a probe costs, in tokens, before it prints any.
const COST_OF_A_PROBE: usize = 10;

#[derive(Clone, Copy)]
pub struct Prober<'a> {
    pub probe: Probe,
    pub filler: u8,
    /// The tokens that may still be printed.
    pub budget: &'a Cell<usize>,
}

/// Some bytes, and after them the filler.
pub struct Sample<'a> {
    pub prober: Prober<'a>,
    start: Vec<u8>,
    pub seen: Seen,
}

/// What a byte changes, and the first token in which that shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    None,
    Value(usize),
    Shape(usize),
}

impl Prober<'_> {
    fn see(self, bytes: Bytes) -> Option<Seen> {
        self.budget.set(self.budget.get().checked_sub(COST_OF_A_PROBE)?);
        let seen = (self.probe)(bytes, self.filler)?;
        self.budget.set(self.budget.get().saturating_sub(seen.tokens.len()));
        Some(seen)
    }
}

impl<'a> Sample<'a> {
    pub fn new(prober: Prober<'a>, start: Vec<u8>) -> Option<Self> {
        let seen = prober.see(Bytes { front: start.clone(), lengths: Vec::new() })?;
        Some(Self { prober, start, seen })
    }

    /// This sample up to `at`, and then other bytes.
    pub fn changed(&self, at: usize, bytes: &[u8]) -> Option<Self> {
        Self::new(self.prober, self.front_with(at, bytes))
    }

    pub fn with(&self, at: usize, bytes: &[u8]) -> Option<Seen> {
        Some(self.changed(at, bytes)?.seen)
    }

    /// What the byte at `at` changes. The result is `None` if the type refuses some change, since what it would have
    /// read there cannot be known.
    pub fn effect(&self, at: usize) -> Option<Effect> {
        let mut effect = Effect::None;
        for flip in FLIPS {
            let seen = self.with(at, &[self.prober.filler ^ flip])?;
            let token = seen.tokens.first_difference(&self.seen.tokens);
            if seen.end != self.seen.end || !seen.tokens.differs_only_in_values(&self.seen.tokens) {
                return Some(Effect::Shape(token.unwrap_or(usize::MAX)));
            }
            effect = token.map_or(effect, Effect::Value);
        }
        Some(effect)
    }

    /// Whether the next string, if it had a letter, would take it from here.
    pub fn has_string_at(&self, at: Spot) -> bool {
        let lengths = [vec![0; at.strings], vec![1]].concat();
        let seen = self.prober.see(Bytes { front: self.front_with(at.front, b"q"), lengths });
        seen.is_some_and(|seen| seen.tokens.holds("\"q\"") && !self.seen.tokens.holds("\"q\""))
    }

    fn front_with(&self, at: usize, bytes: &[u8]) -> Vec<u8> {
        let mut front = self.start.clone();
        front.resize(at, self.prober.filler);
        front.extend(bytes);
        front
    }
}
