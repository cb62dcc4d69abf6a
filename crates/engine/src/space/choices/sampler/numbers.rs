//! What the numbers of one case are like. Each range in it gets a style, so that an operation, a key and
//! a length need not all be small together.

use std::hint::select_unpredictable;

use crate::space::choices::Domain;
use crate::space::split_mix::SplitMix;

/// A choice among fewer options than this is left uniform, since it may be what ends a recursion.
const FEWEST_TO_BIAS: u64 = 7;
const ALPHABETS: [u64; 10] = [2, 2, 3, 3, 4, 6, 10, 16, 100, 1000];
/// How many earlier numbers can come again.
const MEMORY: usize = 8;

#[derive(Clone, Copy)]
enum Style {
    /// Numbers are uniform on the whole range, or on a few values around the simplest.
    Window { first: u64, last: u64 },
    /// Any number of bits is as likely as any other.
    AnyWidth,
    /// Numbers are the ends of the range, and powers of two.
    Edges,
    /// Each number is a little above the one before.
    Rising,
    /// Each number gets another of these styles.
    Mixed,
}

/// A domain as the sampler sees it: each value is its distance from the lowest, which fits in a word.
#[derive(Clone, Copy, PartialEq, Default)]
struct Span {
    last: u64,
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
    /// The latest span and its style.
    style: (Span, Style),
}

impl Numbers {
    #[inline]
    pub fn new(random: &mut SplitMix) -> Self {
        let (echoes, period) = random.pick(&[(0, 0), (0, 0), (0, 0), (0, 0), (1, 0), (4, 0), (4, 0), (7, 1)]);
        Self {
            random: SplitMix::new(random.word(), 0),
            salt: random.word(),
            is_alike: random.one_in(2),
            echoes,
            period: period * (1 + random.below(4)),
            count: 0,
            recent: [(0, 0); MEMORY],
            style: (Span::default(), Style::Mixed),
        }
    }

    /// Restarts the draws. The same seed brings the same numbers again.
    pub fn start_again(&mut self, seed: u64) {
        self.random = SplitMix::new(seed, 0);
        self.count = 0;
        self.recent = [(0, 0); MEMORY];
    }

    #[inline(always)]
    pub fn next(&mut self, domain: Domain) -> i128 {
        let span = Span { last: domain.last_rank(), simplest: (domain.simplest() - domain.low) as u64 };
        let distance =
            if span.last < FEWEST_TO_BIAS { self.random.up_to(span.last) } else { self.biased(span) };
        domain.low + i128::from(distance)
    }

    #[inline(always)]
    fn biased(&mut self, span: Span) -> u64 {
        let fresh = match self.style_of(span) {
            Style::Window { first, last } => first + self.random.up_to(last - first),
            style => self.fresh(span, style),
        };
        let number = if self.echoes > 0 { self.echo_or(fresh, span) } else { fresh };
        self.recent[self.count % MEMORY] = (span.last, number);
        self.count += 1;
        number
    }

    #[inline]
    fn style_of(&mut self, span: Span) -> Style {
        if self.style.0 != span {
            let random = &mut SplitMix::new(self.salt, if self.is_alike { 0 } else { span.last });
            self.style = (span, Style::any(random, span));
        }
        self.style.1
    }

    fn fresh(&mut self, span: Span, style: Style) -> u64 {
        let random = &mut self.random;
        match style {
            Style::Window { first, last } => first + random.up_to(last - first),
            Style::AnyWidth => {
                let reach = span.last >> random.below(span.last.ilog2() as usize + 1);
                let first = span.simplest.saturating_sub(reach);
                first + random.up_to(span.above(span.simplest, reach) - first)
            }
            Style::Edges => {
                let power = 1 << random.below(span.last.ilog2() as usize + 1);
                let above = span.above(span.simplest, power);
                let below = span.simplest.saturating_sub(power);
                let edge = random.pick(&[0, span.last, span.last, span.simplest, above, above, below]);
                span.nudged(edge, random.pick(&[0, 0, 1, -1]))
            }
            Style::Rising => span.above(self.latest(span).unwrap_or(span.simplest), self.random.up_to(3)),
            Style::Mixed => {
                let style = Style::any(random, span);
                self.fresh(span, style)
            }
        }
    }

    /// An earlier number, one next to it, or the fresh one. Three bits of a word decide each of those things,
    /// without a branch, which would be mispredicted half of the time.
    #[inline(always)]
    fn echo_or(&mut self, fresh: u64, span: Span) -> u64 {
        const NUDGES: [i64; 8] = [0, 0, 0, 0, 0, 0, 1, -1];
        let chance = self.random.word();
        let [whether, which, nudge] = [0, 3, 6].map(|shift| (chance >> shift) as usize % 8);
        let (back, nudge) = if self.period > 0 {
            (self.period, 0)
        } else {
            (1 + which * self.count.min(MEMORY) / 8, NUDGES[nudge])
        };
        let (its_last, earlier) = self.recent[self.count.wrapping_sub(back) % MEMORY];
        select_unpredictable(
            (whether < self.echoes) & (its_last == span.last),
            span.nudged(earlier, nudge),
            fresh,
        )
    }

    /// The latest number from an equally wide range.
    fn latest(&self, span: Span) -> Option<u64> {
        let mut latest_first = (1..=MEMORY).map(|back| self.recent[self.count.wrapping_sub(back) % MEMORY]);
        latest_first.find(|&(its_last, _)| its_last == span.last).map(|(_, number)| number)
    }
}

impl Style {
    fn any(random: &mut SplitMix, span: Span) -> Self {
        let kind = random.below(16);
        let alphabet = random.pick(&ALPHABETS);
        let around_simplest = |below: u64, above: u64| {
            // Where the simplest is the highest, there are only those below it.
            let below = if span.simplest == span.last { above } else { below };
            Self::Window {
                first: span.simplest.saturating_sub(below),
                last: span.above(span.simplest, above),
            }
        };
        match kind {
            0..3 => Self::Window { first: 0, last: span.last },
            3..6 => around_simplest(alphabet - 1, alphabet - 1),
            6..10 => around_simplest(0, alphabet - 1),
            10..13 => Self::AnyWidth,
            13 => Self::Edges,
            14 => Self::Rising,
            _ => Self::Mixed,
        }
    }
}

impl Span {
    fn above(self, number: u64, step: u64) -> u64 {
        number.saturating_add(step).min(self.last)
    }

    fn nudged(self, number: u64, step: i64) -> u64 {
        number.saturating_add_signed(step).min(self.last)
    }
}
