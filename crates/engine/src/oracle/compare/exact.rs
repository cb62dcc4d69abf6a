//! Answers that have to be the same.

use std::fmt::Display;

use super::Tokens;
use crate::oracle::{Expected, Judge, Objection};
use crate::runner::Answers;
use crate::text::tokens;

/// Compares values as values, with no text in between, and anything else as tokens.
pub fn exactly<A: PartialEq + Display>(expected: &Expected<A>, answers: &Answers<A>) -> Objection {
    match (expected, answers) {
        (Expected::Each(known), Answers::Values(values)) => {
            let differs = |(known, value): (&Option<(A, Judge)>, &A)| match known {
                Some((right, _)) => right != value,
                None => false,
            };
            known.iter().zip(values).any(differs).then(String::new)
        }
        (Expected::Each(known), Answers::Text(actual)) if known.iter().any(Option::is_none) => {
            Tokens::default().difference(&with_gaps_filled(known, actual), actual)
        }
        _ => Tokens::default().difference(&expected.text()?, &answers.text()),
    }
}

/// An answer that is not known is taken to be whichever token the program has in its place.
fn with_gaps_filled<A: Display>(known: &[Option<(A, Judge)>], actual: &str) -> String {
    let mut printed = tokens(actual);
    let mut text = String::new();
    for answer in known {
        let in_its_place = printed.next().unwrap_or("?");
        text += &answer.as_ref().map_or_else(|| in_its_place.to_owned(), |(answer, _)| answer.to_string());
        text += "\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_unknown_answer_does_not_excuse_the_others() {
        let expected = Expected::Each(vec![Some((1, Judge::Reference)), None, Some((3, Judge::Reference))]);
        let objects = |output: &str| exactly(&expected, &Answers::Text(output.to_owned())).is_some();
        assert_eq!(["1 9 3", "1 9 4", "1 3"].map(objects), [false, true, true]);
    }
}
