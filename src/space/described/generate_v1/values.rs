//! Values that break programs: ends of ranges, ties, narrow bands, runs and repeats.

use crate::space::Choices;
use crate::space::described::language::{Id, Interval};

/// How many earlier values of a case a later one may echo.
const MEMORY: usize = 8;
const MIXED: [Style; 6] =
    [Style::Uniform, Style::Low(2), Style::High(2), Style::NearZero(2), Style::Echo, Style::AnyMagnitude];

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
        let value = self.unremembered(choices, id, style, range);
        match self.memory.get_mut(self.drawn % MEMORY) {
            Some(slot) => *slot = value,
            None => self.memory.push(value),
        }
        self.drawn += 1;
        value
    }

    /// Draws a value that nothing is to echo.
    pub fn unremembered(&mut self, choices: &mut Choices, id: Id, style: Style, range: Interval) -> i128 {
        let wanted = match style {
            Style::Uniform => None,
            Style::Low(width) => Some(uniform(choices, range.around(range.low, width as i128))),
            Style::High(width) => Some(uniform(choices, range.around(range.high, width as i128))),
            Style::NearZero(width) => Some(uniform(choices, range.around(range.nearest(0), width as i128))),
            Style::Ends => {
                Some(choices.pick(&[range.low, range.high, range.low, range.high, range.nearest(0)]))
            }
            Style::AnyMagnitude => Some(any_magnitude(choices, range)),
            Style::Ties(count) => Some(self.tie(choices, id, count, range)),
            Style::Echo => self.echo(choices),
            Style::Mixed => {
                let style = choices.pick(&MIXED);
                Some(self.unremembered(choices, id, style, range))
            }
        };
        match wanted {
            Some(value) if range.contains(value) => value,
            _ => uniform(choices, range),
        }
    }

    /// One of a variable's `count` values, which are drawn as they are first needed.
    fn tie(&mut self, choices: &mut Choices, id: Id, count: usize, range: Interval) -> i128 {
        if let Some(&known) = self.ties[id].get(choices.below(count)) {
            return known;
        }
        let style = choices.pick(&[Style::Uniform, Style::Echo]);
        let value = self.unremembered(choices, id, style, range);
        self.ties[id].push(value);
        value
    }

    fn echo(&self, choices: &mut Choices) -> Option<i128> {
        if self.memory.is_empty() {
            return None;
        }
        let (a, b) = (choices.pick(&self.memory), choices.pick(&self.memory));
        let echoes = [a, a, a + b, a - b, a + 1, a - 1];
        // Two times in eight, it is no echo after all.
        echoes.get(choices.below(8)).copied()
    }
}

fn any_magnitude(choices: &mut Choices, range: Interval) -> i128 {
    let width = (range.high - range.low).max(1);
    let bits = choices.below(width.ilog2() as usize + 2);
    let band = range.around(range.nearest(0), 1 << bits);
    // Powers of two are where types end.
    if choices.one_in(4) { band.high - choices.below(3) as i128 } else { uniform(choices, band) }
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
    if values.len() < 2 {
        return;
    }
    match choices.below(16) {
        8 | 9 => values.sort_unstable(),
        10 | 11 => values.sort_unstable_by(|a, b| b.cmp(a)),
        12 => nearly_sort(choices, values),
        13 => rise_and_fall(choices, values),
        14 if !is_distinct => mirror(values),
        15 if !is_distinct => repeat_start(choices, values),
        _ => {}
    }
}

fn nearly_sort(choices: &mut Choices, values: &mut [i128]) {
    values.sort_unstable();
    values.swap(choices.below(values.len()), choices.below(values.len()));
}

fn rise_and_fall(choices: &mut Choices, values: &mut [i128]) {
    let (rising, falling) = values.split_at_mut(choices.below(values.len()));
    rising.sort_unstable();
    falling.sort_unstable_by(|a, b| b.cmp(a));
}

fn mirror(values: &mut [i128]) {
    let last = values.len() - 1;
    for at in 0..values.len() / 2 {
        values[last - at] = values[at];
    }
}

fn repeat_start(choices: &mut Choices, values: &mut [i128]) {
    let period = 1 + choices.below(values.len().min(5));
    for at in period..values.len() {
        values[at] = values[at - period];
    }
}
