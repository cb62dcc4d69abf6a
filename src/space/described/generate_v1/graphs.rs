//! Trees and graphs: paths, stars, caterpillars and the like, sparse and dense.

use std::collections::HashSet;

use crate::space::Choices;
use crate::space::described::language::Edge;

type Pair = [usize; 2];

/// `count` edges on the vertices below `n`. The count must be one that the graph's rules allow.
pub fn edges(choices: &mut Choices, rules: &Edge, n: usize, count: usize) -> Vec<Pair> {
    let is_forest = rules.acyclic && !rules.directed;
    // Edges are made from a lower to a higher vertex, which keeps them acyclic, and relabelled at the end.
    let mut edges = Vec::with_capacity(count);
    if rules.connected || is_forest || choices.one_in(2) {
        let span = if n <= 4 * count { n } else { count + 1 };
        edges = tree(choices, span);
        if edges.len() > count {
            choices.shuffle(&mut edges);
            edges.truncate(count);
        }
    }
    let may_point_back = rules.directed && !rules.acyclic;
    if may_point_back && choices.one_in(2) {
        edges.iter_mut().filter(|_| choices.one_in(2)).for_each(|edge| edge.reverse());
    }
    if rules.simple {
        add_simple(choices, &mut edges, n, count, may_point_back);
    } else {
        add_any(choices, &mut edges, n, count, rules.acyclic);
    }
    if n <= 4 * count && !choices.one_in(4) {
        let mut labels: Vec<usize> = (0..n).collect();
        choices.shuffle(&mut labels);
        edges.as_flattened_mut().iter_mut().for_each(|end| *end = labels[*end]);
    }
    if !choices.one_in(4) {
        choices.shuffle(&mut edges);
    }
    if !rules.directed && !choices.one_in(4) {
        edges.iter_mut().filter(|_| choices.one_in(2)).for_each(|edge| edge.reverse());
    }
    edges
}

fn tree(choices: &mut Choices, n: usize) -> Vec<Pair> {
    let (shape, spine, arity) = (choices.below(9), 1 + choices.below(n), 2 + choices.below(3));
    let parent = |vertex: usize| match shape {
        0..=2 => choices.below(vertex),
        // A path, a star, and a deep tree with short branches.
        3 => vertex - 1,
        4 => 0,
        5 => vertex - 1 - choices.below(vertex.min(arity)),
        // A caterpillar, and a spider.
        6 if vertex < spine => vertex - 1,
        6 => choices.below(spine),
        7 => vertex.saturating_sub(arity),
        _ => (vertex - 1) / arity,
    };
    (1..n).map(parent).zip(1..).map(|(parent, vertex)| [parent, vertex]).collect()
}

fn add_simple(choices: &mut Choices, edges: &mut Vec<Pair>, n: usize, count: usize, is_ordered: bool) {
    if edges.len() == count {
        return;
    }
    let mut used: HashSet<Pair> = edges.iter().copied().collect();
    // Crowding the edges into a corner makes a dense part in a sparse graph.
    let crowded = (2 * count).isqrt() + 2;
    let n = if choices.one_in(4) { n.min(crowded) } else { n };
    if (n as u64 - 1) * n as u64 <= 8 * count as u64 {
        let all = (0..n).flat_map(|a| (if is_ordered { 0 } else { a }..n).map(move |b| [a, b]));
        let mut free: Vec<Pair> = all.filter(|pair| pair[0] != pair[1] && !used.contains(pair)).collect();
        choices.shuffle(&mut free);
        free.truncate(count - edges.len());
        edges.extend(free);
    }
    // At most a quarter of the pairs are ever taken here, so a fuzzer's constant choices need few steps too.
    while edges.len() < count {
        let (mut a, mut b) = (choices.below(n), choices.below(n));
        loop {
            let pair = if is_ordered || a < b { [a, b] } else { [b, a] };
            if a != b && used.insert(pair) {
                break edges.push(pair);
            }
            (a, b) = if b + 1 < n { (a, b + 1) } else { ((a + 1) % n, 0) };
        }
    }
}

/// Adds edges that may repeat, and that may be loops unless the graph is acyclic.
fn add_any(choices: &mut Choices, edges: &mut Vec<Pair>, n: usize, count: usize, is_acyclic: bool) {
    while edges.len() < count {
        let edge = if !edges.is_empty() && choices.one_in(8) {
            choices.pick(edges)
        } else if is_acyclic {
            let to = 1 + choices.below(n - 1);
            [choices.below(to), to]
        } else {
            [choices.below(n), choices.below(n)]
        };
        edges.push(edge);
    }
}
