//! The place where two outputs first differ.

use std::fmt::{self, Display};

use super::{Place, tokens};

/// The characters that are shown on each side of the first one that differs.
const CONTEXT: usize = 20;

/// Two tokens in the same position that do not match. One is empty if its output has ended.
pub struct Difference<'t> {
    /// The position of the tokens, counted from 1.
    number: usize,
    pub expected: &'t str,
    pub actual: &'t str,
    /// The place of the first character that differs.
    pub in_expected: Place,
    pub in_actual: Place,
}

impl<'t> Difference<'t> {
    pub fn first(
        expected: &'t str,
        actual: &'t str,
        mut matches: impl FnMut(&str, &str) -> bool,
    ) -> Option<Self> {
        if expected == actual {
            return None;
        }
        let mut wanted = tokens(expected);
        let mut got = tokens(actual);
        let mut number = 1;
        let (one, other) = loop {
            match (wanted.next(), got.next()) {
                (None, None) => return None,
                (Some(one), Some(other)) if matches(one, other) => number += 1,
                (one, other) => break (one.unwrap_or(end_of(expected)), other.unwrap_or(end_of(actual))),
            }
        };
        let shared = shared_start(one, other);
        let in_expected = place_of(one, expected).right_by(shared);
        let in_actual = place_of(other, actual).right_by(shared);
        Some(Self { number, expected: one, actual: other, in_expected, in_actual })
    }

    /// The difference that a message describes, in the words of `Display`, or else the first unequal tokens.
    pub fn as_told(message: &str, expected: &'t str, actual: &'t str) -> Option<Self> {
        let told = number_in(message).unwrap_or(0);
        let mut number = 0;
        Self::first(expected, actual, |one, other| {
            number += 1;
            number < told || one == other
        })
    }
}

impl Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shared = shared_start(self.expected, self.actual);
        let shown = |token: &str| match token {
            "" => "the end".to_owned(),
            token => format!("`{}`", around(token, shared, CONTEXT)),
        };
        let Place { line, column } = self.in_actual;
        let actual = shown(self.actual);
        let expected = shown(self.expected);
        write!(f, "token {}, at line {line} column {column}, is {actual}, not {expected}", self.number)
    }
}

/// The characters within `reach` of the one at `centre`, with a mark where there are more.
pub fn around(text: &str, centre: usize, reach: usize) -> String {
    let skipped = centre.saturating_sub(reach);
    let mut characters = text.chars().skip(skipped);
    let window: String = characters.by_ref().take(2 * reach).collect();
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    format!("{}{window}{}", mark(skipped > 0), mark(characters.next().is_some()))
}

fn number_in(message: &str) -> Option<usize> {
    let (before, _) = message.split_once(", at line ")?;
    before.rsplit_once("token ")?.1.parse().ok()
}

fn shared_start(one: &str, other: &str) -> usize {
    one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count()
}

/// The empty token after the last.
fn end_of(text: &str) -> &str {
    &text[text.trim_ascii_end().len()..][..0]
}

/// The place of `token`, which is a slice of `text`.
fn place_of(token: &str, text: &str) -> Place {
    Place::within(text, token.as_ptr().addr() - text.as_ptr().addr())
}

#[test]
fn a_message_leads_back_to_its_difference() {
    let expected = "1.0 2.0 3.0";
    let actual = "1.01 2.5 3.0";
    let told = Difference::first(expected, actual, |one, other| one[..3] == other[..3]).unwrap();
    assert_eq!(Difference::as_told(&told.to_string(), expected, actual).unwrap().actual, "2.5");
    assert_eq!(Difference::as_told("another message", expected, actual).unwrap().actual, "1.01");
}
