//! A few examples seldom come near the limits on counts. Whoever can tell a legal input can be asked for those.

use std::ops::Range;

use dissent_engine::space::{Choices, Scaling, ValueProfile, write_all};
use dissent_engine::text::scaled;

use super::draft::limits::spelled;
use super::{Learned, verified};

/// The factors by which a limit is raised, the largest first. Together they lead from one round limit to most others.
const FACTORS: [i128; 3] = [10, 5, 2];
const LARGEST_COUNT: usize = 1_000_000;
/// A random case may break some other rule.
const TRIES: u64 = 2;

/// Raises one limit after another, for as long as a case with every count at its limit `is_legal`.
pub fn widened(mut learned: Learned, is_legal: &dyn Fn(&str) -> bool) -> Learned {
    let mut open: Vec<usize> = (0..numbers_in(&learned.text).len()).collect();
    while !open.is_empty() {
        open.retain(|&number| {
            let candidates = FACTORS.iter().map(|&factor| raised(&learned, number, factor));
            let wider = candidates
                .flatten()
                .find(|wider| is_legal_at_its_limits(wider, ValueProfile::Mixed, is_legal));
            wider.map(|wider| learned = wider).is_some()
        });
    }
    learned
}

/// The description with one of its numbers multiplied, if it is the limit of a count.
fn raised(learned: &Learned, number: usize, factor: i128) -> Option<Learned> {
    let place = numbers_in(&learned.text).into_iter().nth(number)?;
    let limit =
        scaled(&learned.text[place], 0)?.checked_mul(factor).filter(|&it| it <= LARGEST_COUNT as i128)?;
    let wider = verified(with_number(&learned.text, number, limit), &[]).ok()?;
    let before = learned.space.dimensions();
    let after = wider.space.dimensions();
    let has_only_grown =
        before.len() == after.len() && before.iter().zip(&after).all(|(old, new)| old <= new);
    (has_only_grown && before != after).then_some(wider)
}

pub(super) fn is_legal_at_its_limits(
    Learned { space, .. }: &Learned,
    profile: ValueProfile,
    is_legal: &dyn Fn(&str) -> bool,
) -> bool {
    let sizes = &space.dimensions();
    let case = |index| space.scaled(&mut Choices::seeded(0, index), sizes, profile).ok()?;
    (0..TRIES).filter_map(case).any(|case| is_legal(&write_all(space, &[case])))
}

/// The text with another value for one of the numbers that end a range.
pub(super) fn with_number(text: &str, number: usize, value: i128) -> String {
    let mut text = text.to_owned();
    let place = numbers_in(&text).swap_remove(number);
    text.replace_range(place, &spelled(value));
    text
}

/// The places of the numbers that end a range.
pub(super) fn numbers_in(text: &str) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    for (at, opening) in text.match_indices("..") {
        let is_in_a_comment = text[..at].rsplit('\n').next().is_some_and(|line| line.contains("  # "));
        let start = at + opening.len() + if text[at..].starts_with("..min(") { "min(".len() } else { 0 };
        let length = text[start..].find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(text.len() - start);
        if !is_in_a_comment && text[start..].starts_with(|c: char| c.is_ascii_digit()) {
            places.push(start..start + length);
        }
    }
    places
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::learn::{Generalization, learn};

    #[test]
    fn counts_grow_to_what_is_legal_and_values_stay() {
        let learned = learn(&["3\n5 1 9\n", "1\n7\n", "4\n2 2 8 1\n"], Generalization::Rounded).unwrap();
        let is_legal = |text: &str| text.split_whitespace().count() <= 2_001;
        let before = learned.text.clone();
        assert_eq!(widened(learned, &is_legal).text, before.replacen("1..100", "1..2000", 1));
    }
}
