//! Moves that change values where they stand.

use super::{Editor, Slot, Sort};

pub fn draw_anew(editor: &mut Editor) {
    let Some(slot) = editor.any_slot() else { return };
    let mut range = editor.range(slot.id);
    if editor.description.variables[slot.id].sort == Sort::Count {
        range = range.around(0, 2 * editor.value(slot) + 2);
    }
    let of_any_magnitude = 1 << editor.choices.below(range.width().ilog2() as usize + 1);
    let near = match editor.choices.below(8) {
        0 => range.around(range.low, 1),
        1 => range.around(range.high, 1),
        2 => range.around(0, 4),
        3 => range.around(0, of_any_magnitude),
        4 => range.around(of_any_magnitude, 1),
        _ => range,
    };
    let value = editor.between(near.low, near.high);
    editor.set(slot, value);
}

/// Changes a value by a step of any magnitude, so that a comparison can be closed in on.
pub fn nudge(editor: &mut Editor) {
    let Some(slot) = editor.any_slot() else { return };
    let is_a_number = editor.description.variables[slot.id].sort == Sort::Number;
    let bits =
        if is_a_number && editor.choices.one_in(2) { editor.range(slot.id).width().ilog2() } else { 2 };
    let step = editor.choices.pick(&[-1, 1]) << editor.choices.below(bits as usize);
    editor.set(slot, editor.value(slot) + step);
}

/// Makes a value equal to another, or next to it.
pub fn copy_another(editor: &mut Editor) {
    let (Some(to), Some(mut from)) = (editor.any_slot(), editor.any_slot()) else { return };
    if to.at > 0 && editor.choices.one_in(2) {
        from = Slot { at: to.at - 1, ..to };
    }
    let value = editor.value(from) + editor.choices.pick(&[0, 0, -1, 1]);
    editor.set(to, value);
}

pub fn swap(editor: &mut Editor) {
    let Some(Slot { id, at }) = list_slot(editor) else { return };
    let other = editor.choices.below(editor.columns[id].len());
    editor.columns[id].swap(at, other);
}

/// Fills a span with its first value, or counting up or down from that.
pub fn fill_span(editor: &mut Editor) {
    let Some(slot) = list_slot(editor) else { return };
    let first = editor.value(slot);
    let step = editor.choices.pick(&[0, 0, 1, -1]);
    for (at, count) in editor.span_from(slot.at, editor.columns[slot.id].len()).zip(0..) {
        editor.set(Slot { at, ..slot }, first + step * count);
    }
}

pub fn arrange_span(editor: &mut Editor) {
    let Some(Slot { id, at }) = list_slot(editor) else { return };
    let length = editor.columns[id].len();
    let span = if editor.choices.one_in(3) { 0..length } else { editor.span_from(at, length) };
    let values = &mut editor.columns[id][span];
    match editor.choices.below(4) {
        0 => values.sort_unstable(),
        1 => values.sort_unstable_by_key(|&value| -value),
        2 => values.reverse(),
        _ => values.rotate_left(1),
    }
}

/// Overwrites a span with one from the donor, or from anywhere in this case.
pub fn splice(editor: &mut Editor) {
    let (Some(to), Some(from)) = (list_slot(editor), list_slot(editor)) else { return };
    let span_to_copy: Vec<i128> = match editor.choices.one_in(2) {
        true => editor.donor.streams().nth(to.id).into_iter().flatten().skip(to.at).collect(),
        false => editor.columns[from.id][from.at..].to_vec(),
    };
    for (at, value) in editor.span_from(to.at, editor.columns[to.id].len()).zip(span_to_copy) {
        editor.set(Slot { at, ..to }, value);
    }
}

/// A slot in a list, and never a count. Moving counts about would part them from what they count.
fn list_slot(editor: &mut Editor) -> Option<Slot> {
    editor.any_slot().filter(|slot| editor.description.variables[slot.id].sort != Sort::Count)
}
