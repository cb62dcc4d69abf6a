//! The shapes that are hard at full size. Each is one for graphs, one for arrays and one for parents at once.

use super::arrangements::{self, Arrangement};
use super::{Canvas, Interval, Manner, Tactic, plain};
use crate::space::Choices;
use crate::space::described::language::Variable;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hard {
    /// A long path, and values that only rise.
    Chain,
    /// One hub, and one repeated value.
    Star,
    /// Two hubs, and long runs.
    Hubs,
}

impl Hard {
    pub const ALL: [Self; 3] = [Self::Chain, Self::Star, Self::Hubs];

    pub fn parent_of(self, vertex: usize) -> usize {
        match self {
            Self::Chain => vertex - 1,
            Self::Star => 0,
            Self::Hubs => (vertex % 2).min(vertex - 1),
        }
    }

    pub(super) fn tactic(self, variable: &Variable) -> Tactic {
        match (self, variable.is_steady) {
            (Self::Chain, false) => |_, _, range| Some(range.high),
            (Self::Star, false) => |_, _, range| Some(range.low),
            (Self::Hubs, false) => one_of_the_lowest_two,
            (Self::Star, true) => plain::one_value,
            (Self::Chain | Self::Hubs, true) => plain::uniform,
        }
    }

    pub(super) fn arrangement(self, is_distinct: bool) -> Arrangement {
        match self {
            Self::Chain => arrangements::rising,
            Self::Star | Self::Hubs if is_distinct => arrangements::falling,
            Self::Star => arrangements::all_alike,
            Self::Hubs => arrangements::long_runs,
        }
    }
}

fn one_of_the_lowest_two(canvas: &mut Canvas, _: &mut Manner, range: Interval) -> Option<i128> {
    Some(canvas.uniform(range.around(range.low, 1)))
}

/// A grid's longest path: the first two of `kinds` letters as a corridor that winds from side to side.
pub fn serpentine(choices: &mut Choices, cells: &mut [i128], width: usize, kinds: usize) {
    let mut letters = [0, kinds.min(2) as i128 - 1];
    choices.shuffle(&mut letters);
    let [corridor, wall] = letters;
    for (number, row) in cells.chunks_mut(width).enumerate() {
        row.fill(if number % 2 == 0 { corridor } else { wall });
        row[if number % 4 == 1 { width - 1 } else { 0 }] = corridor;
    }
}
