//! The choices that a generator made, and the lists and trees that they belong to.

use std::ops::Range;

use super::{Domain, Float};

#[derive(Debug, Clone, Default)]
pub struct Trace {
    pub draws: Vec<Draw>,
    /// The lists, in the order in which they begin, so that each comes before those inside it.
    pub lists: Vec<List>,
    /// The draws of each node of a tree, with all that is below it, in the same order.
    pub nodes: Vec<Range<usize>>,
    pub floats: Vec<Float>,
    /// The draws of each value that shrinks by its own rules: a seed, the steps that were taken from it, and a 0.
    pub stepped: Vec<Range<usize>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Draw {
    pub value: i128,
    pub domain: Domain,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Number,
    /// Whether a list goes on, or a tree branches.
    Flag,
    /// A flag that a bound decided. It is noted all the same, so that any element can stand in any place.
    Forced,
    /// A seed, or a step of shrinking. A lower one makes nothing simpler.
    Opaque,
}

/// A flag stands before each element, and one more at the end.
#[derive(Debug, Clone, Default)]
pub struct List {
    pub flags: Vec<usize>,
}

impl Trace {
    /// The rank of each choice: all that it takes to make them again.
    pub fn tape(&self) -> Vec<u64> {
        self.draws.iter().map(Draw::rank).collect()
    }

    /// What shrinking makes shorter, and then lower from the first number on. This is the `tape`, except where simpler
    /// ranks make no simpler value.
    pub fn order(&self, tape: &[u64]) -> Vec<u64> {
        let of_floats = self.floats.iter().map(|float| (float.draws.clone(), float.order()));
        let by_steps = self.stepped.iter().map(|draws| (draws.clone(), [0, u64::MAX - draws.len() as u64]));
        let mut replacements: Vec<_> = of_floats.chain(by_steps).collect();
        replacements.sort_by_key(|(draws, _)| draws.start);
        let mut order = Vec::with_capacity(tape.len());
        let mut done = 0;
        for (draws, replacement) in replacements {
            order.extend_from_slice(&tape[done..draws.start]);
            order.extend(replacement);
            done = draws.end;
        }
        order.extend_from_slice(&tape[done..]);
        order
    }
}

impl Draw {
    #[inline]
    pub fn rank(&self) -> u64 {
        self.domain.rank(self.value)
    }

    /// How far it is from the simplest value, and on which side.
    pub fn offset(&self) -> i128 {
        self.value - self.domain.simplest()
    }
}

impl List {
    pub fn length(&self) -> usize {
        self.flags.len() - 1
    }

    /// The draws of some elements.
    pub fn span_of(&self, elements: Range<usize>) -> Range<usize> {
        self.flags[elements.start]..self.flags[elements.end]
    }

    pub fn elements(&self) -> impl Iterator<Item = Range<usize>> {
        self.flags.windows(2).map(|pair| pair[0]..pair[1])
    }

    pub fn span(&self) -> Range<usize> {
        self.flags[0]..self.flags[self.length()] + 1
    }
}
