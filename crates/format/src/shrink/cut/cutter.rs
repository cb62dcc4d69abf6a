//! Goes through a case's old values, and copies those that a cut leaves.

use super::{Cut, Deletion, vertices};
use crate::Case;
use crate::language::{
    Description, Edge, Expr, Id, Item, Known, MOST_VALUES, Repeat, Sort, Value, Word, root_of,
};

/// The rows that another count loses as a consequence: the edges of deleted vertices.
pub struct DependentCut {
    count: Id,
    /// How many of that count's values had been passed by then.
    taken: usize,
    is_dropped: Vec<bool>,
}

/// What becomes of a row.
#[derive(Clone, Copy, PartialEq)]
enum RowEdit {
    Kept,
    Dropped,
    /// The row is merged into the row before it, in the repeat with this index.
    Merged(Id),
}

pub struct Cutter<'a> {
    description: &'a Description,
    cut: &'a Cut<'a>,
    dependent_cuts: Vec<DependentCut>,
    old: Vec<Vec<i128>>,
    /// How many of each column's old values have been passed.
    taken: Vec<usize>,
    new: Vec<Vec<i128>>,
    before: Known<'a>,
    after: Known<'a>,
    /// How many of the repeats around the current item are over the cut count.
    depth: usize,
}

impl<'a> Cutter<'a> {
    pub fn new(
        description: &'a Description,
        case: &Case,
        cut: &'a Cut,
        dependent_cuts: Vec<DependentCut>,
    ) -> Self {
        let count = description.variables.len();
        Self {
            description,
            cut,
            dependent_cuts,
            old: case.columns().into_owned(),
            taken: vec![0; count],
            new: vec![Vec::new(); count],
            before: description.nothing_known(),
            after: description.nothing_known(),
            depth: 0,
        }
    }

    /// The new columns, and all the dependent cuts that are now known.
    pub fn run(mut self) -> (Vec<Vec<i128>>, Vec<DependentCut>) {
        self.items(&self.description.body, RowEdit::Kept);
        (self.new, self.dependent_cuts)
    }

    fn items(&mut self, items: &[Item], row_edit: RowEdit) {
        let unless_merged = if row_edit == RowEdit::Kept { row_edit } else { RowEdit::Dropped };
        for item in items {
            match item {
                Item::Value(value) => self.value(value, row_edit),
                Item::Word(word) => self.word(word, if word.is_fixed() { unless_merged } else { row_edit }),
                Item::Edge(edge) => (0..2).for_each(|_| self.vertex(edge, unless_merged)),
                Item::Repeat(repeat) => self.repeat(repeat, row_edit),
                Item::OneOf(one_of) => {
                    let branch = self.take(one_of.id);
                    self.put(one_of.id, branch, unless_merged);
                    self.items(&one_of.branches[branch as usize].body, unless_merged);
                }
                Item::Literal(_) | Item::Require(_) | Item::Glue | Item::Newline => {}
            }
        }
    }

    fn value(&mut self, value: &Value, row_edit: RowEdit) {
        let variable = &self.description.variables[value.id];
        let old = self.take(value.id);
        let new = if variable.sort == Sort::Count {
            old - self.loss(value.id) as i128
        } else if self.cut.renumbers() && self.points_at_cut(value.id) {
            self.cut.renumbered(old, variable.range.low.clamp(0, 1))
        } else {
            old
        };
        let adds_up =
            variable.sort == Sort::Count || (variable.sort == Sort::Number && variable.root.is_none());
        self.put(
            value.id,
            new,
            if adds_up || row_edit == RowEdit::Kept { row_edit } else { RowEdit::Dropped },
        );
    }

    fn vertex(&mut self, edge: &Edge, row_edit: RowEdit) {
        let old = self.take(edge.id);
        let new = if self.points_at_cut(edge.id) { self.cut.renumbered(old, edge.first) } else { old };
        self.put(edge.id, new, row_edit);
    }

    fn word(&mut self, word: &Word, row_edit: RowEdit) {
        let length = self.take(word.length) as usize;
        let is_dropped = if self.is_cut(word.length) {
            mask(length, self.cut.gone.iter().copied())
        } else if word.is_fixed() {
            self.dropped_rows(&Expr::Number(1), &word.longest)
        } else {
            vec![false; length]
        };
        let old = &self.old[word.letters][self.taken[word.letters]..][..length];
        let new: Vec<i128> =
            old.iter().zip(is_dropped).filter(|(_, is_dropped)| !is_dropped).map(|(&it, _)| it).collect();
        self.taken[word.letters] += length;
        self.before.note_letters(word.length, word.letters, old);
        self.put(word.length, new.len() as i128, row_edit);
        if row_edit != RowEdit::Dropped {
            self.after.note_letters(word.length, word.letters, &new);
            self.new[word.letters].extend(new);
        }
    }

    fn repeat(&mut self, repeat: &Repeat, row_edit: RowEdit) {
        let rows = self.dropped_rows(&repeat.from, &repeat.to);
        let is_dropped = self.dropped_edges(repeat, rows.len()).unwrap_or(rows);
        let mut old_index = repeat.from.value(&self.before).unwrap_or(0);
        let mut new_index = repeat.from.value(&self.after).unwrap_or(0);
        let outer_depth = self.depth;
        let root = self.description.variables[repeat.index].root;
        self.depth += usize::from(self.points_at_cut(repeat.index));
        let row_edit = match row_edit {
            // The row's count has been added to that of the row before, so its elements join that row's.
            RowEdit::Merged(merged) if root.is_some_and(|count| count > merged) => RowEdit::Kept,
            RowEdit::Merged(_) => RowEdit::Dropped,
            _ => row_edit,
        };
        self.before.open(repeat.index, old_index);
        self.after.open(repeat.index, new_index);
        let merges = self.cut.deletion == Deletion::Merging && row_edit == RowEdit::Kept;
        let edit_of_dropped = if merges { RowEdit::Merged(repeat.index) } else { RowEdit::Dropped };
        for is_dropped in is_dropped {
            self.before.set(repeat.index, old_index);
            self.after.set(repeat.index, new_index);
            self.items(&repeat.body, if is_dropped { edit_of_dropped } else { row_edit });
            old_index = old_index.saturating_add(1);
            new_index = new_index.saturating_add((!is_dropped).into());
        }
        self.depth = outer_depth;
    }

    /// For each of the old rows from `from` to `to`, whether it goes.
    fn dropped_rows(&self, from: &Expr, to: &Expr) -> Vec<bool> {
        let rows = row_count(from, to, &self.before);
        let dependent_cut =
            root_of(&self.description.variables, to).and_then(|root| self.dependent_cut(root));
        if let Some(dependent_cut) =
            dependent_cut.filter(|dependent_cut| dependent_cut.is_dropped.len() == rows)
        {
            return dependent_cut.is_dropped.clone();
        }
        let lost = rows.saturating_sub(row_count(from, to, &self.after));
        let gone = if self.depth > 0 { self.cut.inner } else { self.cut.gone };
        let elements = self.before.latest(self.cut.count.id).clamp(1, u32::MAX.into()) as usize;
        let wanted = |nth: usize| {
            if lost == gone.len() {
                // With fewer rows than elements, as in `2..n`, the rows are those of the last elements.
                gone[nth].saturating_sub(elements.saturating_sub(rows))
            } else {
                // With a multiple, as in `2 * n`, they scale.
                (gone[0] as u128 * rows as u128 / elements as u128) as usize + nth
            }
        };
        mask(rows, (0..lost).map(|nth| wanted(nth).clamp(nth, rows - lost + nth)))
    }

    /// If the rows are the edges of a graph whose vertices are cut: for each, whether it goes.
    fn dropped_edges(&mut self, repeat: &Repeat, rows: usize) -> Option<Vec<bool>> {
        let is_dropped = repeat.body.iter().find_map(|item| match item {
            Item::Edge(edge) if self.points_at_cut(edge.id) => self.delete_vertices(edge, rows),
            _ => None,
        })?;
        if let Expr::Name(count) = repeat.to
            && count != self.cut.count.id
            && self.dependent_cut(count).is_none()
        {
            self.dependent_cuts.push(DependentCut {
                count,
                taken: self.taken[count],
                is_dropped: is_dropped.clone(),
            });
        }
        Some(is_dropped)
    }

    fn delete_vertices(&mut self, edge: &Edge, rows: usize) -> Option<Vec<bool>> {
        let n = usize::try_from(edge.vertices.value(&self.before)?).ok().filter(|&n| n <= MOST_VALUES)?;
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

    /// The dependent cut on the latest value of `count`.
    fn dependent_cut(&self, count: Id) -> Option<&DependentCut> {
        self.dependent_cuts
            .iter()
            .find(|dependent_cut| dependent_cut.count == count && dependent_cut.taken == self.taken[count])
    }

    /// By how much the latest value of `count` falls.
    fn loss(&self, count: Id) -> usize {
        if self.is_cut(count) {
            self.cut.gone.len()
        } else {
            self.dependent_cut(count).map_or(0, |dependent_cut| {
                dependent_cut.is_dropped.iter().filter(|&&is_dropped| is_dropped).count()
            })
        }
    }

    fn take(&mut self, id: Id) -> i128 {
        let value = self.old[id][self.taken[id]];
        self.taken[id] += 1;
        self.before.note(id, value);
        value
    }

    fn put(&mut self, id: Id, value: i128, row_edit: RowEdit) {
        match (row_edit, self.new[id].last_mut()) {
            (RowEdit::Kept, _) => self.new[id].push(value),
            (RowEdit::Merged(_), Some(last)) => *last += value,
            _ => return self.after.set(id, value),
        }
        self.after.note(id, value);
    }
}

fn row_count(from: &Expr, to: &Expr, known: &Known) -> usize {
    let (Some(from), Some(to)) = (from.value(known), to.value(known)) else { return 0 };
    let last_row = to.saturating_sub(from).clamp(-1, MOST_VALUES as i128);
    (last_row + 1) as usize
}

pub fn mask(length: usize, set: impl Iterator<Item = usize>) -> Vec<bool> {
    let mut mask = vec![false; length];
    set.filter(|&at| at < length).for_each(|at| mask[at] = true);
    mask
}
