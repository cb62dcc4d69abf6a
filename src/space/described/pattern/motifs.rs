//! The ways to fill a list, a string or a row of a grid that are known to be hard for some algorithm.

use super::collisions;
use crate::space::Choices;
use crate::space::described::generate_v1::uniform;
use crate::space::described::language::Interval;

/// Its name, how many variants it has, and the values of a run. They are brought into its range afterwards.
type Entry = (&'static str, usize, fn(&mut Run) -> Vec<i128>);

pub const MOTIFS: [Entry; 17] = [
    ("random values", 1, random),
    ("the highest value", 1, |run| vec![run.range.high; run.count]),
    ("the lowest value", 1, |run| vec![run.range.low; run.count]),
    ("rising values", 3, |run| run.ranked(|at| at)),
    ("falling values", 3, falling),
    ("an organ pipe", 2, organ_pipe),
    ("nearly one period", 6, nearly_periodic),
    ("keys that collide in libstdc++", 2, collisions::in_libstdcxx),
    ("keys that collide in Python", 1, collisions::in_python),
    ("keys with the same low bits", 2, collisions::in_low_bits),
    ("two values", 2, two_values),
    ("a sawtooth", 3, sawtooth),
    ("values near the highest", 1, |run| {
        (0..run.count).map(|at| run.range.high - at as i128 % run.range.width()).collect()
    }),
    ("low and random values in turn", 1, low_and_random),
    ("a Fibonacci word", 1, fibonacci_word),
    ("bad medians of three", 1, bad_medians),
    ("a winding corridor", 2, corridor),
];

#[derive(Clone, Copy, PartialEq)]
pub struct Motif {
    /// Its place in [`MOTIFS`].
    pub kind: usize,
    variant: usize,
}

pub struct Run<'a, 'c> {
    pub count: usize,
    pub range: Interval,
    /// Its place among the rows of a grid.
    pub line: usize,
    /// The variant of its motif.
    pub knob: usize,
    pub choices: &'a mut Choices<'c>,
}

impl Motif {
    pub const RANDOM: Self = Self { kind: 0, variant: 0 };
    pub const HIGHEST: Self = Self { kind: 1, variant: 0 };

    pub fn any(choices: &mut Choices) -> Self {
        let kind = choices.below(MOTIFS.len());
        Self { kind, variant: choices.below(MOTIFS[kind].1) }
    }

    /// One of each kind, before any second variant.
    pub fn classics() -> impl Iterator<Item = Self> {
        let most = MOTIFS.iter().map(|&(_, variants, _)| variants).max().unwrap_or(0);
        let all = (0..most).flat_map(|variant| (0..MOTIFS.len()).map(move |kind| Self { kind, variant }));
        all.filter(|motif| motif.variant < MOTIFS[motif.kind].1)
    }

    pub fn values(self, run: Run) -> Vec<i128> {
        if run.count == 0 {
            return Vec::new();
        }
        let run = &mut Run { knob: self.variant, ..run };
        MOTIFS[self.kind].2(run).into_iter().map(|value| run.range.nearest(value)).collect()
    }
}

impl Run<'_, '_> {
    /// Values in the order of their ranks, which are below the count: side by side, over the whole range, or from
    /// the second lowest, which beside the first makes a chain.
    fn ranked(&self, rank: impl Fn(usize) -> usize) -> Vec<i128> {
        let (count, width) = (self.count as i128, self.range.width());
        let offset = |rank: i128| match self.knob {
            0 | 2 if width >= count => rank + i128::from(self.knob == 2),
            _ => rank * width / count,
        };
        (0..self.count).map(|at| self.range.low + offset(rank(at) as i128)).collect()
    }

    fn mirrored(&self, values: Vec<i128>) -> Vec<i128> {
        values.into_iter().map(|value| self.range.high - (value - self.range.low)).collect()
    }

    fn letters(&self, letter: impl FnMut(usize) -> usize) -> Vec<i128> {
        (0..self.count).map(letter).map(|letter| self.range.low + letter as i128).collect()
    }
}

fn random(run: &mut Run) -> Vec<i128> {
    (0..run.count).map(|_| uniform(run.choices, run.range)).collect()
}

fn falling(run: &mut Run) -> Vec<i128> {
    run.mirrored(run.ranked(|at| at))
}

/// Up and then down, or down and then up.
fn organ_pipe(run: &mut Run) -> Vec<i128> {
    let count = run.count;
    let pipe = run.ranked(|at| if 2 * at < count { 2 * at } else { 2 * (count - at) - 1 });
    if run.knob == 0 { pipe } else { run.mirrored(pipe) }
}

/// One letter over and over, or two in turn, but for the last, the first or the middle one.
fn nearly_periodic(run: &mut Run) -> Vec<i128> {
    let (flaw, period) = ([run.count - 1, 0, run.count / 2][run.knob % 3], 1 + run.knob / 3);
    run.letters(|at| (at % period) ^ usize::from(at == flaw))
}

/// The two lowest, or the two ends.
fn two_values(run: &mut Run) -> Vec<i128> {
    let both = [run.range.low, if run.knob == 0 { run.range.low + 1 } else { run.range.high }];
    (0..run.count).map(|_| run.choices.pick(&both)).collect()
}

/// In a grid, each row is one further on.
fn sawtooth(run: &mut Run) -> Vec<i128> {
    let period =
        [2, run.count.isqrt() + 1, run.count / 2 + 1][run.knob].min(run.range.width().min(1 << 32) as usize);
    run.letters(|at| (at + run.line) % period)
}

/// As the weights of a strip, it has a queue find each distance many times over.
fn low_and_random(run: &mut Run) -> Vec<i128> {
    let mut values = random(run);
    values.iter_mut().step_by(2).for_each(|value| *value = run.range.low);
    values
}

/// It has the most borders and repeats that a string can have without being periodic.
fn fibonacci_word(run: &mut Run) -> Vec<i128> {
    let (mut word, mut before) = (vec![0, 1], 1);
    while word.len() < run.count {
        let length = word.len();
        word.extend_from_within(..before);
        before = length;
    }
    run.letters(|at| word[at])
}

/// Musser's sequence, on which the median of the first, middle and last value is among the lowest each time.
fn bad_medians(run: &mut Run) -> Vec<i128> {
    let half = run.count / 4 * 2;
    run.ranked(|at| match at {
        _ if at >= 2 * half => at,
        _ if at >= half => 2 * (at - half) + 1,
        _ if at % 2 == 0 => at,
        _ => half + at - 1,
    })
}

/// Every other row is a wall with a gap, at either end in turn.
fn corridor(run: &mut Run) -> Vec<i128> {
    let gap = if run.line % 4 == 1 { run.count - 1 } else { 0 };
    run.letters(|at| usize::from(run.line % 2 == 1 && at != gap) ^ run.knob)
}
