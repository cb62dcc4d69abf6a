//! Whether a wrong answer looks like a right one, of a problem that has several.

use dissent_engine::text::tokens;

/// Outputs longer than this are not looked at, since a finding's are short once it is shrunk.
const LONGEST: usize = 10_000;

/// The words with which an output says that there is no answer.
const NO_ANSWER: [&str; 2] = ["no", "impossible"];

/// Whether just one of two outputs is empty, or says that there is no answer. Then they are not both right.
pub fn differ_in_verdict(one: &str, other: &str) -> bool {
    let has_no_answer = |output| {
        tokens(output).next().map(|first| NO_ANSWER.iter().any(|word| first.eq_ignore_ascii_case(word)))
    };
    // Beside a single number or a negative one, -1 may be an answer like any other.
    let stands_for_a_list = |output: &str, list: &str| {
        output.trim() == "-1" && tokens(list).nth(1).is_some() && !list.contains('-')
    };
    has_no_answer(one) != has_no_answer(other)
        || stands_for_a_list(one, other)
        || stands_for_a_list(other, one)
}

/// An output may be another right answer if it has the same things in another order, as many integers on its one
/// line and none in the same place, or the same first line with another list below it.
pub fn may_be_another_answer(expected: &str, actual: &str) -> bool {
    if expected.len().max(actual.len()) > LONGEST {
        return false;
    }
    let is_rearranged = |(one, other): (&str, &str)| {
        one == other || (one.contains(char::is_alphabetic) && sorted(one.chars()) == sorted(other.chars()))
    };
    let count = tokens(expected).count();
    let is_reordered = sorted(tokens(expected)) == sorted(tokens(actual))
        || (count == tokens(actual).count() && tokens(expected).zip(tokens(actual)).all(is_rearranged));
    let is_another_list = count > 1
        && count == tokens(actual).count()
        && !expected.trim().contains('\n')
        && tokens(expected)
            .zip(tokens(actual))
            .all(|(one, other)| one != other && is_an_integer(one) && is_an_integer(other));
    // A number on the first line is most likely the length of the list.
    let has_its_length = |line: &str| !is_an_integer(line) || count == tokens(actual).count();
    is_reordered
        || is_another_list
        || first_line_of(expected)
            .is_some_and(|line| first_line_of(actual) == Some(line) && has_its_length(line))
}

fn is_an_integer(token: &str) -> bool {
    token.parse::<i128>().is_ok()
}

/// The first line of an output whose second has several tokens. Lines of one token each are more likely answers to
/// several cases or queries.
fn first_line_of(output: &str) -> Option<&str> {
    let mut lines = output.trim().lines();
    let first = lines.next()?.trim();
    (tokens(first).count() == 1 && tokens(lines.next()?).count() > 1).then_some(first)
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

#[test]
fn no_answer_and_an_answer_are_not_both_right() {
    for (one, other) in [("NO", "YES\n1"), ("", "0"), ("-1\n", "1 1\n"), ("2\n1 3", "-1")] {
        assert!(differ_in_verdict(one, other), "{one}");
    }
    for (one, other) in [("No", "IMPOSSIBLE"), ("-1", "1"), ("-1 2", "2 -1"), ("1", "1 2"), ("-1", "-1 0")] {
        assert!(!differ_in_verdict(one, other), "{one}");
    }
}

#[test]
fn another_order_or_another_list_may_be_right() {
    for (expected, actual) in [
        ("1 2 3", "3 1 2"),
        ("1 4", "2 3"),
        ("abba", "baab"),
        ("YES\nba\nNO\n", "YES\nab\nNO\n"),
        ("YES\n1 4\n", "YES\n2 3\n"),
        ("2\n1 4", "2\n5 6"),
    ] {
        assert!(may_be_another_answer(expected, actual), "{actual}");
    }
    for (expected, actual) in [
        ("12", "21"),
        ("1 2", "1 3"),
        ("YES\n1 4\n", "NO\n"),
        ("5\n6\n", "5\n7\n"),
        ("YES NO", "Yes No"),
        ("0.5 1.5", "0.50 1.50"),
        ("3\n0 1 2", "3\n0 1"),
        ("YES", "NO"),
    ] {
        assert!(!may_be_another_answer(expected, actual), "{actual}");
    }
}
