//! Orders and patterns for the values of an array or the letters of a string.

use dissent_engine::space::Choices;

use super::Context;
use crate::shapes::long_runs;

pub type Arrangement = fn(&mut Choices, &mut [i128]);

/// These arrangements keep the values that there are.
const ORDERS: [Arrangement; 8] =
    [rising, rising, falling, falling, nearly_rising, rising_then_falling, rotated, zigzag];
const PATTERNS: [Arrangement; 6] =
    [palindrome, nearly_a_palindrome, periodic, nearly_periodic, long_runs, long_runs];

/// Picks an arrangement. Half of the time there is none.
pub fn any(context: &mut Context, is_distinct: bool) -> Option<Arrangement> {
    match context.choices.below(4) {
        2 => Some(context.choices.pick(&ORDERS)),
        3 if !is_distinct => Some(context.choices.pick(&PATTERNS)),
        _ => None,
    }
}

pub fn rising(_: &mut Choices, values: &mut [i128]) {
    values.sort_unstable();
}

pub fn falling(_: &mut Choices, values: &mut [i128]) {
    values.sort_unstable_by(|a, b| b.cmp(a));
}

fn nearly_rising(choices: &mut Choices, values: &mut [i128]) {
    rising(choices, values);
    if choices.one_in(2) {
        return swap_two(choices, values);
    }
    let end = choices.below(values.len() + 1);
    values[choices.below(end)..end].reverse();
}

fn rising_then_falling(choices: &mut Choices, values: &mut [i128]) {
    let (before, after) = values.split_at_mut(choices.below(values.len()));
    rising(choices, before);
    falling(choices, after);
}

fn rotated(choices: &mut Choices, values: &mut [i128]) {
    rising(choices, values);
    values.rotate_left(choices.below(values.len()));
}

fn zigzag(_: &mut Choices, values: &mut [i128]) {
    for at in 1..values.len() {
        let should_rise = at % 2 == 1;
        if (values[at - 1] < values[at]) != should_rise {
            values.swap(at - 1, at);
        }
    }
}

fn palindrome(_: &mut Choices, values: &mut [i128]) {
    mirror(values);
}

fn nearly_a_palindrome(choices: &mut Choices, values: &mut [i128]) {
    but_for_one(palindrome, choices, values);
}

fn periodic(choices: &mut Choices, values: &mut [i128]) {
    let longest = if choices.one_in(4) { values.len() / 2 } else { values.len().min(5) };
    let period = 1 + choices.below(longest);
    for at in period..values.len() {
        values[at] = values[at - period];
    }
}

fn nearly_periodic(choices: &mut Choices, values: &mut [i128]) {
    but_for_one(periodic, choices, values);
}

fn but_for_one(arrange: Arrangement, choices: &mut Choices, values: &mut [i128]) {
    let at = choices.below(values.len());
    let Some(&spared) = values.get(at) else { return };
    arrange(choices, values);
    values[at] = spared;
}

pub fn swap_two(choices: &mut Choices, values: &mut [i128]) {
    if !values.is_empty() {
        values.swap(choices.below(values.len()), choices.below(values.len()));
    }
}

pub fn mirror<T: Copy>(values: &mut [T]) {
    for at in 0..values.len() / 2 {
        values[values.len() - 1 - at] = values[at];
    }
}
