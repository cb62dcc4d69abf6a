//! Whether an output is as good as the reference's: within a tolerance, or by a checker's word.

use std::ffi::OsString;
use std::fs;

use super::file::CheckerStyle;
use crate::problem::{Role, Stop};
use crate::runner::program::Program;
use crate::text::clipped;

/// Why the outputs differ by more than `tolerance`, if they do. The reason is empty if it is plain.
pub fn beyond_tolerance(expected: &str, actual: &str, tolerance: f64) -> Option<String> {
    if expected.split_whitespace().count() != actual.split_whitespace().count() {
        return Some(String::new());
    }
    let mut pairs = expected.split_whitespace().zip(actual.split_whitespace()).enumerate();
    let (at, (expected, actual)) =
        pairs.find(|&(_, (expected, actual))| !is_close(expected, actual, tolerance))?;
    let rule = if is_integer(expected) {
        "an integer must match exactly".to_owned()
    } else {
        format!("the tolerance is {tolerance:e}")
    };
    Some(format!("token {} is `{}`, not `{}`; {rule}", at + 1, clipped(actual, 40), clipped(expected, 40)))
}

fn is_integer(token: &str) -> bool {
    token.trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit())
}

fn is_close(expected: &str, actual: &str, tolerance: f64) -> bool {
    if is_integer(expected) {
        // `5.000` is the same integer in another spelling.
        let (whole, fraction) = actual.split_once('.').unwrap_or((actual, ""));
        return fraction.bytes().all(|byte| byte == b'0')
            && (whole == expected || (whole, expected) == ("-0", "0") && actual != whole);
    }
    match (expected.parse::<f64>(), actual.parse::<f64>()) {
        (Ok(a), Ok(b)) if a.is_finite() && b.is_finite() => {
            // The slack covers the rounding of the tokens themselves, so that an error of just the tolerance passes.
            (a - b).abs() <= (tolerance + 4.0 * f64::EPSILON) * a.abs().max(1.0)
        }
        (Ok(_), Ok(_)) => expected.eq_ignore_ascii_case(actual),
        _ => expected == actual,
    }
}

/// The checker's objection, if it has one.
pub fn ask_checker(
    checker: &Program,
    style: CheckerStyle,
    [input, expected, actual]: [&str; 3],
) -> Result<Option<String>, Stop> {
    let trouble = |error| Stop::Trouble(format!("cannot write the checker's files: {error}"));
    let folder = tempfile::Builder::new().prefix("dissent-").tempdir().map_err(trouble)?;
    let file = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::write(&path, text).map(|()| OsString::from(path)).map_err(trouble)
    };
    let (input, answer) = (file("input", input)?, file("answer", expected)?);
    let finished = match style {
        CheckerStyle::Testlib => checker.call(&[input, file("output", actual)?, answer], ""),
        CheckerStyle::Kattis => checker.call(&[input, answer, folder.path().join("").into()], actual),
    };
    let finished = finished.map_err(|stop| Stop::from(stop).blaming(Role::Checker))?;
    match (style, finished.status.code()) {
        (CheckerStyle::Testlib, Some(0)) | (CheckerStyle::Kattis, Some(42)) => Ok(None),
        // An uncaught exception also exits with 1.
        (CheckerStyle::Testlib, Some(1 | 2 | 4 | 8)) | (CheckerStyle::Kattis, Some(43))
            if !finished.has_stack_trace() =>
        {
            let feedback = fs::read(folder.path().join("judgemessage.txt")).unwrap_or_default();
            let comment = [&String::from_utf8_lossy(&feedback), &finished.message()[..], &finished.stdout]
                .map(str::trim)
                .join(" ");
            Ok(Some(
                format!("the checker rejects it: {}", clipped(comment.trim(), 1000))
                    .trim_end_matches([':', ' '])
                    .to_owned(),
            ))
        }
        _ => Err(Stop::from(crate::runner::RunError::from(finished.into_mishap())).blaming(Role::Checker)),
    }
}

#[cfg(test)]
mod tests {
    use super::is_close;

    #[test]
    fn the_tolerance_is_absolute_or_relative_and_spares_integers() {
        let close = [
            ("0.500000", "0.500001"),
            ("1e9", "1000000900.0"),
            ("2.0", "2"),
            ("5", "5.000"),
            ("nan", "NaN"),
            ("inf", "inf"),
        ];
        let far = [
            ("1000000000", "1000000001"),
            ("0.5", "0.500002"),
            ("5", "5.0000001"),
            ("1.0", "nan"),
            ("inf", "1e999"),
            ("inf", "-inf"),
        ];
        assert_eq!(close.map(|(expected, actual)| is_close(expected, actual, 1e-6)), [true; 6]);
        assert_eq!(far.map(|(expected, actual)| is_close(expected, actual, 1e-6)), [false; 6]);
    }
}
