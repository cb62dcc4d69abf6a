//! Outputs that have to be the same.

use std::fmt::Display;

use super::{Comparison, Outputs};
use crate::oracle::{Expected, Judge, Objection, Stop};
use crate::runner::Answers;
use crate::text::{clipped, same_tokens};

/// In an output of up to this many tokens, the difference needs no pointing at.
const PLAIN_TO_SEE: usize = 3;

/// White space aside.
pub struct SameTokens;

impl Comparison for SameTokens {
    fn objection(&self, outputs: &Outputs) -> Result<Objection, Stop> {
        Ok(token_difference(outputs.expected, outputs.actual))
    }
}

/// Compares values as values, with no text in between, and anything else as tokens.
pub fn exactly<A: PartialEq + Display>(expected: &Expected<A>, answers: &Answers<A>) -> Objection {
    if let (Expected::Each(known), Answers::Values(values)) = (expected, answers) {
        let differs = |(known, value): (&Option<(A, Judge)>, &A)| match known {
            Some((right, _)) => right != value,
            None => false,
        };
        return known.iter().zip(values).any(differs).then(String::new);
    }
    token_difference(&expected.text()?, &answers.text())
}

fn token_difference(expected: &str, actual: &str) -> Objection {
    if same_tokens(expected, actual) {
        return None;
    }
    if let Some(reason) = length_difference(expected, actual) {
        return Some(reason);
    }
    if expected.split_whitespace().count() <= PLAIN_TO_SEE {
        return Some(String::new());
    }
    first_mismatch(expected, actual, |expected, actual| expected == actual)
        .map(|mismatch| mismatch.to_string())
}

pub fn length_difference(expected: &str, actual: &str) -> Objection {
    let wanted = expected.split_whitespace().count();
    let got = actual.split_whitespace().count();
    if got < wanted {
        Some(format!("output is missing: {got} of {wanted} tokens"))
    } else if got > wanted {
        Some(format!("there is extra output: {got} tokens for {wanted}"))
    } else {
        None
    }
}

/// Two tokens in the same place that do not match.
#[derive(Debug, thiserror::Error)]
#[error("token {number} is `{}`, not `{}`", clipped(actual, 40), clipped(expected, 40))]
pub struct Mismatch<'a> {
    /// From 1.
    number: usize,
    pub expected: &'a str,
    actual: &'a str,
}

pub fn first_mismatch<'a>(
    expected: &'a str,
    actual: &'a str,
    matches: impl Fn(&str, &str) -> bool,
) -> Option<Mismatch<'a>> {
    let pairs = expected.split_whitespace().zip(actual.split_whitespace());
    let (number, (expected, actual)) = (1..).zip(pairs).find(|(_, pair)| !matches(pair.0, pair.1))?;
    Some(Mismatch { number, expected, actual })
}
