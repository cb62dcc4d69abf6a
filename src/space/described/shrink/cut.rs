//! Deletes elements: lowers a count, drops the rows that it no longer covers, and renumbers whatever
//! points past them. The result may be illegal; a repair comes next.

use std::collections::HashSet;
use std::ops::Range;

use crate::space::described::Case;
use crate::space::described::language::{
    Description, Edge, Expr, Id, Item, MOST_VALUES, Repeat, Rule, Sort, Word, root_of,
};
use crate::space::described::rules::Components;

pub struct Cut {
    pub count: Id,
    /// Which of the count's values, if it is itself repeated.
    pub occurrence: usize,
    /// The elements to delete, counted from 0.
    pub span: Range<usize>,
    /// The same for a use of the count within another: the columns, where `span` is the rows.
    pub inner: Range<usize>,
    /// Whether pointers follow their elements and a deleted vertex merges into a neighbour. If not,
    /// values stay as they are and a deleted vertex takes its edges with it.
    pub renumbers: bool,
}

/// The rows that another count loses as a consequence: the edges of deleted vertices.
struct Knock {
    count: Id,
    occurrence: usize,
    is_dropped: Vec<bool>,
}

pub fn cut(description: &Description, case: &Case, cut: &Cut) -> Vec<Vec<i128>> {
    let run = |knocks: Vec<Knock>| {
        let count = case.columns.len();
        let mut cutter = Cutter {
            description,
            cut,
            knocks,
            old: case.columns.clone(),
            taken: vec![0; count],
            new: vec![Vec::new(); count],
            old_names: vec![0; count],
            new_names: vec![0; count],
            depth: 0,
        };
        cutter.items(&description.body, true);
        cutter
    };
    // The number of edges is read before the edges are, so it takes a first run to learn it.
    let first = run(Vec::new());
    if first.knocks.is_empty() { first.new } else { run(first.knocks).new }
}

struct Cutter<'a> {
    description: &'a Description,
    cut: &'a Cut,
    knocks: Vec<Knock>,
    old: Vec<Vec<i128>>,
    /// How many of each column's old values have been passed.
    taken: Vec<usize>,
    new: Vec<Vec<i128>>,
    old_names: Vec<i128>,
    new_names: Vec<i128>,
    /// How many of the repeats around the current item are over the cut count.
    depth: usize,
}

impl Cutter<'_> {
    fn items(&mut self, items: &[Item], keep: bool) {
        for item in items {
            match item {
                Item::Value(value) => {
                    let old = self.take(value.id);
                    let new = match self.description.variables[value.id].sort {
                        Sort::Count => old - self.loss(value.id) as i128,
                        _ if self.cut.renumbers && self.points_at_cut(value.id) => {
                            self.renumbered(old, self.description.variables[value.id].range.low.clamp(0, 1))
                        }
                        _ => old,
                    };
                    self.put(value.id, new, keep);
                }
                Item::Word(word) => self.word(word, keep),
                Item::Edge(edge) => {
                    for _ in 0..2 {
                        let old = self.take(edge.id);
                        self.put(
                            edge.id,
                            if self.points_at_cut(edge.id) { self.renumbered(old, edge.first) } else { old },
                            keep,
                        );
                    }
                }
                Item::Repeat(repeat) => self.repeat(repeat, keep),
                Item::OneOf(one_of) => {
                    let branch = self.take(one_of.id);
                    self.put(one_of.id, branch, keep);
                    self.items(&one_of.branches[branch as usize].body, keep);
                }
                Item::Literal(_) | Item::Require(..) | Item::Newline => {}
            }
        }
    }

    fn word(&mut self, word: &Word, keep: bool) {
        let length = self.take(word.length) as usize;
        let is_dropped = match self.is_cut(word.length) {
            true => mask(length, self.cut.span.clone()),
            false if word.shortest == word.longest => self.dropped(&Expr::Number(1), &word.longest),
            false => vec![false; length],
        };
        self.put(word.length, is_dropped.iter().filter(|&&is_dropped| !is_dropped).count() as i128, keep);
        for is_dropped in is_dropped {
            let letter = self.take(word.letters);
            self.put(word.letters, letter, keep && !is_dropped);
        }
    }

    fn repeat(&mut self, repeat: &Repeat, keep: bool) {
        let mut is_dropped = self.dropped(&repeat.from, &repeat.to);
        for rule in &repeat.rules {
            if let Rule::Graph(edge) = rule
                && self.points_at_cut(edge.id)
                && let Some(edges) = self.delete_vertices(edge, is_dropped.len())
            {
                if let Expr::Name(count) = repeat.to
                    && count != self.cut.count
                    && self.knock(count).is_none()
                {
                    let occurrence = self.taken[count].wrapping_sub(1);
                    self.knocks.push(Knock { count, occurrence, is_dropped: edges.clone() });
                }
                is_dropped = edges;
                break;
            }
        }
        let (index, is_over_cut) = (repeat.index, usize::from(self.points_at_cut(repeat.index)));
        let [mut old, mut new] =
            [&self.old_names, &self.new_names].map(|names| repeat.from.value(names).unwrap_or(0));
        self.depth += is_over_cut;
        for is_dropped in is_dropped {
            (self.old_names[index], self.new_names[index]) = (old, new);
            self.items(&repeat.body, keep && !is_dropped);
            (old, new) = (old.saturating_add(1), new.saturating_add((!is_dropped).into()));
        }
        self.depth -= is_over_cut;
    }

    /// For each of the old rows from `from` to `to`, whether it goes.
    fn dropped(&self, from: &Expr, to: &Expr) -> Vec<bool> {
        let rows = |names: &[i128]| {
            let last =
                to.value(names).zip(from.value(names)).map_or(-1, |(to, from)| to.saturating_sub(from));
            (last.clamp(-1, MOST_VALUES as i128) + 1) as usize
        };
        let count = rows(&self.old_names);
        let lost = count.saturating_sub(rows(&self.new_names));
        let knock = root_of(&self.description.variables, to).and_then(|root| self.knock(root));
        if let Some(knock) = knock.filter(|knock| knock.is_dropped.len() == count) {
            return knock.is_dropped.clone();
        }
        let span = if self.depth > 0 { &self.cut.inner } else { &self.cut.span };
        let elements = self.old_names[self.cut.count].clamp(1, u32::MAX.into()) as usize;
        // With fewer rows than elements, as in `2..n`, the rows are the last ones; with a multiple, they scale.
        let start = match lost == span.len() {
            true => span.start.saturating_sub(elements.saturating_sub(count)),
            false => (span.start as u128 * count as u128 / elements as u128) as usize,
        };
        let start = start.min(count - lost);
        mask(count, start..start + lost)
    }

    /// Takes the cut vertices out of the next `rows` edges, and tells which of those go.
    fn delete_vertices(&mut self, edge: &Edge, rows: usize) -> Option<Vec<bool>> {
        let n = usize::try_from(edge.vertices.value(&self.old_names)?).ok().filter(|&n| n <= MOST_VALUES)?;
        let ends = &mut self.old[edge.id][self.taken[edge.id]..][..2 * rows];
        let (is_cut, number) =
            (|vertex: usize| self.cut.span.contains(&vertex), |end: i128| (end - edge.first) as usize);
        let mut components = Components::new(n);
        let mut merge = |pair: &[i128]| {
            let (a, b) = (components.leader(number(pair[0])), components.leader(number(pair[1])));
            if is_cut(a) { components.join(a, b) } else { is_cut(b) && components.join(b, a) }
        };
        let mut is_dropped: Vec<bool> =
            ends.chunks(2).map(|pair| self.cut.renumbers && merge(pair)).collect();
        let mut seen = HashSet::new();
        for (pair, is_dropped) in ends.chunks_mut(2).zip(&mut is_dropped) {
            let [a, b] = [pair[0], pair[1]].map(|end| components.leader(number(end)));
            let is_new_loop = a == b && pair[0] != pair[1];
            (pair[0], pair[1]) = (edge.first + a as i128, edge.first + b as i128);
            let key = if edge.directed || a < b { (a, b) } else { (b, a) };
            *is_dropped =
                *is_dropped || is_cut(a) || is_cut(b) || is_new_loop || edge.simple && !seen.insert(key);
        }
        Some(is_dropped)
    }

    /// Whether the latest value of `count` is the one being cut.
    fn is_cut(&self, count: Id) -> bool {
        count == self.cut.count && self.taken[count] == self.cut.occurrence + 1
    }

    fn points_at_cut(&self, id: Id) -> bool {
        self.description.variables[id].root.is_some_and(|root| self.is_cut(root))
    }

    fn knock(&self, count: Id) -> Option<&Knock> {
        self.knocks
            .iter()
            .find(|knock| knock.count == count && knock.occurrence.wrapping_add(1) == self.taken[count])
    }

    /// By how much the latest value of `count` falls.
    fn loss(&self, count: Id) -> usize {
        let knocked =
            || self.knock(count).map_or(0, |knock| knock.is_dropped.iter().filter(|&&gone| gone).count());
        if self.is_cut(count) { self.cut.span.len() } else { knocked() }
    }

    /// A pointer to a deleted element moves to the next one that stays.
    fn renumbered(&self, pointer: i128, first: i128) -> i128 {
        pointer - (pointer - first - self.cut.span.start as i128).clamp(0, self.cut.span.len() as i128)
    }

    fn take(&mut self, id: Id) -> i128 {
        self.old_names[id] = self.old[id][self.taken[id]];
        self.taken[id] += 1;
        self.old_names[id]
    }

    fn put(&mut self, id: Id, value: i128, keep: bool) {
        self.new_names[id] = value;
        self.new[id].extend(keep.then_some(value));
    }
}

fn mask(length: usize, span: Range<usize>) -> Vec<bool> {
    (0..length).map(|at| span.contains(&at)).collect()
}
