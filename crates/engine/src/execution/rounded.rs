//! Whether a program's largest answers have been rounded by floating point.
//!
//! A double holds every integer only up to 2⁵³, and a naive reference seldom reaches inputs with larger answers. But few
//! larger integers are doubles at all, so if every one that a program prints is, it has most likely lost digits.

use std::collections::BTreeSet;

const LARGEST_EXACT: u128 = 1 << f64::MANTISSA_DIGITS;
/// A shorter token is not worth parsing.
const DIGITS_OF_THE_LARGEST_EXACT: usize = 16;
/// Below this, an exact answer that is a multiple of four would be a double too.
const LEAST_TELLING: u128 = 4 * LARGEST_EXACT;
/// The most digits that it takes to tell a double from the next.
const MOST_DIGITS: usize = 17;
/// This many different answers are not all doubles by chance.
const LEAST_ANSWERS: usize = 6;

/// What a program's answers above 2⁵³ have shown.
#[derive(Debug, Clone, Default)]
pub struct LargeAnswers {
    /// C and Python print a double's exact value.
    as_exact_values: Suspicion,
    /// JavaScript prints the fewest digits that tell a double from the next, and then zeros.
    as_shortest_digits: Suspicion,
}

/// The evidence that the answers are doubles, printed in one way.
#[derive(Debug, Clone, Default)]
struct Suspicion {
    /// The answers that use all of a double's precision. One that uses less, such as 10¹⁸, may well be exact.
    examples: BTreeSet<i128>,
    is_refuted: bool,
}

impl LargeAnswers {
    pub(super) fn note(&mut self, output: &str, is_judged: bool) {
        let long_tokens =
            output.split_ascii_whitespace().filter(|it| it.len() >= DIGITS_OF_THE_LARGEST_EXACT);
        for answer in long_tokens.flat_map(str::parse::<i128>) {
            if self.as_exact_values.is_refuted && self.as_shortest_digits.is_refuted {
                return;
            }
            if answer.unsigned_abs() > LARGEST_EXACT {
                self.note_one(answer, is_judged);
            }
        }
    }

    fn note_one(&mut self, answer: i128, is_judged: bool) {
        let size = answer.unsigned_abs();
        let double = size as f64;
        let bits = size.ilog2() + 1 - size.trailing_zeros();
        self.as_exact_values.note(answer, is_judged, double as u128 == size, bits == f64::MANTISSA_DIGITS);
        let shortest = double.to_string();
        let digits = shortest.trim_end_matches('0').len();
        self.as_shortest_digits.note(answer, is_judged, shortest == size.to_string(), digits == MOST_DIGITS);
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.as_exact_values.merge(other.as_exact_values);
        self.as_shortest_digits.merge(other.as_shortest_digits);
    }

    /// One of the answers, if they all look rounded.
    pub fn rounded_example(&self) -> Option<i128> {
        self.as_exact_values.example().or(self.as_shortest_digits.example())
    }
}

impl Suspicion {
    fn note(&mut self, answer: i128, is_judged: bool, is_a_double: bool, uses_full_precision: bool) {
        // An answer that looks rounded and is right shows that the others may be right too.
        self.is_refuted |= !is_a_double || (is_judged && uses_full_precision);
        if uses_full_precision
            && answer.unsigned_abs() >= LEAST_TELLING
            && self.examples.len() < LEAST_ANSWERS
        {
            self.examples.insert(answer);
        }
    }

    fn merge(&mut self, other: Self) {
        self.examples.extend(other.examples);
        self.is_refuted |= other.is_refuted;
    }

    fn example(&self) -> Option<i128> {
        self.examples.first().copied().filter(|_| !self.is_refuted && self.examples.len() >= LEAST_ANSWERS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The answers are for some hundred numbers up to about 10⁹.
    fn look_rounded(answer: fn(i128) -> String, is_judged: bool) -> bool {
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
    fn a_right_answer_that_is_round_does_not_clear_the_others() {
        let mut answers = LargeAnswers::default();
        answers.note("1000000000000000000", true);
        (1..99).for_each(|n| answers.note(&format!("{:.0}", (999_999_000.0 + f64::from(n)).powi(2)), false));
        assert!(answers.rounded_example().is_some());
    }

    #[test]
    fn exact_answers_do_not_even_if_they_are_round() {
        assert!(!look_rounded(|n| (n * n).to_string(), false));
        assert!(!look_rounded(|n| (n * 1_000_000_000).to_string(), false));
        assert!(!look_rounded(|n| (n * 999_983 * 1024).to_string(), false));
        assert!(!look_rounded(|n| (n * 999_983 * 1000).to_string(), false));
    }
}
