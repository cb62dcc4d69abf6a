//! The pass for large trees and graphs. Deleting vertices by number would shorten the path that matters as fast as the
//! rest.

use dissent_engine::space::Shrinker;

use super::elements::{ROUGH, elements};
use super::{Passes, Slot};
use crate::Case;
use crate::language::Sort;

type Neighbours = Vec<Vec<usize>>;

/// Each function gives vertices in the order in which they should go.
const ORDERS: [fn(&Neighbours) -> Vec<usize>; 3] = [
    |graph| all_but_the_longest_path_first(graph, 0),
    |graph| all_but_the_longest_path_first(graph, by_distance(graph, 0).0.pop().unwrap_or(0)),
    along_paths,
];

impl Passes<'_> {
    pub(super) fn contract_paths(&self, shrinker: &mut Shrinker<Case>) {
        for count in self.long_counts(shrinker.best()) {
            for order in ORDERS {
                if let Some(graph) = self.graph_on(count, shrinker.best()) {
                    self.delete_as_many_as_can_go(shrinker, count, &order(&graph), ROUGH);
                }
            }
        }
    }

    /// The graph on a count's vertices, from a list of edges, or from an array of parents.
    fn graph_on(&self, count: Slot, case: &Case) -> Option<Neighbours> {
        let n = elements(case, count);
        let columns = case.columns();
        let (id, variable) = self.description.variables.iter().enumerate().find(|(id, variable)| {
            let is_parent = variable.sort == Sort::Number && !variable.is_steady && columns[*id].len() <= n;
            variable.root == Some(count.id) && (variable.sort == Sort::Vertices || is_parent)
        })?;
        let first =
            if variable.sort == Sort::Vertices { variable.range.low } else { variable.range.low.clamp(0, 1) };
        let ends: Vec<usize> = columns[id].iter().map(|&end| (end - first) as usize).collect();
        let edges: Vec<[usize; 2]> = match variable.sort {
            Sort::Vertices => ends.as_chunks().0.to_vec(),
            _ => (n - ends.len()..).zip(ends).map(Into::into).collect(),
        };
        let mut graph = vec![Vec::new(); n];
        for [a, b] in edges.into_iter().filter(|&[a, b]| a.max(b) < n) {
            graph[a].push(b);
            graph[b].push(a);
        }
        (n > 0 && columns[count.id].len() == 1).then_some(graph)
    }
}

/// The vertices off the longest path, and then the path itself from its far end.
fn all_but_the_longest_path_first(graph: &Neighbours, start: usize) -> Vec<usize> {
    let (reached, came_from) = by_distance(graph, start);
    let mut is_on_path = vec![false; graph.len()];
    let path: Vec<usize> =
        std::iter::successors(reached.last().copied(), |&at| came_from[at].filter(|_| at != start)).collect();
    path.iter().for_each(|&vertex| is_on_path[vertex] = true);
    let unreached = (0..graph.len()).filter(|&vertex| came_from[vertex].is_none());
    let beside = reached.into_iter().rev().filter(|&vertex| !is_on_path[vertex]);
    unreached.chain(beside).chain(path).collect()
}

/// The vertices that only lead from one to another, so that what is at the ends of a path stays.
fn along_paths(graph: &Neighbours) -> Vec<usize> {
    let mut inner: Vec<usize> = (1..graph.len()).filter(|&vertex| graph[vertex].len() == 2).collect();
    // Every second vertex comes first, then every fourth, so that all paths are halved together.
    inner.sort_by_key(|vertex| vertex.trailing_zeros());
    inner
}

/// The vertices that can be reached, the nearest first, and the one before each.
fn by_distance(graph: &Neighbours, start: usize) -> (Vec<usize>, Vec<Option<usize>>) {
    let mut reached = vec![start];
    let mut came_from = vec![None; graph.len()];
    came_from[start] = Some(start);
    for next in 0..graph.len() {
        let Some(&vertex) = reached.get(next) else { break };
        for &neighbour in &graph[vertex] {
            if came_from[neighbour].is_none() {
                came_from[neighbour] = Some(vertex);
                reached.push(neighbour);
            }
        }
    }
    (reached, came_from)
}
