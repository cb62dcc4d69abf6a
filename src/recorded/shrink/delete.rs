//! Passes that make the tape shorter.

use std::collections::BTreeSet;
use std::ops::Range;

use dissent_engine::space::{Draw, List, halvings};

use super::editor::{Editor, pairs_among};

/// In a longer tape, only narrow blocks are tried.
const SHORT_TAPE: usize = 40;
const NARROW: usize = 4;
const MANY_LISTS: usize = 8;
const LONG_LIST: usize = 8;
const MOST_KINDS: u64 = 64;

/// Deletes runs of a list's elements: all, then halves, quarters and so on.
pub fn elements(editor: &mut Editor) {
    editor.each(
        |trace| trace.lists.len(),
        |editor, list| {
            let length = |editor: &Editor| editor.trace.lists.get(list).map_or(0, |list| list.length());
            for width in halvings(length(editor)) {
                // A short list does not begin again, or thousands of them would each get their tries.
                if length(editor) >= LONG_LIST {
                    editor.begin_again();
                }
                let mut end = length(editor);
                while end > 0 && !editor.is_spent() {
                    let start = end.saturating_sub(width);
                    let is_deleted = editor.delete(editor.trace.lists[list].span_of(start..end));
                    // The few tries that a long tape gets are spread over all of it.
                    let stride =
                        if is_deleted { width } else { width.max(length(editor).div_ceil(editor.tries())) };
                    end = end.saturating_sub(stride).min(length(editor));
                }
            }
            false
        },
    );
}

/// Deletes a power of two of a list's elements, which leaves the same tail to code that works in blocks.
pub fn whole_blocks(editor: &mut Editor) {
    editor.each(
        |trace| trace.lists.len(),
        |editor, list| {
            let list = editor.trace.lists[list].clone();
            let length = list.length();
            let widths = (1..usize::BITS).rev().map(|power| 1 << power).filter(|&width| width < length);
            widths
                .flat_map(|width| [0..width, length - width..length])
                .any(|block| editor.delete(list.span_of(block)))
        },
    );
}

/// Deletes all the elements of a long list that begin with the same choice, as one kind of operation does. The last
/// element stays, since it may be the one that shows the failure.
pub fn kinds_of_element(editor: &mut Editor) {
    editor.each(
        |trace| trace.lists.len(),
        |editor, list| {
            let (list, draws) = (&editor.trace.lists[list], &editor.trace.draws);
            let kind = |element: &Range<usize>| {
                draws[element.clone()]
                    .get(1)
                    .filter(|first| first.domain.last_rank() < MOST_KINDS)
                    .map(Draw::rank)
            };
            let mut elements: Vec<_> = list.elements().map(|element| (kind(&element), element)).collect();
            let Some((_, last)) = elements.pop().filter(|_| list.length() >= LONG_LIST) else { return false };
            let kinds = BTreeSet::from_iter(elements.iter().filter_map(|&(kind, _)| kind));
            let all = list.span().start..last.start;
            kinds.into_iter().rev().any(|deleted| {
                editor.attempt(|tape| {
                    let others = elements.iter().filter(|(kind, _)| *kind != Some(deleted));
                    let kept: Vec<u64> =
                        others.flat_map(|(_, element)| &tape[element.clone()]).copied().collect();
                    tape.splice(all.clone(), kept);
                })
            })
        },
    );
}

/// Deletes as many elements from the start of two lists, or from their end. Two that are nearly the same may fail only
/// while they stay so.
pub fn from_two_lists(editor: &mut Editor) {
    for (first, second) in pairs_among(editor.trace.lists.len()) {
        let both = |editor: &Editor| {
            let [one, other] = [first, second].map(|at| editor.trace.lists.get(at).cloned());
            one.zip(other).filter(|(one, other)| one.span().end <= other.span().start && !editor.is_spent())
        };
        let shorter =
            |editor: &Editor| both(editor).map_or(0, |(one, other)| one.length().min(other.length()));
        for width in halvings(shorter(editor)) {
            for is_at_the_end in [false, true] {
                let Some((one, other)) = both(editor).filter(|_| shorter(editor) >= width) else { continue };
                let span = |list: &List| {
                    let start = if is_at_the_end { list.length() - width } else { 0 };
                    list.span_of(start..start + width)
                };
                editor.attempt(|tape| {
                    [span(&other), span(&one)].into_iter().for_each(|span| drop(tape.drain(span)))
                });
            }
        }
    }
}

/// Empties many inner lists at once, where there are too many to go through one by one.
pub fn inner_lists(editor: &mut Editor) {
    let spans = |editor: &Editor| {
        let lists = &editor.trace.lists;
        let is_innermost =
            |&at: &usize| lists.get(at + 1).is_none_or(|next| next.span().start >= lists[at].span().end);
        let innermost = (0..lists.len()).filter(is_innermost).map(|at| &lists[at]);
        innermost
            .map(|list| list.span_of(0..list.length()))
            .filter(|span| !span.is_empty())
            .collect::<Vec<_>>()
    };
    for width in halvings(spans(editor).len()).filter(|&width| width >= MANY_LISTS) {
        editor.begin_again();
        // The later ones go first, so that the places of the others stay as they are.
        for run in spans(editor).rchunks(width) {
            let Some(between) = run.first().zip(run.last()).map(|(first, last)| first.start..last.end) else {
                continue;
            };
            editor.attempt(|tape| {
                let between = between.start.min(tape.len())..between.end.min(tape.len());
                let gaps = run.windows(2).filter_map(|pair| tape.get(pair[0].end..pair[1].start));
                let kept: Vec<u64> = gaps.flatten().copied().collect();
                tape.splice(between, kept);
            });
        }
    }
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
