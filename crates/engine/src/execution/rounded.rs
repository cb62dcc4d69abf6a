//! Whether a program's largest answers have been rounded by floating point.
//!
//! A double holds integers exactly only up to 2⁵³, and a naive reference seldom reaches inputs with larger answers. But
//! few larger integers are doubles at all, so if every one that a program prints is, it has most likely lost digits.

use std::collections::BTreeSet;

/// From here on, at most one integer in four can be taken for a double.
const LARGE: u128 = 1 << 55;
/// This many different answers are not all doubles by chance.
const ENOUGH: usize = 12;
/// A rounded number has about as many significant bits or digits as a double can. One with fewer, such as 10¹⁸, may well
/// be exact.
const LEAST_BITS: u32 = 45;
const LEAST_DIGITS: usize = 15;
/// An odd answer with this many digits shows that the answers are not all multiples of a power of two.
const DIGITS_OF_A_MIDDLING_ANSWER: std::ops::Range<usize> = 4..16;

#[derive(Debug, Clone, Default)]
pub struct LargeAnswers {
    rounded: BTreeSet<u128>,
    has_odd_answers: bool,
    /// Whether a large answer was no double, or was judged to be right.
    are_exact: bool,
}

impl LargeAnswers {
    pub(super) fn note(&mut self, output: &str, is_judged: bool) {
        for digits in output.split_ascii_whitespace().map(|token| token.trim_start_matches('-')) {
            if self.are_exact {
                return;
            }
            if DIGITS_OF_A_MIDDLING_ANSWER.contains(&digits.len()) {
                self.has_odd_answers =
                    self.has_odd_answers || digits.parse().is_ok_and(|it: u64| it % 2 == 1);
            } else if let Some(answer) = digits.parse().ok().filter(|&answer| answer >= LARGE) {
                self.note_large(answer, is_judged);
            }
        }
    }

    fn note_large(&mut self, answer: u128, is_judged: bool) {
        let double = answer as f64;
        // C and Python print a double's exact value, and JavaScript the fewest digits that tell it from the next.
        let shortest = double.to_string();
        let is_full = if double as u128 == answer {
            answer.ilog2() - answer.trailing_zeros() >= LEAST_BITS
        } else if shortest == answer.to_string() {
            shortest.trim_end_matches('0').len() >= LEAST_DIGITS
        } else {
            self.are_exact = true;
            return;
        };
        self.are_exact |= is_full && is_judged;
        if is_full && self.rounded.len() < ENOUGH {
            self.rounded.insert(answer);
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.rounded.extend(other.rounded);
        self.has_odd_answers |= other.has_odd_answers;
        self.are_exact |= other.are_exact;
    }

    /// One of the answers, if they all look rounded.
    pub fn rounded_example(&self) -> Option<u128> {
        let look_rounded = self.rounded.len() >= ENOUGH && self.has_odd_answers && !self.are_exact;
        self.rounded.first().copied().filter(|_| look_rounded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_rounded(answer: fn(u128) -> String, is_judged: bool) -> bool {
        let mut answers = LargeAnswers::default();
        for n in (1..100).map(|step| 101 + step * step * 99_991) {
            answers.note(&format!("{}\n", answer(n)), is_judged);
        }
        answers.rounded_example().is_some()
    }

    #[test]
    fn answers_that_went_through_a_double_look_rounded_unless_they_were_judged() {
        let as_in_c = |n| format!("-{:.0}", (n * n) as f64);
        let as_in_javascript = |n| ((n * n) as f64).to_string();
        assert!(look_rounded(as_in_c, false) && look_rounded(as_in_javascript, false));
        assert!(!look_rounded(as_in_c, true));
    }

    #[test]
    fn exact_answers_do_not_even_if_they_are_round() {
        assert!(!look_rounded(|n| (n * n).to_string(), false));
        assert!(!look_rounded(|n| (n * 1_000_000_000).to_string(), false));
        assert!(!look_rounded(|n| format!("{n} {}", n << 30), false));
    }
}
