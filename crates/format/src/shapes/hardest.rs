//! The few patterns that `check` has time for at full size, the most telling first.

use dissent_engine::space::Choices;

use super::graphs::{self, GraphShape};
use super::sequences::*;
use super::{Pattern, Share, VariableShape, is_single};
use crate::language::{Description, Id, MOST_VALUES, Sort, Variable, length_of};

/// Keys collide only if their range is at least this wide.
const WIDE: i128 = 100_000;
/// Half of the hard cases of a search have one of this many of the first patterns.
const COMMONEST: usize = 3;

/// The shape of each kind of variable in one pattern.
struct Recipe {
    graph: &'static graphs::GraphKind,
    /// The shape for arrays of numbers with a wide range.
    keys: SequenceShape,
    /// The shape for arrays of other numbers.
    numbers: SequenceShape,
    /// The shape for numbers whose range changes from row to row, as that of a vertex's parent does.
    parents: SequenceShape,
    /// The shapes for two numbers in a row that may be the ends of an edge, as `u: 1..n, v: 1..n` may.
    ends: Option<[SequenceShape; 2]>,
    strings: SequenceShape,
    grids: SequenceShape,
}

const ANY: SequenceShape = RANDOM.plain();
/// These values rise from the second lowest. They make a chain beside rising values, and a star beside the lowest.
const FROM_THE_SECOND: SequenceShape = RISING.variant(2);
const PLAIN: Recipe = Recipe {
    graph: &graphs::RANDOM,
    keys: ANY,
    numbers: ANY,
    parents: ANY,
    ends: None,
    strings: ANY,
    grids: ANY,
};

const fn arrays(shape: SequenceShape) -> Recipe {
    Recipe { keys: shape, numbers: shape, ..PLAIN }
}

const fn pairs(ends: [SequenceShape; 2]) -> Recipe {
    Recipe { ends: Some(ends), ..PLAIN }
}

/// The first recipe is also judged at the edge of the reference's reach, since it has the longest paths.
const RECIPES: [Recipe; 18] = [
    Recipe {
        graph: &graphs::CHAIN,
        parents: HIGHEST.plain(),
        ends: Some([RISING.plain(), FROM_THE_SECOND]),
        strings: SORTED.plain(),
        grids: CORRIDOR.plain(),
        ..arrays(SORTED.plain())
    },
    Recipe {
        graph: &graphs::STAR,
        parents: LOWEST.plain(),
        strings: ONE_VALUE.plain(),
        grids: CORRIDOR.variant(1),
        ..arrays(ONE_VALUE.plain())
    },
    Recipe {
        graph: &graphs::TWO_HUBS,
        parents: TWO_VALUES.plain(),
        strings: LONG_RUNS.plain(),
        grids: LONG_RUNS.plain(),
        ..arrays(LONG_RUNS.plain())
    },
    Recipe {
        graph: &graphs::BROOM,
        keys: LIBSTDCXX_COLLISIONS.plain(),
        strings: NEARLY_PERIODIC.plain(),
        grids: LOWEST.plain(),
        ..PLAIN
    },
    Recipe {
        graph: &graphs::CATERPILLAR,
        keys: PYTHON_COLLISIONS.plain(),
        strings: FIBONACCI_WORD.plain(),
        ..PLAIN
    },
    pairs([LOWEST.plain(), FROM_THE_SECOND]),
    pairs([FROM_THE_SECOND, LOWEST.plain()]),
    pairs([FROM_THE_SECOND, RISING.plain()]),
    Recipe { graph: &graphs::BALANCED, strings: NEARLY_PERIODIC.variant(3), ..arrays(FALLING.variant(1)) },
    Recipe { graph: &graphs::NARROW_GRID, grids: SAWTOOTH.plain(), ..arrays(LOW_AND_RANDOM.plain()) },
    Recipe { keys: LIBSTDCXX_COLLISIONS.variant(1), strings: TWO_VALUES.plain(), ..PLAIN },
    Recipe { graph: &graphs::SQUARE_GRID, ..arrays(ORGAN_PIPE.plain()) },
    Recipe { graph: &graphs::SPIDER, ..arrays(BAD_MEDIANS.plain()) },
    Recipe { keys: RESERVED_COLLISIONS.plain(), ..PLAIN },
    Recipe { keys: SAME_LOW_BITS.plain(), ..PLAIN },
    arrays(RISING.plain()),
    arrays(SAWTOOTH.variant(1)),
    arrays(NEAR_THE_HIGHEST.plain()),
];

impl Pattern {
    /// The hard patterns that differ for this description, from each other and from random values.
    pub fn hardest(description: &Description) -> Vec<Self> {
        let random = PLAIN.pattern(description);
        let mut patterns = Vec::new();
        for pattern in RECIPES.iter().map(|recipe| recipe.pattern(description)) {
            if pattern != random && !patterns.contains(&pattern) {
                patterns.push(pattern);
            }
        }
        patterns
    }

    pub fn any_hard(description: &Description, choices: &mut Choices) -> Self {
        let among = if choices.one_in(2) { COMMONEST } else { RECIPES.len() };
        RECIPES[choices.below(among)].pattern(description)
    }
}

impl Recipe {
    fn pattern(&self, description: &Description) -> Pattern {
        Pattern {
            seed: 0,
            variable_shapes: (0..description.variables.len())
                .map(|id| self.variable_shape(description, id))
                .collect(),
        }
    }

    fn variable_shape(&self, description: &Description, id: Id) -> VariableShape {
        let variable = &description.variables[id];
        let is_a_grid =
            || !variable.within.is_empty() && description.variables[length_of(id)].fixed.is_some();
        let shape = match variable.sort {
            _ if variable.is_letters() && is_a_grid() => self.grids,
            _ if variable.is_letters() => self.strings,
            Sort::Number if is_single(variable) => ANY,
            Sort::Number if !variable.is_steady => self.parents,
            Sort::Number if variable.range.width() >= WIDE => self.keys,
            Sort::Number => self.numbers,
            _ => ANY,
        };
        let shape = self.ends.zip(place_among_ends(description, id)).map_or(shape, |(ends, at)| ends[at]);
        let graph = if variable.sort == Sort::Vertices { self.graph } else { &graphs::RANDOM };
        VariableShape { share: Share::All, halves: [shape; 2], graph: GraphShape::plain(graph) }
    }
}

/// 0 or 1 for the first or second number of a pair that may be vertices: both go up to the same variable, which is small
/// enough to be a count.
fn place_among_ends(description: &Description, id: Id) -> Option<usize> {
    let own = &description.variables[id];
    let is_alike = |other: &&Variable| {
        other.sort == Sort::Number
            && other.is_steady
            && other.range.high <= MOST_VALUES as i128
            && (&other.within, &other.bounded_by) == (&own.within, &own.bounded_by)
    };
    let (before, from_here) = description.variables.split_at(id);
    let place = before.iter().rev().take_while(is_alike).count() % 2;
    let is_in_a_pair = from_here.iter().take_while(is_alike).count() + place >= 2;
    (is_in_a_pair && !is_single(own) && !own.bounded_by.is_empty()).then_some(place)
}
