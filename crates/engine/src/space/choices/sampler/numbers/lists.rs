//! Whole lists of numbers in one style. Most inputs are mostly such lists, so each style has a quick way to fill one.

use super::{Span, Style};
use crate::space::split_mix::SplitMix;

/// In a longer list, what is costly is done to only so many numbers.
pub const SHORT: usize = 64;
/// A list in a costly style has only so many different numbers, and goes on with repeats of them.
const DIFFERENT: usize = 16;
const MANY_DIFFERENT: usize = 256;

pub fn drawn(random: &mut SplitMix, length: usize, span: Span, style: Style) -> Vec<u64> {
    match style {
        Style::Window { first, last } => uniform(random, length, first, last),
        Style::AnyWidth if length > MANY_DIFFERENT => {
            repeating::<MANY_DIFFERENT>(random, length, span, style)
        }
        Style::Rising => running(random, length, span.simplest, |number, step| span.above(number, step)),
        Style::Falling => running(random, length, span.last, u64::saturating_sub),
        Style::Edges | Style::Round | Style::Mixed if length > DIFFERENT => {
            repeating::<DIFFERENT>(random, length, span, style)
        }
        _ => {
            let mut latest = None;
            (0..length).map(|_| *latest.insert(style.fresh(random, span, latest))).collect()
        }
    }
}

/// Has long runs of the list repeat what is `period` places before.
pub fn make_periodic(random: &mut SplitMix, numbers: &mut [u64], period: usize) {
    let run = period + 1 + random.below(numbers.len());
    for run in numbers.chunks_mut(run) {
        let mut done = period;
        while done < run.len() {
            run.copy_within(..done.min(run.len() - done), done);
            done *= 2;
        }
    }
}

fn repeating<const COUNT: usize>(random: &mut SplitMix, length: usize, span: Span, style: Style) -> Vec<u64> {
    let different = [(); COUNT].map(|()| style.fresh(random, span, None));
    by_quarters(random, length, |quarter| different[quarter as usize % COUNT])
}

fn uniform(random: &mut SplitMix, length: usize, first: u64, last: u64) -> Vec<u64> {
    /// Up to this many values, a quarter of a word leaves a bias of under one part in 64.
    const NARROW: u64 = 1 << 10;
    let count = (last - first) as u128 + 1;
    if last - first < NARROW {
        return by_quarters(random, length, |quarter| first + ((quarter * count as u64) >> 16));
    }
    // A copy of the generator can stay in a register.
    let mut random = SplitMix::new(random.word(), 0);
    (0..length).map(move |_| first + ((random.quick_word() as u128 * count) >> 64) as u64).collect()
}

/// Each number is made from 16 random bits.
#[inline(always)]
fn by_quarters(random: &mut SplitMix, length: usize, number: impl Fn(u64) -> u64) -> Vec<u64> {
    let mut random = SplitMix::new(random.word(), 0);
    let four = move |_| {
        let word = random.quick_word();
        [number(word & 0xffff), number(word >> 16 & 0xffff), number(word >> 32 & 0xffff), number(word >> 48)]
    };
    let mut numbers = (0..length.div_ceil(4)).map(four).collect::<Vec<_>>().into_flattened();
    numbers.truncate(length);
    numbers
}

/// Each number is `next` of the one before and a step of up to 3.
fn running(
    random: &mut SplitMix,
    length: usize,
    mut number: u64,
    next: impl Fn(u64, u64) -> u64,
) -> Vec<u64> {
    let mut numbers = uniform(random, length, 0, 3);
    for step in &mut numbers {
        number = next(number, *step);
        *step = number;
    }
    numbers
}
