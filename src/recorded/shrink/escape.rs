//! Passes for a small input that no single edit improves. Each gives a little in order to gain more.

use std::ops::Range;

use dissent_engine::space::{List, Purpose};

use super::editor::Editor;

/// Only inputs with this many numbers are tried, since these passes take quadratic time.
const MOST_NUMBERS: usize = 24;
const MOST_TAPES: usize = 500;
/// The ranks that a number may be given in return.
const RANKS: Range<u64> = 0..3;

/// Deletes an element or lowers a number, and changes another number to make up for it.
pub fn trade(editor: &mut Editor) {
    let numbers = editor.numbers();
    if numbers.len() > MOST_NUMBERS {
        return;
    }
    let elements: Vec<_> = editor.trace.lists.iter().flat_map(List::elements).collect();
    for &(at, draw) in &numbers {
        let neighbours =
            [draw.value - 1, draw.value + 1].map(|value| draw.domain.rank(draw.domain.nearest(value)));
        for rank in RANKS.chain(neighbours).filter(|&rank| rank != draw.rank()) {
            let deletes = elements.iter().filter(|element| !element.contains(&at)).any(|element| {
                editor.attempt(|tape| {
                    tape[at] = rank;
                    tape.drain(element.clone());
                })
            });
            let mut earlier = numbers.iter().filter(|(other, draw)| *other < at && draw.rank() > 0);
            if deletes
                || earlier.any(|&(other, _)| {
                    editor.attempt(|tape| (tape[other], tape[at]) = (tape[other] - 1, rank))
                })
            {
                return;
            }
        }
    }
}

/// Puts a small subtree from anywhere in the place of a larger one, and changes a number to make up for it.
pub fn regraft(editor: &mut Editor) {
    let numbers = editor.numbers();
    let nodes = editor.trace.nodes.clone();
    if numbers.len() > MOST_NUMBERS {
        return;
    }
    let mut grafts: Vec<Vec<u64>> = nodes.iter().map(|node| editor.tape[node.clone()].to_vec()).collect();
    grafts.sort_by_key(|graft| (graft.len(), graft.clone()));
    grafts.dedup();
    for node in &nodes {
        for graft in grafts.iter().filter(|graft| graft.len() < node.len()) {
            let grafted = |tape: &mut Vec<u64>| drop(tape.splice(node.clone(), graft.clone()));
            let Some(trace) = editor.preview(grafted) else { continue };
            if editor.attempt(grafted) || change_any_choice(editor, &trace.tape()) {
                return;
            }
        }
    }
}

fn change_any_choice(editor: &mut Editor, from: &[u64]) -> bool {
    let mut changes = (0..from.len()).flat_map(|at| RANKS.map(move |rank| (at, rank)));
    changes.any(|(at, rank)| {
        editor.attempt(|tape| {
            from.clone_into(tape);
            tape[at] = rank;
        })
    })
}

/// Tries every tape that is no longer and has only the lowest ranks, lightest first, if there are few of them.
pub fn all_lighter(editor: &mut Editor) {
    let highest = editor.tape.iter().copied().max().unwrap_or(0).min(RANKS.end - 1);
    let mut starts = vec![Vec::new()];
    let mut tapes = Vec::new();
    while let Some(start) = starts.pop() {
        let Some(trace) = editor.retrace(&start) else { continue };
        let tape = trace.tape();
        // Each tape is reached once: from the one that has a 0 in the place of its last other rank.
        for (at, draw) in trace.draws.iter().enumerate().skip(start.len()) {
            let last_rank = if draw.purpose == Purpose::Forced { 0 } else { draw.domain.last_rank() };
            starts.extend((1..=highest.min(last_rank)).map(|rank| [&tape[..at], &[rank]].concat()));
        }
        tapes.push(tape);
        if tapes.len() + starts.len() > MOST_TAPES {
            return;
        }
    }
    tapes.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    tapes.into_iter().any(|lighter| editor.attempt(|tape| *tape = lighter));
}
