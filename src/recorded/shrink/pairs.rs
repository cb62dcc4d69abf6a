//! Passes for two numbers that depend on each other.

use dissent_engine::space::Draw;

use super::editor::{Editor, pairs_among};

/// Lowers two numbers by the same amount, which keeps their difference.
pub fn together(editor: &mut Editor) {
    shift_pairs(editor, 1);
}

/// Lowers a number and raises a later one, which keeps their sum.
pub fn move_value(editor: &mut Editor) {
    shift_pairs(editor, -1);
}

/// Deletes an element, and adds its number to another from the same range.
pub fn merge_elements(editor: &mut Editor) {
    while merge_one(editor) {}
}

fn merge_one(editor: &mut Editor) -> bool {
    let numbers = editor.numbers();
    let elements: Vec<_> = editor.trace.lists.iter().flat_map(|list| list.elements()).collect();
    let mut merge = |(from, gone): (usize, Draw), (into, kept): (usize, Draw)| {
        if editor.is_spent() {
            return false;
        }
        // Inner lists come later, so the last is the smallest element that holds it.
        let element = elements.iter().rfind(|element| element.contains(&from));
        let Some(element) = element.filter(|element| gone.domain == kept.domain && !element.contains(&into))
        else {
            return false;
        };
        editor.attempt(|tape| {
            tape[into] = kept.domain.rank(kept.domain.wrapped(kept.value + gone.value));
            tape.drain(element.clone());
        })
    };
    pairs_among(numbers.len()).any(|(a, b)| merge(numbers[a], numbers[b]) || merge(numbers[b], numbers[a]))
}

/// The first of each pair moves toward its simplest, and the second moves with it, times `sign`.
fn shift_pairs(editor: &mut Editor, sign: i128) {
    let numbers = editor.numbers();
    for (first, second) in pairs_among(numbers.len()).map(|(a, b)| (numbers[a].0, numbers[b].0)) {
        let (Some(a), Some(&b)) = (editor.lowerable(first), editor.trace.draws.get(second)) else { continue };
        let step = -a.offset().signum();
        let room = if sign * step > 0 { b.domain.high - b.value } else { b.value - b.domain.low };
        let most = a.offset().abs().min(room);
        let with_left = |editor: &mut Editor, left: i128| {
            let shift = step * (most - left);
            editor.set([(first, a.value + shift), (second, b.value + sign * shift)])
        };
        if most > 0 && !with_left(editor, 0) && with_left(editor, most - 1) {
            editor.descend(most - 1, with_left);
        }
    }
}
