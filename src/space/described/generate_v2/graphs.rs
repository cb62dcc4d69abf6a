//! Trees and graphs: version 1's many shapes, or a hard one.

use super::tactics::hard::Hard;
use crate::space::Choices;
use crate::space::described::generate_v1::graphs::{self, Pair};
use crate::space::described::language::Edge;

/// `count` edges on the vertices below `n`. The count must be one that the graph's rules allow.
pub fn edges(choices: &mut Choices, rules: &Edge, n: usize, count: usize, hard: Option<Hard>) -> Vec<Pair> {
    let Some(hard) = hard else { return graphs::edges(choices, rules, n, count) };
    // The numbers stay, since a program starts from the first vertex, and that is where the shape is hardest.
    let mut edges = (1..n.min(count + 1)).map(|vertex| [hard.parent_of(vertex), vertex]).collect();
    graphs::fill_up(choices, rules, &mut edges, n, count);
    edges
}
