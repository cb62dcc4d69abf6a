//! Passes that make numbers simpler.

use std::collections::BTreeMap;

use dissent_engine::space::{Draw, halvings};

use super::editor::Editor;

/// A failure may need a number of some parity, or a multiple of something.
const STRIDES: [i128; 9] = [2, 3, 4, 5, 7, 8, 10, 16, 256];
/// Up to this rank every value is tried.
const LOW_RANKS: u64 = 16;

/// A run of more numbers than this is made up only of those that are not yet the simplest.
const FEW_NUMBERS: usize = 16;

/// Sets runs of numbers to their simplest: all, then halves, quarters and so on.
pub fn spans_to_simplest(editor: &mut Editor) {
    for width in halvings(editor.numbers().len()).filter(|&width| width > 1) {
        editor.begin_again();
        let mut numbers = editor.numbers();
        numbers.retain(|(_, draw)| draw.offset() != 0 || width < FEW_NUMBERS);
        for run in numbers.chunks(width) {
            editor.set(run.iter().map(|(at, draw)| (*at, draw.domain.simplest())));
        }
    }
}

/// Numbers the values from 0 up, for a failure that depends only on how they compare.
pub fn to_their_order(editor: &mut Editor) {
    let mut ranges = BTreeMap::<_, Vec<usize>>::new();
    for (at, draw) in editor.numbers() {
        ranges.entry((draw.domain.low, draw.domain.high)).or_default().push(at);
    }
    for places in ranges.into_values() {
        let numbers: Vec<(usize, Draw)> =
            editor.numbers().into_iter().filter(|(at, _)| places.binary_search(at).is_ok()).collect();
        let mut values: Vec<i128> = numbers.iter().map(|(_, draw)| draw.value).collect();
        values.sort_unstable();
        values.dedup();
        let place_of = |draw: &Draw| values.partition_point(|&value| value < draw.value) as i128;
        editor.set(numbers.iter().map(|(at, draw)| (*at, draw.domain.simplest() + place_of(draw))));
    }
}

pub fn equal_ones(editor: &mut Editor) {
    let mut equal = BTreeMap::<_, Vec<usize>>::new();
    for (at, draw) in editor.numbers() {
        equal.entry(draw.value).or_default().push(at);
    }
    for places in equal.into_values().filter(|places| places.len() > 1) {
        // An operation's number may equal two keys by chance, so those of one range also go by themselves.
        let domain_at =
            |at: usize| editor.trace.draws.get(at).map(|draw| (draw.domain.low, draw.domain.high));
        let mut by_range = places.clone();
        by_range.sort_by_key(|&at| domain_at(at));
        let groups: Vec<&[usize]> = by_range.chunk_by(|&a, &b| domain_at(a) == domain_at(b)).collect();
        toward_simplest(editor, &places);
        for group in groups.into_iter().filter(|group| (2..places.len()).contains(&group.len())) {
            toward_simplest(editor, group);
        }
    }
}

pub fn each(editor: &mut Editor) {
    for (at, _) in editor.numbers() {
        toward_simplest(editor, &[at]);
    }
}

/// Moves all the numbers that are not yet plain by the same amount, or scales them all down.
pub fn all_together(editor: &mut Editor) {
    let far = |editor: &Editor| -> Vec<(usize, Draw)> {
        editor.numbers().into_iter().filter(|(_, draw)| draw.offset().abs() > 1).collect()
    };
    let numbers = far(editor);
    let nearest = numbers.iter().map(|(_, draw)| draw.offset().abs()).min().unwrap_or(0);
    editor.descend(nearest, |editor, left| {
        editor.set(
            numbers.iter().map(|(at, draw)| (*at, draw.value - draw.offset().signum() * (nearest - left))),
        )
    });
    while editor.set(far(editor).iter().map(|(at, draw)| (*at, draw.value - draw.offset() / 2))) {}
}

/// Lowers numbers in strides, for a failure that does not hold on a whole range of values.
pub fn by_strides(editor: &mut Editor) {
    for (at, _) in editor.numbers() {
        let Some(draw) = editor.lowerable(at) else { continue };
        if (0..draw.rank().min(LOW_RANKS)).any(|rank| editor.set([(at, draw.domain.value(rank))])) {
            continue;
        }
        for stride in STRIDES {
            let Some(draw) = editor.lowerable(at) else { break };
            let steps = draw.offset().abs() / stride;
            let with_left = |editor: &mut Editor, left: i128| {
                editor.set([(at, draw.value - draw.offset().signum() * stride * (steps - left))])
            };
            if steps > 0 && with_left(editor, steps - 1) {
                editor.descend(steps - 1, with_left);
            }
        }
    }
}

/// Gives all of `places` the simplest value that still fails, on their own side of it or on the other.
fn toward_simplest(editor: &mut Editor, places: &[usize]) {
    let Some(draw) = editor.lowerable(places[0]) else { return };
    let simplest = draw.domain.simplest();
    let side = draw.offset().signum();
    let distance = draw.offset().abs();
    let set =
        |editor: &mut Editor, offset: i128| editor.set(places.iter().map(|&at| (at, simplest + offset)));
    editor.descend(distance, |editor, distance| set(editor, side * distance));
    let Some(draw) = editor.lowerable(places[0]) else { return };
    set(editor, if draw.offset() < 0 { -draw.offset() } else { 1 - draw.offset() });
}
