//! The library of hard shapes: sequences and graphs on which some well-known algorithm is slow or goes wrong.
//!
//! A [`Pattern`] gives each variable of a description one of them, and so is a recipe for cases of any size. The
//! generator follows patterns for some of its large cases, for limit files and for `--slowest`.

mod collisions;
mod graphs;
mod hardest;
mod sequences;

pub use graphs::any_tree;
pub use sequences::{SequenceShape, long_runs};

use dissent_engine::space::Choices;

use self::graphs::GraphShape;
use self::sequences::{HIGHEST, RANDOM};
use super::language::{Description, Edge, Id, Interval, MOST_VALUES, Sort, Variable};
use super::scale::bounding;

/// A variable whose range changes from row to row gets its shape in these fractions of that range.
pub const FRACTIONS: Interval = Interval { low: 0, high: 1 << 20 };
/// No count is brought down to less than this part of the size.
const LEAST_PART: i128 = 16;
/// Only this many counts are varied alone among the classics.
const MOST_VARIED: usize = 3;

#[derive(Clone, PartialEq)]
pub struct Pattern {
    /// The seed for the values that the pattern leaves to chance.
    pub(super) seed: u64,
    /// The shape of each variable.
    variable_shapes: Vec<VariableShape>,
}

#[derive(Clone, Copy, PartialEq)]
struct VariableShape {
    /// How large the variable is, if it is a count.
    share: Share,
    /// The shapes for the first half of a list and for the second, or the same for all of it.
    halves: [SequenceShape; 2],
    /// The shape for the ends of edges.
    graph: GraphShape,
}

/// A share of the most that a count may be.
#[derive(Clone, Copy, PartialEq)]
enum Share {
    All,
    Half,
    Tenth,
    Root,
    Least,
}

impl Share {
    const ALL: [Self; 5] = [Self::All, Self::Half, Self::Tenth, Self::Root, Self::Least];

    fn of(self, most: i128) -> i128 {
        match self {
            Self::All => most,
            Self::Half => most / 2,
            Self::Tenth => most / 10,
            Self::Root => most.max(0).isqrt(),
            Self::Least => 1,
        }
    }
}

impl Pattern {
    /// The pattern of full size, with values that are all left to chance.
    pub fn random(description: &Description, seed: u64) -> Self {
        let variable_shape = VariableShape {
            share: Share::All,
            halves: [RANDOM.plain(); 2],
            graph: GraphShape::plain(&graphs::RANDOM),
        };
        Self { seed, variable_shapes: vec![variable_shape; description.variables.len()] }
    }

    /// Any pattern, and most often the random one.
    pub(super) fn any(description: &Description, choices: &mut Choices) -> Self {
        let mut pattern = Self::random(description, choices.below(usize::MAX) as u64);
        for variable_shape in &mut pattern.variable_shapes {
            variable_shape.share = choices.pick(&Share::ALL);
            if choices.one_in(2) {
                variable_shape.halves = [SequenceShape::any(choices); 2];
                variable_shape.graph = GraphShape::any(choices);
            }
        }
        pattern
    }

    /// The well-known hard shapes. Those with every count at its limit come first.
    pub fn classics(description: &Description, seed: u64) -> Vec<Self> {
        let has_graph = description.all(Sort::Vertices).next().is_some();
        let graphs = GraphShape::classics().take(if has_graph { usize::MAX } else { 1 });
        let shapes: Vec<_> =
            graphs.flat_map(|graph| SequenceShape::classics().map(move |shape| (graph, shape))).collect();
        let mut patterns = Vec::new();
        for shares in shares_to_try(description) {
            let start = patterns.len();
            for &(graph, shape) in &shapes {
                let variable_shape = |(variable, &share): (&Variable, &Share)| {
                    let shape = if is_single(variable) { HIGHEST.plain() } else { shape };
                    VariableShape { share, halves: [shape; 2], graph }
                };
                patterns.push(Self {
                    seed,
                    variable_shapes: description.variables.iter().zip(&shares).map(variable_shape).collect(),
                });
            }
            if has_graph {
                Choices::seeded(seed, start as u64).shuffle(&mut patterns[start..]);
            }
        }
        patterns.dedup();
        patterns
    }

    /// The size at which no limit is brought down.
    pub fn full_size(description: &Description) -> usize {
        let highest =
            dimensions(description).into_iter().map(|id| description.variables[id].range.high).max();
        highest.unwrap_or(1).clamp(1, MOST_VALUES as i128) as usize
    }

    /// The same pattern with one or two of its variables treated otherwise.
    pub fn varied(&self, description: &Description, choices: &mut Choices) -> Self {
        let mut varied = self.clone();
        let dimensions = dimensions(description);
        let is_free = |&id: &Id| {
            description.variables[id].sort != Sort::Index && description.variables[id].range.width() > 1
        };
        let ids: Vec<Id> = (0..self.variable_shapes.len()).filter(is_free).collect();
        for _ in 0..1 + choices.below(2) {
            let Some(&id) = ids.get(choices.below(ids.len())) else { break };
            let variable_shape = &mut varied.variable_shapes[id];
            match choices.below(4) {
                _ if dimensions.contains(&id) => variable_shape.share = choices.pick(&Share::ALL),
                _ if description.variables[id].sort == Sort::Vertices => {
                    variable_shape.graph = GraphShape::any(choices)
                }
                half @ 0..2 if choices.one_in(2) => variable_shape.halves[half] = SequenceShape::any(choices),
                _ => variable_shape.halves = [SequenceShape::any(choices); 2],
            }
        }
        varied
    }

    /// The pattern's name, in a few words.
    pub fn name(&self, description: &Description) -> String {
        let dimensions = dimensions(description);
        let mut names = Vec::new();
        for (id, (variable, variable_shape)) in
            description.variables.iter().zip(&self.variable_shapes).enumerate()
        {
            let own = match variable.sort {
                Sort::Vertices => vec![variable_shape.graph.name()],
                _ if variable.sort == Sort::Index || is_single(variable) || dimensions.contains(&id) => {
                    continue;
                }
                _ => variable_shape.halves.map(SequenceShape::name).to_vec(),
            };
            for name in own {
                names.extend((!names.contains(&name)).then_some(name));
            }
        }
        if names.is_empty() { "single values".to_owned() } else { names.join(", ") }
    }

    /// The size of each variable that sets the scale, with the limit of the largest brought down to `size` and those
    /// of the others in step.
    pub(super) fn sizes(&self, description: &Description, size: usize) -> Vec<(Id, usize)> {
        let size = size as i128;
        let full = Self::full_size(description) as i128;
        let size_of = |id: Id| {
            let limit = description.variables[id].range.high.clamp(1, full);
            let scaled = (limit * size / full).max(size / LEAST_PART).min(limit);
            (id, self.variable_shapes[id].share.of(scaled).max(1) as usize)
        };
        dimensions(description).into_iter().map(size_of).collect()
    }

    /// `count` values of a variable. `line` is their place among the rows of a grid or a table.
    pub(super) fn values(
        &self,
        id: Id,
        count: usize,
        range: Interval,
        line: usize,
        choices: &mut Choices,
    ) -> Vec<i128> {
        let [first, second] = self.variable_shapes[id].halves;
        let in_first = if first == second || count < 2 { count } else { count / 2 };
        let mut values = first.values(in_first, range, line, choices);
        values.extend(second.values(count - in_first, range, line, choices));
        values
    }

    /// The ends of `count` edges that obey their rules: those that are given, and then the shape's.
    pub(super) fn edges(
        &self,
        rules: &Edge,
        vertices: Interval,
        given: &[i128],
        count: usize,
        choices: &mut Choices,
    ) -> Vec<i128> {
        graphs::repaired_edges(rules, vertices, given, count, self.variable_shapes[rules.id].graph, choices)
    }
}

/// The value at a fraction of a range. It rounds up, so that the two lowest [`FRACTIONS`] give the two lowest values.
pub fn at_fraction(range: Interval, fraction: i128) -> i128 {
    range.low + ((range.high - range.low) * fraction + FRACTIONS.high - 1) / FRACTIONS.high
}

/// The variables that set the scale of a case: those that bound a file, and the like of a number of vertices.
fn dimensions(description: &Description) -> Vec<Id> {
    let variables = &description.variables;
    let bounds_another = |id: &Id| variables.iter().any(|other| other.bounded_by.contains(id));
    let mut ids = bounding(description);
    ids.extend(description.all(Sort::Number).filter(|&id| is_single(&variables[id])).filter(bounds_another));
    ids.retain(|&id| {
        variables[id].sort == Sort::Count
            || (is_single(&variables[id]) && variables[id].range.high <= MOST_VALUES as i128)
    });
    ids.sort_unstable();
    ids.dedup();
    ids
}

fn is_single(variable: &Variable) -> bool {
    variable.within.is_empty() && !variable.is_letters()
}

/// The combinations of shares to try, each with one share for each variable.
fn shares_to_try(description: &Description) -> Vec<Vec<Share>> {
    let all = |share| vec![share; description.variables.len()];
    let mut tries = vec![all(Share::All)];
    let dimensions = dimensions(description);
    for share in [Share::Half, Share::Root] {
        for &id in dimensions.iter().rev().take(MOST_VARIED).filter(|_| dimensions.len() > 1) {
            let mut shares = all(Share::All);
            shares[id] = share;
            tries.push(shares);
        }
    }
    if description.limits.is_bounded() && !dimensions.is_empty() {
        tries.extend([all(Share::Least), all(Share::Root)]);
    }
    tries
}
