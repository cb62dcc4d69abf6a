//! Passes that bring simpler things to the front, so that one bug ends in one input from any start.

use std::ops::Range;

use dissent_engine::space::{List, Trace};

use super::editor::{Editor, pairs_among};

type SpansIn = fn(&Trace) -> Vec<Range<usize>>;

/// Sorts the elements of each list.
pub fn lists(editor: &mut Editor) {
    editor.each(
        |trace| trace.lists.len(),
        |editor, list| {
            let list = editor.trace.lists[list].clone();
            editor.attempt(|tape| {
                let mut elements: Vec<&[u64]> = list.elements().map(|element| &tape[element]).collect();
                elements.sort_unstable();
                let sorted = elements.concat();
                tape.splice(list.span_of(0..list.length()), sorted);
            });
            false
        },
    );
}

/// Swaps two elements, two lists or two subtrees.
pub fn parts(editor: &mut Editor) {
    let kinds: [SpansIn; 3] = [
        |trace| trace.lists.iter().flat_map(List::elements).collect(),
        |trace| trace.lists.iter().map(List::span).collect(),
        |trace| trace.nodes.clone(),
    ];
    for spans_in in kinds {
        let mut spans = spans_in(&editor.trace);
        for (a, b) in pairs_among(spans.len()) {
            if b < spans.len() && swap(editor, spans[a].clone(), spans[b].clone()) {
                spans = spans_in(&editor.trace);
            }
        }
    }
}

/// Swaps two values wherever they stand, and then any two numbers.
pub fn numbers(editor: &mut Editor) {
    let mut numbers = editor.numbers();
    for (a, b) in pairs_among(numbers.len()) {
        let (Some(&(first, x)), Some(&(second, y))) = (numbers.get(a), numbers.get(b)) else { continue };
        if x.domain != y.domain || x.rank() <= y.rank() {
            continue;
        }
        let twins = numbers
            .iter()
            .filter(|(_, draw)| draw.domain == x.domain && [x.value, y.value].contains(&draw.value));
        let renamed = twins.map(|(at, draw)| (*at, if draw.value == x.value { y.value } else { x.value }));
        if editor.set(renamed) || editor.set([(first, y.value), (second, x.value)]) {
            numbers = editor.numbers();
        }
    }
}

fn swap(editor: &mut Editor, first: Range<usize>, second: Range<usize>) -> bool {
    first.end <= second.start
        && editor.attempt(|tape| {
            let between = first.end..second.start;
            let swapped = [&tape[second.clone()], &tape[between], &tape[first.clone()]].concat();
            tape.splice(first.start..second.end, swapped);
        })
}
