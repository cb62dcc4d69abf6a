//! The ways to fill a list, a string or a row of a grid that are known to be hard for some algorithm.

use dissent_engine::space::Choices;

use super::collisions;
use crate::arithmetic::is_prime;
use crate::language::Interval;

pub struct SequenceKind {
    name: &'static str,
    variants: usize,
    /// The values of a run. They are brought into its range afterwards.
    values: fn(&mut SequenceRequest) -> Vec<i128>,
}

const fn kind(
    name: &'static str,
    variants: usize,
    values: fn(&mut SequenceRequest) -> Vec<i128>,
) -> SequenceKind {
    SequenceKind { name, variants, values }
}

pub const RANDOM: SequenceKind = kind("random values", 1, random);
pub const HIGHEST: SequenceKind = kind("the highest value", 1, |run| vec![run.range.high; run.count]);
pub const LOWEST: SequenceKind = kind("the lowest value", 1, |run| vec![run.range.low; run.count]);
pub const RISING: SequenceKind = kind("rising values", 3, |run| run.ranked(|at| at));
pub const FALLING: SequenceKind = kind("falling values", 3, falling);
pub const ORGAN_PIPE: SequenceKind = kind("an organ pipe", 2, organ_pipe);
pub const NEARLY_PERIODIC: SequenceKind = kind("nearly one period", 6, nearly_periodic);
pub const LIBSTDCXX_COLLISIONS: SequenceKind =
    kind("keys that collide in libstdc++'s unordered_map", 2, collisions::in_libstdcxx);
pub const RESERVED_COLLISIONS: SequenceKind = kind(
    "keys that collide in libstdc++'s unordered_map after reserve",
    9,
    collisions::in_reserved_libstdcxx,
);
pub const PYTHON_COLLISIONS: SequenceKind =
    kind("keys that collide in Python's dict", 1, collisions::in_python);
pub const SAME_LOW_BITS: SequenceKind = kind("keys with the same low bits", 2, collisions::in_low_bits);
pub const TWO_VALUES: SequenceKind = kind("two values", 2, two_values);
pub const SAWTOOTH: SequenceKind = kind("a sawtooth", 3, sawtooth);
pub const NEAR_THE_HIGHEST: SequenceKind = kind("values near the highest", 1, near_the_highest);
pub const LOW_AND_RANDOM: SequenceKind = kind("low and random values in turn", 1, low_and_random);
pub const FIBONACCI_WORD: SequenceKind = kind("a Fibonacci word", 1, fibonacci_word);
pub const BAD_MEDIANS: SequenceKind = kind("bad medians of three", 1, bad_medians);
pub const CORRIDOR: SequenceKind = kind("a winding corridor", 2, corridor);
pub const SORTED: SequenceKind = kind("sorted random values", 1, sorted);
pub const ONE_VALUE: SequenceKind =
    kind("one repeated value", 1, |run| vec![run.range.draw(run.choices); run.count]);
pub const LONG_RUNS: SequenceKind = kind("long runs", 1, runs_of_random);
pub const HIGHEST_PRIME: SequenceKind = kind("the highest prime", 1, highest_prime);

const KINDS: [&SequenceKind; 22] = [
    &RANDOM,
    &HIGHEST,
    &LOWEST,
    &RISING,
    &FALLING,
    &ORGAN_PIPE,
    &NEARLY_PERIODIC,
    &LIBSTDCXX_COLLISIONS,
    &RESERVED_COLLISIONS,
    &PYTHON_COLLISIONS,
    &SAME_LOW_BITS,
    &TWO_VALUES,
    &SAWTOOTH,
    &NEAR_THE_HIGHEST,
    &LOW_AND_RANDOM,
    &FIBONACCI_WORD,
    &BAD_MEDIANS,
    &CORRIDOR,
    &SORTED,
    &ONE_VALUE,
    &LONG_RUNS,
    &HIGHEST_PRIME,
];

impl PartialEq for SequenceKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct SequenceShape {
    kind: &'static SequenceKind,
    variant: usize,
}

pub struct SequenceRequest<'a, 'c> {
    pub count: usize,
    pub range: Interval,
    /// The run's place among the rows of a grid.
    pub line: usize,
    pub variant: usize,
    pub choices: &'a mut Choices<'c>,
}

impl SequenceKind {
    pub const fn variant(&'static self, variant: usize) -> SequenceShape {
        SequenceShape { kind: self, variant }
    }

    pub const fn plain(&'static self) -> SequenceShape {
        self.variant(0)
    }
}

impl SequenceShape {
    pub fn any(choices: &mut Choices) -> Self {
        let kind = choices.pick(&KINDS);
        kind.variant(choices.below(kind.variants))
    }

    pub fn any_corridor(choices: &mut Choices) -> Self {
        CORRIDOR.variant(choices.below(CORRIDOR.variants))
    }

    /// One shape of each kind, before any second variant.
    pub fn classics() -> impl Iterator<Item = Self> {
        let most = KINDS.iter().map(|kind| kind.variants).max().unwrap_or(0);
        let all = (0..most).flat_map(|variant| KINDS.map(|kind| kind.variant(variant)));
        all.filter(|shape| shape.variant < shape.kind.variants)
    }

    pub fn name(self) -> &'static str {
        self.kind.name
    }

    /// `line` is the run's place among the rows of a grid.
    pub fn values(self, count: usize, range: Interval, line: usize, choices: &mut Choices) -> Vec<i128> {
        if count == 0 {
            return Vec::new();
        }
        let run = &mut SequenceRequest { count, range, line, variant: self.variant, choices };
        (self.kind.values)(run).into_iter().map(|value| range.nearest(value)).collect()
    }
}

impl SequenceRequest<'_, '_> {
    /// Values in the order of their ranks, which are below the count: side by side, over the whole range, or from
    /// the second lowest, which beside the first makes a chain.
    fn ranked(&self, rank: impl Fn(usize) -> usize) -> Vec<i128> {
        let count = self.count as i128;
        let width = self.range.width();
        let offset = |rank: i128| match self.variant {
            0 | 2 if width >= count => rank,
            _ => rank * width / count,
        };
        let first = self.range.low + i128::from(self.variant == 2);
        (0..self.count).map(|at| first + offset(rank(at) as i128)).collect()
    }

    fn mirrored(&self, values: Vec<i128>) -> Vec<i128> {
        values.into_iter().map(|value| self.range.high - (value - self.range.low)).collect()
    }

    fn letters(&self, letter: impl FnMut(usize) -> usize) -> Vec<i128> {
        (0..self.count).map(letter).map(|letter| self.range.low + letter as i128).collect()
    }
}

fn random(run: &mut SequenceRequest) -> Vec<i128> {
    (0..run.count).map(|_| run.range.draw(run.choices)).collect()
}

fn sorted(run: &mut SequenceRequest) -> Vec<i128> {
    let mut values = random(run);
    values.sort_unstable();
    values
}

fn runs_of_random(run: &mut SequenceRequest) -> Vec<i128> {
    let mut values = random(run);
    long_runs(run.choices, &mut values);
    values
}

/// Makes most values the same as the one before.
pub fn long_runs(choices: &mut Choices, values: &mut [i128]) {
    let usual_length = 2 + choices.below(values.len() / 2);
    for at in 1..values.len() {
        if !choices.one_in(usual_length) {
            values[at] = values[at - 1];
        }
    }
}

fn near_the_highest(run: &mut SequenceRequest) -> Vec<i128> {
    (0..run.count).map(|at| run.range.high - at as i128 % run.range.width()).collect()
}

/// Trial division takes longest on a prime.
fn highest_prime(run: &mut SequenceRequest) -> Vec<i128> {
    let prime = (run.range.low.max(2)..=run.range.high).rev().find(|&number| is_prime(number));
    vec![prime.unwrap_or(run.range.high); run.count]
}

fn falling(run: &mut SequenceRequest) -> Vec<i128> {
    run.mirrored(run.ranked(|at| at))
}

/// Values go up and then down, or down and then up.
fn organ_pipe(run: &mut SequenceRequest) -> Vec<i128> {
    let count = run.count;
    let pipe = run.ranked(|at| if 2 * at < count { 2 * at } else { 2 * (count - at) - 1 });
    if run.variant == 0 { pipe } else { run.mirrored(pipe) }
}

/// One letter over and over, or two in turn, but for the last, the first or the middle one.
fn nearly_periodic(run: &mut SequenceRequest) -> Vec<i128> {
    let flaw = [run.count - 1, 0, run.count / 2][run.variant % 3];
    let period = 1 + run.variant / 3;
    run.letters(|at| (at % period) ^ usize::from(at == flaw))
}

/// Only two values: the two lowest, or the two ends.
fn two_values(run: &mut SequenceRequest) -> Vec<i128> {
    let both = [run.range.low, if run.variant == 0 { run.range.low + 1 } else { run.range.high }];
    (0..run.count).map(|_| run.choices.pick(&both)).collect()
}

/// Values rise and start again. In a grid, each row is one further on.
fn sawtooth(run: &mut SequenceRequest) -> Vec<i128> {
    let period = [2, run.count.isqrt() + 1, run.count / 2 + 1][run.variant]
        .min(run.range.width().min(1 << 32) as usize);
    run.letters(|at| (at + run.line) % period)
}

/// Low and random values in turn. As the weights of a strip, they have a queue find each distance many times over.
fn low_and_random(run: &mut SequenceRequest) -> Vec<i128> {
    let mut values = random(run);
    values.iter_mut().step_by(2).for_each(|value| *value = run.range.low);
    values
}

/// The Fibonacci word has the most borders and repeats that a string can have without being periodic.
fn fibonacci_word(run: &mut SequenceRequest) -> Vec<i128> {
    let mut word = vec![0, 1];
    let mut before = 1;
    while word.len() < run.count {
        let length = word.len();
        word.extend_from_within(..before);
        before = length;
    }
    run.letters(|at| word[at])
}

/// Musser's sequence, on which the median of the first, middle and last value is among the lowest each time.
fn bad_medians(run: &mut SequenceRequest) -> Vec<i128> {
    let half = run.count / 4 * 2;
    run.ranked(|at| match at {
        _ if at >= 2 * half => at,
        _ if at >= half => 2 * (at - half) + 1,
        _ if at % 2 == 0 => at,
        _ => half + at - 1,
    })
}

/// Every other row is a wall with a gap, at either end in turn.
fn corridor(run: &mut SequenceRequest) -> Vec<i128> {
    let gap = if run.line % 4 == 1 { run.count - 1 } else { 0 };
    run.letters(|at| usize::from(run.line % 2 == 1 && at != gap) ^ run.variant)
}
