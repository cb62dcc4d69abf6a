//! From the least and the most that were seen to the limits of a range.

use std::collections::BTreeSet;

use super::super::Generalization;

/// The limits that statements have.
const OF_COUNTS: [i128; 10] =
    [100, 1_000, 2_000, 5_000, 10_000, 100_000, 200_000, 500_000, 1_000_000, 10_000_000];
const OF_VALUES: [i128; 9] =
    [100, 1_000, 10_000, 100_000, 200_000, 1_000_000, 10i128.pow(9), 10i128.pow(12), 10i128.pow(18)];
/// An end of a range that this many examples reach is taken for the limit itself.
const WALL_HITS: usize = 3;
/// A handful of values are categories, if each came up this often on average.
const HITS_OF_A_CATEGORY: usize = 8;
const MOST_CATEGORIES: i128 = 10;

#[derive(Clone, Copy)]
pub struct Span {
    pub low: i128,
    pub high: i128,
}

/// The values of a field, each with the example that it is from.
pub struct Sample<'s> {
    pub values: &'s [i128],
    pub example_of: &'s dyn Fn(usize) -> usize,
}

impl Span {
    pub fn of(values: &[i128]) -> Self {
        let end = |end: Option<&i128>| end.copied().unwrap_or(1);
        Self { low: end(values.iter().min()), high: end(values.iter().max()) }
    }

    pub fn width(self) -> f64 {
        (self.high - self.low + 1) as f64
    }

    /// The range as it was seen, for a comment.
    pub fn shown(self) -> String {
        if self.low == self.high { spelled(self.low) } else { self.written() }
    }

    pub fn written(self) -> String {
        format!("{}..{}", spelled(self.low), spelled(self.high))
    }
}

impl Sample<'_> {
    /// The limits of a count. `least` is the lowest that makes sense.
    pub fn count_limits(&self, generalization: Generalization, least: i128) -> Span {
        let seen = Span::of(self.values);
        let high =
            if generalization.keeps_to_examples() { seen.high } else { self.ceiling(seen.high, &OF_COUNTS) };
        Span {
            low: if generalization == Generalization::Exact { seen.low } else { seen.low.min(least) },
            high,
        }
    }

    pub fn value_limits(&self, generalization: Generalization) -> Span {
        let seen = Span::of(self.values);
        if generalization.keeps_to_examples() || self.are_categories(seen) {
            return seen;
        }
        let high = self.ceiling(seen.high, &OF_VALUES);
        match seen.low {
            -1 if self.is_wall(-1) && seen.high > MOST_CATEGORIES => Span { low: -1, high },
            ..0 => {
                let high = high.max(round_up_to(-seen.low, &OF_VALUES));
                Span { low: (-high).max(i64::MIN.into()), high }
            }
            2 | 3 if self.is_wall(seen.low) && self.values.len() > HITS_OF_A_CATEGORY => {
                Span { low: seen.low, high }
            }
            low => Span { low: low.min(1), high },
        }
    }

    fn are_categories(&self, seen: Span) -> bool {
        let categories = seen.high - seen.low + 1;
        categories <= MOST_CATEGORIES && self.values.len() >= HITS_OF_A_CATEGORY * categories as usize
    }

    fn ceiling(&self, most: i128, round_limits: &[i128]) -> i128 {
        let is_round = most >= 10 && most.to_string().trim_end_matches('0').len() == 1;
        if is_round && self.is_wall(most) { most } else { round_up_to(most, round_limits) }
    }

    fn is_wall(&self, value: i128) -> bool {
        let mut examples = BTreeSet::new();
        let mut hits = (0..self.values.len()).filter(|&at| self.values[at] == value);
        hits.any(|at| examples.insert((self.example_of)(at)) && examples.len() == WALL_HITS)
    }
}

/// A sample that does not say which example each value is from, for lengths, and the parts of a token.
pub fn plain_sample(values: &[i128]) -> Sample<'_> {
    Sample { values, example_of: &|at| at }
}

fn round_up_to(most: i128, round_limits: &[i128]) -> i128 {
    round_limits.iter().copied().find(|&round_up_to| round_up_to >= most).unwrap_or(most)
}

/// 200000 as `2e5`.
pub fn spelled(number: i128) -> String {
    let digits = number.to_string();
    let mantissa = digits.trim_end_matches('0');
    match digits.len() - mantissa.len() {
        zeros @ 4.. if mantissa.trim_start_matches('-').len() == 1 => format!("{mantissa}e{zeros}"),
        _ => digits,
    }
}
