//! Values that break programs: ends of ranges, ties, narrow bands, runs and repeats.

use crate::space::Choices;
use crate::space::described::language::{Id, Interval};

/// How many earlier values of a case a later one may echo.
const MEMORY: usize = 8;

#[derive(Debug, Clone, Copy)]
pub enum Style {
    Uniform,
    /// Within this much of the lower end, the upper end, or zero.
    Low(usize),
    High(usize),
    NearZero(usize),
    Ends,
    /// Each number of digits as likely as any other.
    AnyMagnitude,
    /// Only this many different values, from anywhere in the range.
    Ties(usize),
    /// An earlier value of the case, or the sum or the difference of two, give or take one.
    Echo,
    /// Another style for each value.
    Mixed,
}

impl Style {
    pub fn any(choices: &mut Choices) -> Self {
        let width = choices.pick(&[1, 2, 3, 5, 10, 100, 0]);
        match choices.below(14) {
            0..=2 => Self::Uniform,
            3 | 4 => Self::Low(width),
            5 | 6 => Self::High(width),
            7 => Self::NearZero(width),
            8 => Self::Ends,
            9 => Self::AnyMagnitude,
            10 | 11 => Self::Ties(1 + choices.below(4)),
            12 => Self::Echo,
            _ => Self::Mixed,
        }
    }

    /// Letters have no magnitude and no sums; what matters is how many different ones there are.
    pub fn for_letters(self) -> Self {
        match self {
            Self::NearZero(_) | Self::AnyMagnitude => Self::Low(1),
            Self::Echo | Self::Mixed => Self::Low(2),
            style => style,
        }
    }
}

/// What a case has drawn so far.
pub struct Palette {
    /// For each variable, the values that it ties on.
    ties: Vec<Vec<i128>>,
    memory: Vec<i128>,
    drawn: usize,
}

impl Palette {
    pub fn new(variables: usize) -> Self {
        Self { ties: vec![Vec::new(); variables], memory: Vec::new(), drawn: 0 }
    }

    /// Draws a value, and remembers it for later ones to echo.
    #[inline]
    pub fn value(&mut self, choices: &mut Choices, id: Id, style: Style, range: Interval) -> i128 {
        let value = self.letter(choices, id, style, range);
        match self.memory.get_mut(self.drawn % MEMORY) {
            Some(slot) => *slot = value,
            None => self.memory.push(value),
        }
        self.drawn += 1;
        value
    }

    /// Draws a value that nothing is to echo.
    pub fn letter(&mut self, choices: &mut Choices, id: Id, style: Style, range: Interval) -> i128 {
        let around = |choices: &mut Choices, centre: i128, width: usize| {
            uniform(
                choices,
                Interval {
                    low: range.nearest(centre - width as i128),
                    high: range.nearest(centre + width as i128),
                },
            )
        };
        let wanted = match style {
            Style::Uniform => None,
            Style::Low(width) => Some(around(choices, range.low, width)),
            Style::High(width) => Some(around(choices, range.high, width)),
            Style::NearZero(width) => Some(around(choices, range.nearest(0), width)),
            Style::Ends => {
                Some(choices.pick(&[range.low, range.high, range.low, range.high, range.nearest(0)]))
            }
            Style::AnyMagnitude => {
                let bits = choices.below(((range.high - range.low) | 1).ilog2() as usize + 2);
                let centre = range.nearest(0);
                let band = Interval {
                    low: range.nearest(centre - (1 << bits)),
                    high: range.nearest(centre + (1 << bits)),
                };
                // Powers of two are where types end.
                Some(if choices.one_in(4) {
                    band.high - choices.below(3) as i128
                } else {
                    uniform(choices, band)
                })
            }
            Style::Ties(count) => {
                let slot = choices.below(count);
                if slot >= self.ties[id].len() {
                    let style = choices.pick(&[Style::Uniform, Style::Echo]);
                    let value = self.letter(choices, id, style, range);
                    self.ties[id].push(value);
                }
                self.ties[id].get(slot).or(self.ties[id].last()).copied()
            }
            Style::Echo if self.memory.is_empty() => None,
            Style::Echo => {
                let (a, b) = (choices.pick(&self.memory), choices.pick(&self.memory));
                choices.pick(&[
                    Some(a),
                    Some(a),
                    Some(a + b),
                    Some(a - b),
                    Some(a + 1),
                    Some(a - 1),
                    None,
                    None,
                ])
            }
            Style::Mixed => {
                let style = choices.pick(&[
                    Style::Uniform,
                    Style::Low(2),
                    Style::High(2),
                    Style::NearZero(2),
                    Style::Echo,
                    Style::AnyMagnitude,
                ]);
                Some(self.letter(choices, id, style, range))
            }
        };
        wanted.filter(|&value| range.contains(value)).unwrap_or_else(|| uniform(choices, range))
    }
}

#[inline]
pub fn uniform(choices: &mut Choices, range: Interval) -> i128 {
    match u64::try_from(range.high - range.low) {
        Ok(width) => range.low + i128::from(choices.up_to(width)),
        // The widest range is under 2^65, so two halves that overlap cover it.
        Err(_) if choices.one_in(2) => range.high - i128::from(choices.up_to(u64::MAX)),
        Err(_) => range.low + i128::from(choices.up_to(u64::MAX)),
    }
}

/// Often leaves values as they are; otherwise makes runs of them, or a pattern if they may repeat.
pub fn arrange(choices: &mut Choices, values: &mut [i128], is_distinct: bool) {
    let count = values.len();
    if count < 2 {
        return;
    }
    match choices.below(16) {
        8 | 9 => values.sort_unstable(),
        10 | 11 => values.sort_unstable_by(|a, b| b.cmp(a)),
        12 => {
            values.sort_unstable();
            values.swap(choices.below(count), choices.below(count));
        }
        13 => {
            let (rising, falling) = values.split_at_mut(choices.below(count));
            rising.sort_unstable();
            falling.sort_unstable_by(|a, b| b.cmp(a));
        }
        14 if !is_distinct => (0..count / 2).for_each(|at| values[count - 1 - at] = values[at]),
        15 if !is_distinct => {
            let period = 1 + choices.below(count.min(5));
            (period..count).for_each(|at| values[at] = values[at - period]);
        }
        _ => {}
    }
}
