//! Cases that are near a given one. A move edits the columns freely, and one more walk makes them legal again.

mod aim;
mod complete;
mod rows;
mod values;

use dissent_engine::space::Choices;

use self::complete::Completion;
use super::ambiguity::legal_case;
use super::language::{Description, Id, Interval, Sort, Variable, letters_of};
use super::shapes::Pattern;
use super::slot::Slot;
use crate::Case;

/// What a move makes up has no larger counts.
const MADE_UP_SIZE: usize = 8;
/// No count grows past this, unless a comparison asks for that very count to be another.
const LARGEST_BY_CHANCE: i128 = 1_024;

type Move = fn(&mut Editor);

/// Each move is as likely as the number of times that it stands here.
const MOVES: [Move; 16] = [
    values::draw_anew,
    values::draw_anew,
    values::draw_anew,
    values::nudge,
    values::nudge,
    values::nudge,
    values::copy_another,
    values::copy_another,
    values::swap,
    values::fill_span,
    values::arrange_span,
    values::splice,
    rows::repeat,
    rows::repeat,
    rows::delete,
    rows::swap,
];

pub struct Mutation<'a> {
    pub parent: &'a Case,
    /// Another case to take values from.
    pub donor: &'a Case,
    /// Two numbers that the program compared on the parent, and that are to become equal.
    pub aim: Option<[i64; 2]>,
}

pub fn mutated(description: &Description, mutation: &Mutation, choices: &mut Choices) -> Option<Case> {
    let columns = mutation.parent.streams().map(Vec::from_iter).collect();
    let mut editor = Editor { description, columns, donor: mutation.donor, choices };
    let blind_moves = match mutation.aim {
        Some([left, right]) => {
            aim::equalize(&mut editor, left.into(), right.into());
            usize::from(editor.choices.one_in(8))
        }
        None => editor.choices.pick(&[1, 1, 1, 2, 2, 3, 5]),
    };
    for _ in 0..blind_moves {
        editor.choices.pick(&MOVES)(&mut editor);
    }
    let Editor { columns, .. } = editor;
    let pattern = &Pattern::any(description, choices);
    legal_case(description, &mut Completion::new(description, pattern, columns, MADE_UP_SIZE))
        .ok()
        .filter(|case| case != mutation.parent)
}

struct Editor<'a, 'c> {
    description: &'a Description,
    columns: Vec<Vec<i128>>,
    donor: &'a Case,
    choices: &'a mut Choices<'c>,
}

impl Editor<'_, '_> {
    /// The variables that have a value which could be another.
    fn editable(&self) -> impl Iterator<Item = Id> {
        let variables = &self.description.variables;
        (0..variables.len()).filter(|&id| {
            variables[id].sort != Sort::Index
                && variables[id].range.width() > 1
                && !self.columns[id].is_empty()
        })
    }

    /// A long column is likelier than a single value, but not by its whole length.
    fn any_slot(&mut self) -> Option<Slot> {
        let shares = |id: Id| std::iter::repeat_n(id, 1 + self.columns[id].len().ilog2() as usize);
        let ids: Vec<Id> = self.editable().flat_map(shares).collect();
        let id = *ids.get(self.choices.below(ids.len()))?;
        Some(Slot { id, at: self.choices.below(self.columns[id].len()) })
    }

    /// A span that starts at `at`, mostly a short one.
    fn span_from(&mut self, at: usize, length: usize) -> std::ops::Range<usize> {
        let most = self.choices.pick(&[1, 2, 4, length]).min(length - at);
        at..at + 1 + self.choices.below(most)
    }

    fn value(&self, slot: Slot) -> i128 {
        self.columns[slot.id][slot.at]
    }

    fn range(&self, id: Id) -> Interval {
        self.description.variables[id].range
    }

    fn between(&mut self, low: i128, high: i128) -> i128 {
        Interval { low, high }.draw(self.choices)
    }

    /// Sets a value, as near to `value` as its variable allows.
    fn set(&mut self, slot: Slot, value: i128) {
        let is_a_count = self.description.variables[slot.id].sort == Sort::Count;
        let value = if is_a_count { value.min(LARGEST_BY_CHANCE.max(self.value(slot))) } else { value };
        self.set_however_large(slot, value);
    }

    fn set_however_large(&mut self, slot: Slot, value: i128) {
        let value = self.range(slot.id).nearest(value);
        let variables = &self.description.variables;
        if variables.get(letters_of(slot.id)).is_some_and(Variable::is_letters) {
            rows::resize_string(self, slot, value as usize);
        }
        self.columns[slot.id][slot.at] = value;
    }
}
