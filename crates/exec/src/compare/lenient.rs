//! Compares tokens, and lets pass the differences of form that only some judges allow. It keeps an example of each, so
//! that the search goes on for a difference that matters, and the run is still no plain pass.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use dissent_engine::oracle::compare::{Comparer, Outputs, Tokens, is_close};
use dissent_engine::oracle::{NotPassed, Objection};
use dissent_engine::runner::Mode;
use dissent_engine::text::{scaled, tokens};
use dissent_engine::verdict::Example;
use dissent_engine::work::locked;

use super::other_answer::differ_in_verdict;

/// Most judges that allow an error allow this much.
pub const USUAL_TOLERANCE: f64 = 1e-6;

pub struct Lenient {
    pub tokens: Tokens,
    /// The error allowed in a decimal however large that is, in place of the tolerance of `tokens`.
    pub absolute_tolerance: Option<f64>,
    /// Whether the user has said if letter case matters.
    pub is_case_settled: bool,
    /// Whether `YES` and `NO` may be in any case, whatever holds for other words.
    pub ignores_case_of_yes_and_no: bool,
    /// Whether the user has said if numbers may be written with other digits.
    pub are_digits_settled: bool,
    /// Whether an input may have several right answers, so that only a different verdict is known to be wrong.
    pub has_several_answers: Arc<AtomicBool>,
    pub differences: Arc<FormDifferences>,
}

/// For each difference of form, the shortest input on which it was seen.
#[derive(Default)]
pub struct FormDifferences {
    pub letter_case: Shortest,
    pub digits: Shortest,
    /// Those differences of `digits` that are errors above the usual tolerance.
    pub precision: Shortest,
    pub layout: Shortest,
    pub other_answer: Shortest,
}

#[derive(Default)]
pub struct Shortest(Mutex<Option<Example>>);

impl Comparer for Lenient {
    fn objection(&self, outputs: &Outputs, _: Mode) -> Result<Objection, NotPassed> {
        let Outputs { expected, actual, .. } = *outputs;
        if expected == actual {
            return Ok(None);
        }
        let are_alike = |one: &str, other: &str| {
            self.are_the_same(one, other)
                || self.differ_in_case(one, other)
                || self.differ_in_digits(one, other)
        };
        if let Some(reason) = self.tokens.difference_beyond(expected, actual, are_alike) {
            if self.has_several_answers.load(Relaxed) && !differ_in_verdict(expected, actual) {
                self.differences.other_answer.note_if(outputs, || true);
                return Ok(None);
            }
            return Ok(Some(reason));
        }
        let pairs =
            || tokens(expected).zip(tokens(actual)).filter(|(one, other)| !self.are_the_same(one, other));
        let FormDifferences { letter_case, digits, precision, layout, .. } = &*self.differences;
        letter_case.note_if(outputs, || pairs().any(|(one, other)| !self.differ_in_digits(one, other)));
        digits.note_if(outputs, || pairs().any(|(one, other)| self.differ_in_digits(one, other)));
        precision.note_if(outputs, || {
            pairs().any(|(one, other)| self.differ_in_digits(one, other) && !are_close(one, other))
        });
        layout.note_if(outputs, || !lines_of(expected).eq(lines_of(actual)));
        Ok(None)
    }
}

impl Lenient {
    fn are_the_same(&self, one: &str, other: &str) -> bool {
        let are_both = |word: &&str| one.eq_ignore_ascii_case(word) && other.eq_ignore_ascii_case(word);
        self.tokens.accepts_token(one, other)
            || self.absolute_tolerance.is_some_and(|tolerance| is_close(one, other, tolerance, 0.0))
            || (self.ignores_case_of_yes_and_no && ["yes", "no"].iter().any(are_both))
    }

    fn differ_in_case(&self, one: &str, other: &str) -> bool {
        !self.is_case_settled && one.eq_ignore_ascii_case(other)
    }

    fn differ_in_digits(&self, one: &str, other: &str) -> bool {
        !self.are_digits_settled
            && (are_close(one, other) || is_rounded_from(one, other) || is_rounded_from(other, one))
    }
}

impl Shortest {
    pub fn get(&self) -> Option<Example> {
        locked(&self.0).clone()
    }

    /// Keeps an example that was seen before any other.
    pub fn note(&self, example: Example) {
        locked(&self.0).get_or_insert(example);
    }

    fn note_if(&self, &Outputs { input, expected, actual, .. }: &Outputs, differs: impl Fn() -> bool) {
        let is_shorter = |known: &Example| (input.len(), input) < (known.input.len(), known.input.as_str());
        let mut shortest = locked(&self.0);
        if shortest.as_ref().is_none_or(is_shorter) && differs() {
            let (expected, actual) = (Some(expected.to_owned()), Some(actual.to_owned()));
            *shortest = Some(Example { input: input.to_owned(), expected, actual, detail: String::new() });
        }
    }
}

fn are_close(one: &str, other: &str) -> bool {
    Tokens { tolerance: Some(USUAL_TOLERANCE), ignore_case: false }.accepts_token(one, other)
}

/// Whether `short`, such as `0.33`, is what `long` comes to with fewer decimals.
fn is_rounded_from(short: &str, long: &str) -> bool {
    let decimals = |token: &str| token.split_once('.').map(|(_, fraction)| fraction.len() as u32);
    let Some((few, many)) = decimals(short).zip(decimals(long)).filter(|&(few, many)| 0 < few && few < many)
    else {
        return false;
    };
    let unit = 10u128.checked_pow(many - few);
    let distance = scaled(short, many).zip(scaled(long, many)).map(|(one, other)| one.abs_diff(other));
    distance.zip(unit).is_some_and(|(distance, unit)| distance <= unit / 2)
}

/// For each line, the white space before each of its tokens. Judges ignore what follows the last token of a line.
fn lines_of(output: &str) -> impl Iterator<Item = Vec<&str>> {
    output.trim_ascii_end().lines().map(|line| {
        let line = line.trim_ascii_end();
        let gaps = line.split(|c: char| !c.is_ascii_whitespace()).enumerate();
        gaps.filter(|&(at, gap)| !line.is_empty() && (at == 0 || !gap.is_empty()))
            .map(|(_, gap)| gap)
            .collect()
    })
}

#[cfg(test)]
mod tests {
    use dissent_engine::oracle::Judge;

    use super::*;

    /// Whether the outputs are held to differ, and whether their case, their digits and their layout were noted.
    fn compared(expected: &str, actual: &str) -> [bool; 4] {
        let lenient = Lenient {
            tokens: Tokens::default(),
            absolute_tolerance: None,
            is_case_settled: false,
            ignores_case_of_yes_and_no: false,
            are_digits_settled: false,
            has_several_answers: Arc::default(),
            differences: Arc::default(),
        };
        let outputs = Outputs { input: "1", expected, judge: Judge::Reference, actual };
        let is_wrong = lenient.objection(&outputs, Mode::Isolated).unwrap().is_some();
        let FormDifferences { letter_case, digits, layout, .. } = &*lenient.differences;
        [is_wrong, letter_case.get().is_some(), digits.get().is_some(), layout.get().is_some()]
    }

    #[test]
    fn each_difference_of_form_is_noted_and_any_other_is_wrong() {
        assert_eq!(compared("YES 1\n", "YES 1 \r\n\n"), [false; 4]);
        assert_eq!(compared("YES", "Yes"), [false, true, false, false]);
        for (one, other) in [("0.5", "0.500000"), ("3", "3.0"), ("0.33", "0.3333"), ("0.6667", "0.67")] {
            assert_eq!(compared(one, other), [false, false, true, false], "{one}");
        }
        for other in ["1\n2", "\n1 2", " 1 2", "1  2"] {
            assert_eq!(compared("1 2", other), [false, false, false, true], "{other:?}");
        }
        for (one, other) in
            [("0.33", "0.34"), ("3", "3.4"), ("011", "11"), ("YES 1", "Yes 2"), ("0.33", "0.3351")]
        {
            assert_eq!(compared(one, other), [true, false, false, false], "{one}");
        }
    }
}
