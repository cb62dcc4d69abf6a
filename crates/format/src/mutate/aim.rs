//! Moves that try to make the two sides of a comparison equal. Each guesses how a side comes from the input.

use super::{Editor, Id, Slot, Sort};

/// A guess at the edit, given what a side was and what it should be.
type Guess = fn(&mut Editor, i128, i128) -> Option<()>;

const GUESSES: [Guess; 10] = [
    is_a_field,
    is_a_field,
    is_a_field,
    is_any_field,
    is_a_sum,
    is_a_sum,
    is_a_sum,
    is_a_weighted_sum,
    is_a_product,
    is_an_exclusive_or,
];

pub fn equalize(editor: &mut Editor, left: i128, right: i128) {
    let (actual, wanted) = if editor.choices.one_in(2) { (left, right) } else { (right, left) };
    // The comparison may ask which is larger.
    let wanted = wanted + editor.choices.pick(&[0, 0, 0, 0, -1, 1]);
    if editor.choices.pick(&GUESSES)(editor, actual, wanted).is_none() {
        is_a_sum(editor, actual, wanted);
    }
}

/// Guesses that the side is a field, and sets one or all of the fields that have its value.
fn is_a_field(editor: &mut Editor, actual: i128, wanted: i128) -> Option<()> {
    let mut edits = Vec::new();
    for id in editor.editable() {
        let (Some(actual), Some(wanted)) = (as_stored(editor, id, actual), as_stored(editor, id, wanted))
        else {
            continue;
        };
        let places = editor.columns[id].iter().enumerate().filter(|&(_, &value)| value == actual);
        edits.extend(places.map(|(at, _)| (Slot { id, at }, wanted)));
    }
    let (slot, wanted) = *edits.get(editor.choices.below(edits.len()))?;
    if editor.choices.one_in(4) {
        // The edits are made from the last, since a string's length comes before the letters that it may take away.
        edits.into_iter().rev().for_each(|(slot, wanted)| editor.set(slot, wanted));
    } else {
        editor.set_however_large(slot, wanted);
    }
    Some(())
}

fn is_any_field(editor: &mut Editor, _: i128, wanted: i128) -> Option<()> {
    let slot = editor.any_slot()?;
    editor.set(slot, as_stored(editor, slot.id, wanted)?);
    Some(())
}

/// Guesses that the side is a sum. What one field has no room for goes to those before it. Letters go round the
/// alphabet instead.
fn is_a_sum(editor: &mut Editor, actual: i128, wanted: i128) -> Option<()> {
    let slot = editor.any_slot()?;
    let mut left = (wanted - actual) * editor.choices.pick(&[1, 1, -1]);
    let length = editor.columns[slot.id].len();
    let is_a_letter = editor.description.variables[slot.id].sort == Sort::Letters;
    if is_a_letter && editor.choices.one_in(2) {
        editor.set(slot, (editor.value(slot) + left).rem_euclid(editor.range(slot.id).width()));
        return Some(());
    }
    for at in (0..=slot.at).rev().chain(slot.at + 1..length) {
        let before = editor.columns[slot.id][at];
        let slot = Slot { at, ..slot };
        editor.set(slot, before + left);
        left -= editor.value(slot) - before;
        if left == 0 {
            break;
        }
    }
    Some(())
}

fn is_a_weighted_sum(editor: &mut Editor, actual: i128, wanted: i128) -> Option<()> {
    let slot = editor.any_slot()?;
    let other = editor.any_slot()?;
    let weight = match editor.choices.below(3) {
        0 => editor.value(other),
        1 => editor.between(2, 10),
        _ => 1 << editor.choices.below((wanted - actual).abs().max(1).ilog2() as usize + 1),
    };
    let step = (wanted - actual).checked_div(weight)? * editor.choices.pick(&[1, 1, -1]);
    editor.set(slot, editor.value(slot) + step);
    Some(())
}

fn is_a_product(editor: &mut Editor, actual: i128, wanted: i128) -> Option<()> {
    let slot = editor.any_slot()?;
    editor.set(slot, editor.value(slot).checked_mul(wanted)?.checked_div(actual)?);
    Some(())
}

fn is_an_exclusive_or(editor: &mut Editor, actual: i128, wanted: i128) -> Option<()> {
    let slot = editor.any_slot()?;
    editor.set(slot, editor.value(slot) ^ actual ^ wanted);
    Some(())
}

/// A program sees a letter's code, where a case has its place in the alphabet.
fn as_stored(editor: &Editor, id: Id, seen: i128) -> Option<i128> {
    let variable = &editor.description.variables[id];
    let place = variable.alphabet.iter().position(|&letter| i128::from(u32::from(letter)) == seen);
    let stored = place.map_or(seen, |place| place as i128);
    variable.range.contains(stored).then_some(stored)
}
