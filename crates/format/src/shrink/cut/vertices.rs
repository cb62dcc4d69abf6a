//! What becomes of a graph's edges when some of its vertices are deleted.

use std::collections::HashSet;

use super::Cut;
use super::cutter::mask;
use crate::components::Components;
use crate::language::Edge;

/// Moves the `ends` of edges off the cut vertices where it can, and tells for each edge whether it goes.
pub fn delete(cut: &Cut, rules: &Edge, n: usize, ends: &mut [i128]) -> Vec<bool> {
    let mut merger = Merger {
        is_cut: mask(n, cut.gone.iter().copied()),
        first: rules.first,
        components: Components::new(n),
    };
    let is_contracted: Vec<bool> =
        ends.chunks(2).map(|pair| cut.renumbers() && merger.contract(pair)).collect();
    let mut is_dropped = Vec::new();
    let mut seen = HashSet::new();
    for (pair, is_contracted) in ends.chunks_mut(2).zip(is_contracted) {
        let [a, b] = merger.leaders(pair);
        let is_new_loop = a == b && pair[0] != pair[1];
        let is_lost = is_contracted || merger.is_cut(a) || merger.is_cut(b) || is_new_loop;
        let is_repeat = !is_lost && rules.simple && !seen.insert(rules.identity([a, b]));
        is_dropped.push(is_lost || is_repeat);
        pair.copy_from_slice(&[rules.first + a as i128, rules.first + b as i128]);
    }
    is_dropped
}

struct Merger {
    is_cut: Vec<bool>,
    first: i128,
    components: Components,
}

impl Merger {
    fn is_cut(&self, vertex: usize) -> bool {
        self.is_cut[vertex]
    }

    /// The vertices, from 0, that an edge's ends have merged into.
    fn leaders(&mut self, pair: &[i128]) -> [usize; 2] {
        [pair[0], pair[1]].map(|end| self.components.leader((end - self.first) as usize))
    }

    /// Merges a cut end into the other end, and returns whether that used the edge up.
    fn contract(&mut self, pair: &[i128]) -> bool {
        let [a, b] = self.leaders(pair);
        if self.is_cut(a) {
            self.components.join(a, b)
        } else if self.is_cut(b) {
            self.components.join(b, a)
        } else {
            false
        }
    }
}
