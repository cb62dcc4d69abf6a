//! Moves on whole rows, or on the letters of a string. They keep the counts in step.

use std::ops::Range;

use super::{Editor, Id, LARGEST_BY_CHANCE, Slot, Sort};
use crate::language::{length_of, letters_of};

/// Columns whose values stand side by side.
struct Table {
    rows: usize,
    /// Each column with the number of its values in a row.
    members: Vec<(Id, usize)>,
    /// The variables that say how many rows there are.
    counts: Vec<Slot>,
    span: Range<usize>,
}

pub fn repeat(editor: &mut Editor) {
    let Some(table) = Table::any(editor).filter(|table| (table.rows as i128) < LARGEST_BY_CHANCE) else {
        return;
    };
    let times = editor.choices.pick(&[1, 1, 1, 2, 7]);
    for &(id, width) in &table.members {
        let span = table.span.start * width..table.span.end * width;
        let copies = editor.columns[id][span.clone()].repeat(times);
        editor.columns[id].splice(span.end..span.end, copies);
    }
    table.recount(editor, (times * table.span.len()) as i128);
}

pub fn delete(editor: &mut Editor) {
    let Some(table) = Table::any(editor) else { return };
    for &(id, width) in &table.members {
        editor.columns[id].drain(table.span.start * width..table.span.end * width);
    }
    table.recount(editor, -(table.span.len() as i128));
}

pub fn swap(editor: &mut Editor) {
    let Some(table) = Table::any(editor) else { return };
    let one = table.span.start;
    let other = editor.choices.below(table.rows);
    for (id, width) in table.members {
        (0..width).for_each(|part| editor.columns[id].swap(one * width + part, other * width + part));
    }
}

/// Adds letters to the string that has this length, or takes some away, so that those after it stay as they are.
pub fn resize_string(editor: &mut Editor, length: Slot, wanted: usize) {
    let letters = letters_of(length.id);
    let start = editor.columns[length.id][..length.at].iter().sum::<i128>() as usize;
    let old = start..start + editor.value(length) as usize;
    let Some(mut string) = editor.columns[letters].get(old.clone()).map(<[i128]>::to_vec) else { return };
    let kinds = editor.range(letters).width() as usize;
    string.resize_with(wanted, || editor.choices.below(kinds) as i128);
    editor.columns[letters].splice(old, string);
}

impl Table {
    fn any(editor: &mut Editor) -> Option<Self> {
        let slot = editor.any_slot()?;
        let variable = &editor.description.variables[slot.id];
        match variable.within.last() {
            Some(&index) if !variable.is_letters() || editor.choices.one_in(2) => {
                Self::of_repeat(editor, slot, index)
            }
            _ if !variable.is_letters() => None,
            _ => Self::of_string(editor, slot),
        }
    }

    fn of_repeat(editor: &mut Editor, slot: Slot, index: Id) -> Option<Self> {
        let variables = &editor.description.variables;
        let columns = &editor.columns;
        let rows = match variables[slot.id].sort {
            Sort::Vertices => columns[slot.id].len() / 2,
            _ if !variables[slot.id].is_letters() => columns[slot.id].len(),
            _ => columns[length_of(slot.id)].len(),
        };
        let count = variables[index].root;
        let is_alongside =
            |&other: &Id| other == index || (count.is_some() && variables[other].root == count);
        let is_a_member = |&id: &Id| {
            variables[id].within.iter().any(is_alongside) && columns[id].len().checked_rem(rows) == Some(0)
        };
        let members =
            (0..variables.len()).filter(is_a_member).map(|id| (id, columns[id].len() / rows)).collect();
        let counts = count.and_then(|id| Self::any_value_of(editor, id)).into_iter().collect();
        let first = editor.choices.below(rows);
        (rows > 0).then(|| Self { rows, members, counts, span: editor.span_from(first, rows) })
    }

    fn of_string(editor: &mut Editor, letter: Slot) -> Option<Self> {
        let lengths = length_of(letter.id);
        let rows = editor.columns[letter.id].len();
        let mut ends = editor.columns[lengths].iter().scan(0, |end, &length| {
            *end += length as usize;
            Some(*end)
        });
        let (at, end) = ends.by_ref().enumerate().find(|&(_, end)| end > letter.at)?;
        let count =
            editor.description.variables[lengths].fixed.as_ref().and_then(|fixed| fixed.names().pop());
        let mut counts = vec![Slot { id: lengths, at }];
        counts.extend(count.and_then(|id| Self::any_value_of(editor, id)));
        Some(Self {
            rows,
            members: vec![(letter.id, 1)],
            counts,
            span: editor.span_from(letter.at, end.min(rows)),
        })
    }

    fn any_value_of(editor: &mut Editor, id: Id) -> Option<Slot> {
        let length = editor.columns[id].len();
        (length > 0).then(|| Slot { id, at: editor.choices.below(length) })
    }

    fn recount(&self, editor: &mut Editor, change: i128) {
        for slot in &self.counts {
            if let Some(count) = editor.columns[slot.id].get_mut(slot.at) {
                *count = (*count + change).max(0);
            }
        }
    }
}
