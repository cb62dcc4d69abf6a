//! Goes through a case's old values, and copies those that a cut leaves.

use std::ops::Range;

use super::{Cut, vertices};
use crate::space::described::Case;
use crate::space::described::language::{
    Description, Edge, Expr, Id, Item, MOST_VALUES, Repeat, Rule, Sort, Value, Word, root_of,
};

/// The rows that another count loses as a consequence: the edges of deleted vertices.
pub struct Knock {
    count: Id,
    /// How many of that count's values had been passed by then.
    taken: usize,
    is_dropped: Vec<bool>,
}

pub struct Cutter<'a> {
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

impl<'a> Cutter<'a> {
    pub fn new(description: &'a Description, case: &Case, cut: &'a Cut, knocks: Vec<Knock>) -> Self {
        let count = description.variables.len();
        Self {
            description,
            cut,
            knocks,
            old: case.columns().into_owned(),
            taken: vec![0; count],
            new: vec![Vec::new(); count],
            old_names: vec![0; count],
            new_names: vec![0; count],
            depth: 0,
        }
    }

    /// The new columns, and all the knocks that are now known.
    pub fn run(mut self) -> (Vec<Vec<i128>>, Vec<Knock>) {
        self.items(&self.description.body, true);
        (self.new, self.knocks)
    }

    fn items(&mut self, items: &[Item], keep: bool) {
        for item in items {
            match item {
                Item::Value(value) => self.value(value, keep),
                Item::Word(word) => self.word(word, keep),
                Item::Edge(edge) => {
                    self.vertex(edge, keep);
                    self.vertex(edge, keep);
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

    fn value(&mut self, value: &Value, keep: bool) {
        let variable = &self.description.variables[value.id];
        let old = self.take(value.id);
        let new = if variable.sort == Sort::Count {
            old - self.loss(value.id) as i128
        } else if self.cut.renumbers && self.points_at_cut(value.id) {
            self.cut.renumbered(old, variable.range.low.clamp(0, 1))
        } else {
            old
        };
        self.put(value.id, new, keep);
    }

    fn vertex(&mut self, edge: &Edge, keep: bool) {
        let old = self.take(edge.id);
        let new = if self.points_at_cut(edge.id) { self.cut.renumbered(old, edge.first) } else { old };
        self.put(edge.id, new, keep);
    }

    fn word(&mut self, word: &Word, keep: bool) {
        let length = self.take(word.length) as usize;
        let is_dropped = if self.is_cut(word.length) {
            mask(length, self.cut.span.clone())
        } else if word.shortest == word.longest {
            self.dropped_rows(&Expr::Number(1), &word.longest)
        } else {
            vec![false; length]
        };
        self.put(word.length, (is_dropped.len() - count_true(&is_dropped)) as i128, keep);
        for is_dropped in is_dropped {
            let letter = self.take(word.letters);
            self.put(word.letters, letter, keep && !is_dropped);
        }
    }

    fn repeat(&mut self, repeat: &Repeat, keep: bool) {
        let rows = self.dropped_rows(&repeat.from, &repeat.to);
        let is_dropped = self.dropped_edges(repeat, rows.len()).unwrap_or(rows);
        let mut old_index = repeat.from.value(&self.old_names).unwrap_or(0);
        let mut new_index = repeat.from.value(&self.new_names).unwrap_or(0);
        let outer_depth = self.depth;
        if self.points_at_cut(repeat.index) {
            self.depth += 1;
        }
        for is_dropped in is_dropped {
            self.old_names[repeat.index] = old_index;
            self.new_names[repeat.index] = new_index;
            self.items(&repeat.body, keep && !is_dropped);
            old_index = old_index.saturating_add(1);
            if !is_dropped {
                new_index = new_index.saturating_add(1);
            }
        }
        self.depth = outer_depth;
    }

    /// For each of the old rows from `from` to `to`, whether it goes.
    fn dropped_rows(&self, from: &Expr, to: &Expr) -> Vec<bool> {
        let rows = row_count(from, to, &self.old_names);
        let knock = root_of(&self.description.variables, to).and_then(|root| self.knock(root));
        if let Some(knock) = knock.filter(|knock| knock.is_dropped.len() == rows) {
            return knock.is_dropped.clone();
        }
        let lost = rows.saturating_sub(row_count(from, to, &self.new_names));
        let start = self.first_lost_row(rows, lost).min(rows - lost);
        mask(rows, start..start + lost)
    }

    fn first_lost_row(&self, rows: usize, lost: usize) -> usize {
        let span = if self.depth > 0 { &self.cut.inner } else { &self.cut.span };
        let elements = self.old_names[self.cut.count.id].clamp(1, u32::MAX.into()) as usize;
        if lost == span.len() {
            // With fewer rows than elements, as in `2..n`, the rows are those of the last elements.
            let without_a_row = elements.saturating_sub(rows);
            span.start.saturating_sub(without_a_row)
        } else {
            // With a multiple, as in `2 * n`, they scale.
            (span.start as u128 * rows as u128 / elements as u128) as usize
        }
    }

    /// If the rows are the edges of a graph whose vertices are cut: for each, whether it goes.
    fn dropped_edges(&mut self, repeat: &Repeat, rows: usize) -> Option<Vec<bool>> {
        let is_dropped = repeat.rules.iter().find_map(|rule| match rule {
            Rule::Graph(edge) if self.points_at_cut(edge.id) => self.delete_vertices(edge, rows),
            _ => None,
        })?;
        if let Expr::Name(count) = repeat.to
            && count != self.cut.count.id
            && self.knock(count).is_none()
        {
            self.knocks.push(Knock { count, taken: self.taken[count], is_dropped: is_dropped.clone() });
        }
        Some(is_dropped)
    }

    fn delete_vertices(&mut self, edge: &Edge, rows: usize) -> Option<Vec<bool>> {
        let n = usize::try_from(edge.vertices.value(&self.old_names)?).ok().filter(|&n| n <= MOST_VALUES)?;
        let start = self.taken[edge.id];
        Some(vertices::delete(self.cut, edge, n, &mut self.old[edge.id][start..start + 2 * rows]))
    }

    /// Whether the latest value of `count` is the one being cut.
    fn is_cut(&self, count: Id) -> bool {
        count == self.cut.count.id && self.taken[count] == self.cut.count.at + 1
    }

    fn points_at_cut(&self, id: Id) -> bool {
        self.description.variables[id].root.is_some_and(|root| self.is_cut(root))
    }

    /// The knock on the latest value of `count`.
    fn knock(&self, count: Id) -> Option<&Knock> {
        self.knocks.iter().find(|knock| knock.count == count && knock.taken == self.taken[count])
    }

    /// By how much the latest value of `count` falls.
    fn loss(&self, count: Id) -> usize {
        if self.is_cut(count) {
            self.cut.span.len()
        } else {
            self.knock(count).map_or(0, |knock| count_true(&knock.is_dropped))
        }
    }

    fn take(&mut self, id: Id) -> i128 {
        self.old_names[id] = self.old[id][self.taken[id]];
        self.taken[id] += 1;
        self.old_names[id]
    }

    fn put(&mut self, id: Id, value: i128, keep: bool) {
        self.new_names[id] = value;
        if keep {
            self.new[id].push(value);
        }
    }
}

fn row_count(from: &Expr, to: &Expr, names: &[i128]) -> usize {
    let (Some(from), Some(to)) = (from.value(names), to.value(names)) else { return 0 };
    let last_row = to.saturating_sub(from).clamp(-1, MOST_VALUES as i128);
    (last_row + 1) as usize
}

fn mask(length: usize, span: Range<usize>) -> Vec<bool> {
    (0..length).map(|at| span.contains(&at)).collect()
}

fn count_true(mask: &[bool]) -> usize {
    mask.iter().filter(|&&is_set| is_set).count()
}
