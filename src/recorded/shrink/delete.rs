//! Passes that make the tape shorter.

use dissent_engine::space::halvings;

use super::editor::Editor;

/// In a longer tape, only narrow blocks are tried.
const SHORT_TAPE: usize = 40;
const NARROW: usize = 4;

/// Deletes runs of a list's elements: all, then halves, quarters and so on.
pub fn elements(editor: &mut Editor) {
    editor.each(
        |trace| trace.lists.len(),
        |editor, list| {
            let length = |editor: &Editor| editor.trace.lists.get(list).map_or(0, |list| list.length());
            for width in halvings(length(editor)) {
                editor.begin_again();
                let mut end = length(editor);
                while end > 0 && !editor.is_spent() {
                    let start = end.saturating_sub(width);
                    editor.delete(editor.trace.lists[list].span_of(start..end));
                    end = start.min(length(editor));
                }
            }
            false
        },
    );
}

/// Puts a subtree in the place of a tree that it is part of.
pub fn above_subtrees(editor: &mut Editor) {
    editor.each(
        |trace| trace.nodes.len(),
        |editor, node| {
            let tree = editor.trace.nodes[node].clone();
            let later = editor.trace.nodes[node + 1..].iter();
            let mut subtrees: Vec<_> = later.take_while(|part| part.start < tree.end).cloned().collect();
            subtrees.sort_by_key(|part| part.len());
            subtrees.into_iter().any(|part| {
                editor.attempt(|tape| {
                    tape.drain(part.end..tree.end);
                    tape.drain(tree.start..part.start);
                })
            })
        },
    );
}

/// Joins a list and the next one.
pub fn between_lists(editor: &mut Editor) {
    editor.each(
        |trace| trace.lists.len(),
        |editor, list| {
            let end = editor.trace.lists[list].span().end;
            let next =
                editor.trace.lists[list..].iter().map(|list| list.span().start).find(|&start| start >= end);
            next.is_some_and(|start| editor.delete(end - 1..start))
        },
    );
}

/// Deletes an element, and lowers the numbers that may be the places of later ones.
pub fn and_renumber(editor: &mut Editor) {
    editor.each(
        |trace| trace.lists.len(),
        |editor, list| {
            let numbers = editor.numbers();
            let elements: Vec<_> = editor.trace.lists[list].elements().collect();
            (0..).zip(elements).any(|(index, element)| {
                editor.attempt(|tape| {
                    for (at, draw) in numbers.iter().filter(|(_, draw)| draw.value > index) {
                        tape[*at] = draw.domain.rank(draw.domain.nearest(draw.value - 1));
                    }
                    tape.drain(element);
                })
            })
        },
    );
}

/// Deletes any run of choices, for a generator that loops or recurses in a way of its own.
pub fn blocks(editor: &mut Editor) {
    editor.each(
        |trace| trace.draws.len(),
        |editor, start| {
            let length = editor.tape.len();
            let narrow = 1..=if length <= SHORT_TAPE { length } else { NARROW };
            let mut widths = halvings(length - start).chain(narrow).filter(|width| start + width <= length);
            widths.any(|width| editor.delete(start..start + width))
        },
    );
}
