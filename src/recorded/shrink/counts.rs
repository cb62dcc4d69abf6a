//! A number that says how many others follow, as in `n = range(..)` and then a loop.

use dissent_engine::space::{Draw, halvings};

use super::editor::Editor;

/// It takes a run of the generator to tell whether a number is a count, so only the first are asked.
const MOST_ASKED: usize = 200;
const MOST_WORDS_ASKED: usize = 12;
/// The highest values of the words that rand asks for.
const WORDS: [u64; 2] = [u32::MAX as u64, u64::MAX];
/// What is counted may begin after this many other choices, and still be cut in wide runs.
const LEAD: usize = 3;

/// Lowers each count, and deletes as many of the things that it counts.
pub fn with_what_they_count(editor: &mut Editor) {
    let places: Vec<usize> = editor.numbers().iter().map(|&(at, _)| at).take(MOST_ASKED).collect();
    for at in places {
        let Some(count) = editor.lowerable(at).filter(|draw| draw.offset() > 0) else { continue };
        for items in halvings(count.offset().min(editor.tape.len() as i128) as usize) {
            if !cut(editor, at, items) && items > 1 && freed_by(editor, at, 1).is_none() {
                break;
            }
        }
    }
}

/// The count's rank when it is lower by `items`, and how many choices the generator then leaves unmade.
fn freed_by(editor: &Editor, at: usize, items: usize) -> Option<(u64, usize)> {
    let count = editor.lowerable(at).filter(|count| count.offset() >= items as i128)?;
    let rank = count.domain.rank(count.value - items as i128);
    let freed = editor.tape.len().checked_sub(editor.preview(|tape| tape[at] = rank)?.draws.len())?;
    (freed > 0).then_some((rank, freed))
}

/// Tries to take out `items` at each place after the count. Returns whether it is a count.
fn cut(editor: &mut Editor, at: usize, items: usize) -> bool {
    let mut start = at + 1;
    let mut is_count = false;
    while let Some((rank, freed)) =
        freed_by(editor, at, items).filter(|(_, freed)| start + freed <= editor.tape.len())
    {
        is_count = true;
        let count = editor.trace.draws[at].value as usize;
        let as_one_block = |tape: &mut Vec<u64>| {
            tape[at] = rank;
            tape.drain(start..start + freed);
        };
        // Several arrays of the same length, one after another, each lose the same places.
        let arrays = freed / items;
        let has_arrays = arrays > 1
            && count <= editor.tape.len()
            && start + (arrays - 1) * count + items <= editor.tape.len();
        let from_each_array = |tape: &mut Vec<u64>| {
            tape[at] = rank;
            for first in (0..arrays).rev().map(|array| start + array * count) {
                tape.drain(first..first + items);
            }
        };
        if !(editor.attempt(as_one_block) || (has_arrays && editor.attempt(from_each_array))) {
            start += if start <= at + LEAD { 1 } else { items };
        }
    }
    is_count
}

/// rand scales a word to its range, so only the choices that it leaves unmade tell by how much a count has fallen.
pub fn scaled_from_words(editor: &mut Editor) {
    let is_a_word = |draw: &Draw| draw.domain.low == 0 && WORDS.contains(&draw.domain.last_rank());
    let words = editor.numbers().into_iter().filter(|(_, draw)| is_a_word(draw));
    for at in words.map(|(at, _)| at).take(MOST_WORDS_ASKED).collect::<Vec<_>>() {
        let mut fall = editor.tape.get(at).copied().unwrap_or(0);
        let mut tried = 0;
        while let Some(freed) = freed_by_a_word(editor, at, fall) {
            if freed != tried {
                editor.begin_again();
                cut_by_a_word(editor, at, fall);
            }
            tried = freed;
            fall /= 2;
        }
    }
}

/// How many choices the generator leaves unmade when a word is lower by `fall`, if any.
fn freed_by_a_word(editor: &Editor, at: usize, fall: u64) -> Option<usize> {
    let lowered = editor.tape.get(at)?.saturating_sub(fall);
    let left = editor.preview(|tape| tape[at] = lowered)?.draws.len();
    editor.tape.len().checked_sub(left).filter(|&freed| freed > 0)
}

fn cut_by_a_word(editor: &mut Editor, at: usize, fall: u64) {
    let mut start = at + 1;
    while let Some(freed) =
        freed_by_a_word(editor, at, fall).filter(|freed| start + freed <= editor.tape.len())
    {
        let is_cut = editor.attempt(|tape| {
            tape[at] = tape[at].saturating_sub(fall);
            tape.drain(start..start + freed);
        });
        if !is_cut {
            start += if start <= at + LEAD { 1 } else { freed };
        }
    }
}
