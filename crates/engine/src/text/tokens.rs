//! Comparing tokens, and numbers to and from them.

/// The tokens of an output. As for `isspace` in C, only ASCII white space separates them.
pub fn tokens(output: &str) -> impl Iterator<Item = &str> + Clone {
    output.split([' ', '\n', '\t', '\r', '\x0b', '\x0c']).filter(|token| !token.is_empty())
}

/// Whether two outputs are the same apart from white space.
pub fn same_tokens(expected: &str, actual: &str) -> bool {
    expected == actual || tokens(expected).eq(tokens(actual))
}

/// Writes numbers as one line.
pub fn write_line<T: itoa::Integer>(text: &mut String, numbers: impl IntoIterator<Item = T>) {
    /// This mask tells the compiler that a digit is one byte of UTF-8.
    const ASCII: u8 = 0x7f;
    for (at, number) in numbers.into_iter().enumerate() {
        if at > 0 {
            text.push(' ');
        }
        // For so few bytes this is faster than a call of `memcpy`.
        for digit in itoa::Buffer::new().format(number).bytes() {
            text.push(char::from(digit & ASCII));
        }
    }
    text.push('\n');
}

/// A number such as `-2.5e3` times ten to the power `digits`, if that is an integer of a sane size.
pub fn scaled(number: &str, digits: u32) -> Option<i128> {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (value, decimals) = without_point(mantissa)?;
    let shift = i64::from(exponent.parse::<i32>().ok()?) + i64::from(digits) - decimals as i64;
    let power = 10i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    if shift >= 0 { value.checked_mul(power) } else { (value % power == 0).then(|| value / power) }
}

/// `-2.50` as -25, with its 1 decimal.
fn without_point(mantissa: &str) -> Option<(i128, usize)> {
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if fraction.starts_with(['+', '-']) || !mantissa.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let implied_zero = if whole.ends_with(|c: char| c.is_ascii_digit()) { "" } else { "0" };
    let value = format!("{whole}{implied_zero}{fraction}").parse().ok()?;
    Some((value, fraction.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_exact() {
        assert_eq!(scaled("2.5e5", 0), Some(250_000));
        assert_eq!(scaled("1e18", 0), Some(1_000_000_000_000_000_000));
        assert_eq!(["-0.25", "-.25", "1e-2", "3.000"].map(|n| scaled(n, 2).unwrap()), [-25, -25, 1, 300]);
        assert_eq!(["0.125", "1e99", "1.-5", ".", "x"].map(|n| scaled(n, 2)), [None; 5]);
    }
}
