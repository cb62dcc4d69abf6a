//! Outputs whose decimals only have to be close.

use super::exact::{first_mismatch, length_difference};
use super::{Comparison, Outputs};
use crate::oracle::{Objection, Stop};

/// Covers the rounding of the tokens themselves, so that an error of just the tolerance passes.
const SLACK: f64 = 4.0 * f64::EPSILON;

/// The error allowed, absolute or relative.
pub struct Tolerance(pub f64);

impl Comparison for Tolerance {
    fn objection(&self, &Outputs { expected, actual, .. }: &Outputs) -> Result<Objection, Stop> {
        Ok(length_difference(expected, actual).or_else(|| self.first_excess(expected, actual)))
    }
}

impl Tolerance {
    fn first_excess(&self, expected: &str, actual: &str) -> Objection {
        let mismatch =
            first_mismatch(expected, actual, |expected, actual| is_close(expected, actual, self.0))?;
        Some(if is_integer(mismatch.expected) {
            format!("{mismatch}; an integer must match exactly")
        } else {
            format!("{mismatch}; the tolerance is {:e}", self.0)
        })
    }
}

fn is_close(expected: &str, actual: &str, tolerance: f64) -> bool {
    if is_integer(expected) {
        return spells_integer(actual, expected);
    }
    match (expected.parse::<f64>(), actual.parse::<f64>()) {
        (Ok(a), Ok(b)) if a.is_finite() && b.is_finite() => {
            (a - b).abs() <= (tolerance + SLACK) * a.abs().max(1.0)
        }
        (Ok(_), Ok(_)) => expected.eq_ignore_ascii_case(actual),
        _ => expected == actual,
    }
}

fn is_integer(token: &str) -> bool {
    token.trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit())
}

/// `5.000` is 5 in another spelling, and `-0.000` is 0.
fn spells_integer(token: &str, integer: &str) -> bool {
    let Some((whole, fraction)) = token.split_once('.') else { return token == integer };
    let is_negative_zero = whole == "-0" && integer == "0";
    (whole == integer || is_negative_zero) && fraction.bytes().all(|byte| byte == b'0')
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
