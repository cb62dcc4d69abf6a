//! What the numbers of one case are like. Each range in it gets a style, so that an operation, a key and
//! a length need not all be small together.

mod lists;

use std::hint::select_unpredictable;

use super::text;
use crate::space::choices::Domain;
use crate::space::round_numbers::{
    Between, end_of_a_type, ending_in_a_run, power_of_ten, power_of_two, square,
};
use crate::space::split_mix::SplitMix;

/// A choice among fewer options than this is left uniform, since it may be what ends a recursion.
const FEWEST_TO_BIAS: u64 = 7;
const ALPHABETS: [u64; 10] = [2, 2, 3, 3, 4, 6, 10, 16, 100, 1000];
/// How many earlier numbers can come again.
const MEMORY: usize = 8;

#[derive(Clone, Copy)]
enum Style {
    /// Numbers are uniform on the whole range, or on a few values around the simplest.
    Window {
        first: u64,
        last: u64,
    },
    /// Any number of bits is as likely as any other.
    AnyWidth,
    /// Numbers are the ends of the range, and powers of two.
    Edges,
    /// Numbers are powers of ten, their multiples and the like, or next to one.
    Round,
    /// Each number is a little above the one before, or a little below.
    Rising,
    Falling,
    /// Bytes are characters.
    Text(text::Style),
    /// Each number gets another of these styles.
    Mixed,
}

/// A domain as the sampler sees it: each value is its distance from the lowest, which fits in a word.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub last: u64,
    simplest: u64,
}

pub struct Numbers {
    random: SplitMix,
    salt: u64,
    /// Whether all ranges have the same style.
    is_alike: bool,
    /// This many in eight numbers repeat an earlier one.
    echoes: usize,
    /// If this is not 0, a repeated number is the one this far back.
    period: usize,
    count: usize,
    /// The latest numbers, each with the last value of its span.
    recent: [(u64, u64); MEMORY],
    /// The two latest spans with their styles, since keys and values take turns.
    styles: [(Span, Style); 2],
}

impl Numbers {
    #[inline]
    pub fn new(random: &mut SplitMix, salt: u64) -> Self {
        let (echoes, period) =
            random.pick(&[(0, 0), (0, 0), (0, 0), (0, 0), (0, 0), (1, 0), (4, 0), (4, 0), (7, 1)]);
        Self {
            random: SplitMix::new(random.word(), 0),
            salt,
            is_alike: random.one_in(2),
            echoes,
            period: period * (1 + random.below(4)),
            count: 0,
            recent: [(0, 0); MEMORY],
            styles: [(Span::default(), Style::Mixed); 2],
        }
    }

    #[inline(always)]
    pub fn next(&mut self, span: Span) -> u64 {
        if span.last < FEWEST_TO_BIAS {
            return self.random.up_to(span.last);
        }
        let style = self.style_of(span);
        let latest = if matches!(style, Style::Window { .. }) { None } else { self.latest(span) };
        let mut number = style.fresh(&mut self.random, span, latest);
        if self.echoes > 0 {
            let (back, step) = self.echo(self.count);
            let (its_last, earlier) = self.recent[self.count.wrapping_sub(back) % MEMORY];
            number = select_unpredictable(
                (back > 0) & (its_last == span.last),
                span.nudged(earlier, step),
                number,
            );
        }
        self.remember(span, number);
        number
    }

    /// Draws a list of numbers.
    pub fn several(&mut self, length: usize, span: Span) -> Vec<u64> {
        let style = if span.last < FEWEST_TO_BIAS {
            Style::Window { first: 0, last: span.last }
        } else {
            self.style_of(span)
        };
        let mut numbers = lists::drawn(&mut self.random, length, span, style);
        if self.echoes > 0 {
            let start = self.random.below(length.saturating_sub(lists::SHORT) + 1);
            let part = &mut numbers[start..length.min(start + lists::SHORT)];
            for at in 1..part.len() {
                let (back, step) = self.echo(at);
                part[at] = span.nudged(part[at - back], step * i64::from(back > 0));
            }
        }
        if self.period > 0 && length > lists::SHORT {
            lists::make_periodic(&mut self.random, &mut numbers, self.period);
        }
        numbers.iter().rev().take(MEMORY / 2).for_each(|&number| self.remember(span, number));
        numbers
    }

    #[inline(always)]
    fn remember(&mut self, span: Span, number: u64) {
        self.recent[self.count % MEMORY] = (span.last, number);
        self.count += 1;
    }

    #[inline(always)]
    fn style_of(&mut self, span: Span) -> Style {
        if !self.styles[0].0.is(span) {
            self.styles = [self.styles[1], self.styles[0]];
            if !self.styles[0].0.is(span) {
                let random = &mut SplitMix::new(self.salt, if self.is_alike { 0 } else { span.last });
                self.styles[0] = (span, Style::any(random, span, self.salt));
            }
        }
        self.styles[0].1
    }

    /// How far back among the `earlier` numbers the next one repeats, or 0 if it is fresh, and what is added to it.
    /// Three bits of a word decide each of those things, without a branch, which would often be mispredicted.
    #[inline(always)]
    fn echo(&mut self, earlier: usize) -> (usize, i64) {
        const STEPS: [i64; 8] = [0, 0, 0, 0, 0, 0, 1, -1];
        let chance = self.random.quick_word() as usize;
        let (back, step) = match self.period {
            0 => (1 + (chance >> 3) % 8 * earlier.min(MEMORY) / 8, STEPS[(chance >> 6) % 8]),
            period => (period, 0),
        };
        (back * usize::from((chance % 8 < self.echoes) & (back <= earlier)), step)
    }

    /// The latest number from an equally wide range.
    fn latest(&self, span: Span) -> Option<u64> {
        let mut back = 1;
        while back < MEMORY && self.recent[self.count.wrapping_sub(back) % MEMORY].0 != span.last {
            back += 1;
        }
        let (its_last, number) = self.recent[self.count.wrapping_sub(back) % MEMORY];
        (its_last == span.last).then_some(number)
    }
}

impl Style {
    fn any(random: &mut SplitMix, span: Span, salt: u64) -> Self {
        let kind = random.below(20);
        let alphabet = random.pick(&ALPHABETS);
        if span.is(Span { last: u8::MAX.into(), simplest: 0 }) && random.one_in(4) {
            return Self::Text(text::Style::of(salt));
        }
        let around_simplest = |below: u64, above: u64| {
            // Where the simplest is the highest, there are only those below it.
            let below = if span.simplest == span.last { above } else { below };
            Self::Window {
                first: span.simplest.saturating_sub(below),
                last: span.above(span.simplest, above),
            }
        };
        match kind {
            0..4 => Self::Window { first: 0, last: span.last },
            4..7 => around_simplest(alphabet - 1, alphabet - 1),
            7..11 => around_simplest(0, alphabet - 1),
            11..14 => Self::AnyWidth,
            14 => Self::Edges,
            15..17 => Self::Round,
            17 => Self::Rising,
            18 if random.one_in(2) => Self::Falling,
            _ => Self::Mixed,
        }
    }

    #[inline(always)]
    fn fresh(self, random: &mut SplitMix, span: Span, latest: Option<u64>) -> u64 {
        match self {
            Self::Window { first, last } => first + random.up_to(last - first),
            Self::AnyWidth => span.of_any_width(random),
            Self::Edges => span.edge(random),
            Self::Round => span.round(random),
            Self::Rising => span.above(latest.unwrap_or(span.simplest), random.up_to(3)),
            Self::Falling => latest.unwrap_or(span.last).saturating_sub(random.up_to(3)),
            Self::Text(style) => style.code(random) & span.last,
            Self::Mixed => Self::of_any_style(random, span, latest),
        }
    }

    fn of_any_style(random: &mut SplitMix, span: Span, latest: Option<u64>) -> u64 {
        let salt = random.word();
        Self::any(random, span, salt).fresh(random, span, latest)
    }
}

impl Span {
    #[inline(always)]
    pub fn of(domain: Domain) -> Self {
        Self { last: domain.last_rank(), simplest: (domain.simplest() - domain.low) as u64 }
    }

    #[inline(always)]
    fn is(self, other: Self) -> bool {
        self.last == other.last && self.simplest == other.simplest
    }

    #[inline(always)]
    fn of_any_width(self, random: &mut SplitMix) -> u64 {
        // The low bits of a word give the width, and scaling it to a range takes the high ones.
        let word = random.quick_word();
        let reach = self.last >> ((word % 0x100 * (self.last.ilog2() as u64 + 1)) >> 8);
        let first = self.simplest.saturating_sub(reach);
        first + ((word as u128 * ((self.above(self.simplest, reach) - first) as u128 + 1)) >> 64) as u64
    }

    fn edge(self, random: &mut SplitMix) -> u64 {
        let power = 1 << random.below(self.last.ilog2() as usize + 1);
        let above = self.above(self.simplest, power);
        let below = self.simplest.saturating_sub(power);
        let edge = random.pick(&[0, self.last, self.last, self.simplest, above, above, below]);
        self.nudged(edge, random.pick(&[0, 0, 1, -1]))
    }

    fn round(self, random: &mut SplitMix) -> u64 {
        let room_above = self.last - self.simplest;
        let is_below = room_above == 0 || (self.simplest > 0 && random.one_in(3));
        let room = if is_below { self.simplest } else { room_above };
        let distance = round_number(random, room).min(room.into()) as u64;
        let number = if is_below { self.simplest - distance } else { self.simplest + distance };
        self.nudged(number, random.pick(&[0, 0, 0, 0, 1, -1]))
    }

    #[inline(always)]
    fn above(self, number: u64, step: u64) -> u64 {
        let sum = number.saturating_add(step);
        if sum < self.last { sum } else { self.last }
    }

    #[inline(always)]
    fn nudged(self, number: u64, step: i64) -> u64 {
        self.above(number.saturating_add_signed(step), 0)
    }
}

/// A round number of any magnitude, up to about `most`.
pub fn round_number(random: &mut SplitMix, most: u64) -> i128 {
    const KINDS: [fn(Between, i128) -> i128; 8] = [
        power_of_ten,
        power_of_ten,
        ending_in_a_run,
        ending_in_a_run,
        ending_in_a_run,
        power_of_two,
        square,
        end_of_a_type,
    ];
    let most = most >> random.below(most.ilog2() as usize + 1);
    random.pick(&KINDS)(&mut |low, high| low + i128::from(random.up_to((high - low) as u64)), most.into())
}
