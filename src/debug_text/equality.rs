//! Whether two texts stand for the same value.

use super::{is_closing, is_opening, opens_a_collection, tokens_of};

/// The order within a set or a map does not count, and floats may differ by `tolerance`.
pub fn agree(actual: &str, expected: &str, tolerance: Option<f64>) -> bool {
    if actual == expected {
        return true;
    }
    // An answer that is only a number has the tolerance whatever its type.
    if let (Ok(actual), Ok(expected), Some(tolerance)) = (actual.parse(), expected.parse(), tolerance) {
        return is_near(actual, expected, tolerance);
    }
    // Tokens leave white space out, which a `Debug` of the user's own may mean.
    let may_differ = |text: &str| text.contains('{') || text.contains("-0.0");
    if tolerance.is_none() && !may_differ(actual) && !may_differ(expected) {
        return false;
    }
    let [actual, expected] = [actual, expected].map(ordered_tokens);
    actual.len() == expected.len()
        && actual.iter().zip(expected).all(|(one, other)| tokens_agree(one, other, tolerance))
}

pub fn tokens_agree(actual: &str, expected: &str, tolerance: Option<f64>) -> bool {
    let is_zero = |token| ["0.0", "-0.0"].contains(&token);
    let numbers = || {
        actual.parse().ok().zip(expected.parse().ok()).filter(|_| is_a_float(actual) || is_a_float(expected))
    };
    let is_within = |tolerance| numbers().is_some_and(|(one, other)| is_near(one, other, tolerance));
    actual == expected || (is_zero(actual) && is_zero(expected)) || tolerance.is_some_and(is_within)
}

/// The tokens of a text, with the entries of each set and map sorted.
pub fn ordered_tokens(text: &str) -> Vec<&str> {
    let mut tokens = tokens_of(text);
    // For each open bracket, its place and those of the commas directly in it.
    let mut open: Vec<Vec<usize>> = Vec::new();
    for at in 0..tokens.len() {
        if is_opening(tokens[at]) {
            open.push(vec![at]);
        } else if let (",", Some(separators)) = (tokens[at], open.last_mut()) {
            separators.push(at);
        } else if is_closing(tokens[at])
            && let Some(mut separators) = open.pop().filter(|it| opens_a_collection(&tokens, it[0]))
        {
            separators.push(at);
            let mut entries: Vec<&[&str]> =
                separators.windows(2).map(|pair| &tokens[pair[0] + 1..pair[1]]).collect();
            entries.sort_unstable();
            let sorted = entries.join(&",");
            tokens[separators[0] + 1..at].copy_from_slice(&sorted);
        }
    }
    tokens
}

/// A float prints with a point or an exponent, which tells it from an integer.
fn is_a_float(token: &str) -> bool {
    let size = token.trim_start_matches('-');
    size.starts_with(|c: char| c.is_ascii_digit()) && size.contains(['.', 'e'])
}

fn is_near(actual: f64, expected: f64, tolerance: f64) -> bool {
    actual == expected
        || (expected.is_finite() && (actual - expected).abs() <= tolerance * expected.abs().max(1.0))
}

#[test]
fn only_the_order_in_braces_and_the_digits_of_floats_may_differ() {
    assert!(agree("[{2: {1, 0}, 1: {}}]", "[{1: {}, 2: {0, 1}}]", None));
    assert!(!agree("[2, 1]", "[1, 2]", None) && !agree("{1: 2, 2: 1}", "{1: 1, 2: 2}", None));
    assert!(agree("P { x: 1.01, n: 7, y: NaN }", "P { x: 1.0, n: 7, y: NaN }", Some(0.1)));
    assert!(
        !agree("V { n: 1.10 }", "V { n: 1.1 }", None)
            && !agree("a  b", "a b", None)
            && agree("[-0.0]", "[0.0]", None)
    );
    let near = |actual, expected| agree(actual, expected, Some(0.1));
    assert!(
        !near("(1.0, 101)", "(1.0, 100)") && !near("[\"1.01\"]", "[\"1.0\"]") && !near("[1e308]", "[inf]")
    );
    assert!(near("101", "100") && near("V(3)", "V(3.01)") && !near("[1.0]", "[1.0, 1.0]"));
}
