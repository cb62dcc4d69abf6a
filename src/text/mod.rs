//! Text in and out: tokens from a user's file, and strings that are safe to show.

mod reader;
mod small_numbers;

use std::fmt::Display;
use std::io::{self, Read};

pub use reader::{Place, ReadError, Reader};

/// Decodes a file by its byte-order mark, as UTF-8 if it has none.
fn decoder(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source)
}

/// The whole of a text file.
pub fn decode(source: impl Read) -> io::Result<String> {
    io::read_to_string(decoder(source))
}

/// Whether two outputs are the same apart from white space.
pub fn same_tokens(expected: &str, actual: &str) -> bool {
    expected == actual || expected.split_whitespace().eq(actual.split_whitespace())
}

/// Writes numbers as one line.
pub fn write_line<T: itoa::Integer>(text: &mut String, numbers: impl IntoIterator<Item = T>) {
    for (at, number) in numbers.into_iter().enumerate() {
        if at > 0 {
            text.push(' ');
        }
        // For so few bytes this is faster than a call of `memcpy`.
        itoa::Buffer::new().format(number).bytes().for_each(|digit| text.push(char::from(digit & 0x7f)));
    }
    text.push('\n');
}

/// A number such as `-2.5e3` times ten to the power `digits`, if that is an integer of a sane size.
pub fn scaled(number: &str, digits: u32) -> Option<i128> {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    if fraction.starts_with(['+', '-']) || !mantissa.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let fraction = fraction.trim_end_matches('0');
    let zero = if whole.ends_with(|c: char| c.is_ascii_digit()) { "" } else { "0" };
    let value: i128 = format!("{whole}{zero}{fraction}").parse().ok()?;
    let shift = i64::from(exponent.parse::<i32>().ok()?) + i64::from(digits) - fraction.len() as i64;
    let power = 10i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    if shift >= 0 { value.checked_mul(power) } else { (value % power == 0).then(|| value / power) }
}

/// Whether a character could drive a terminal or reorder what it shows.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text with its control codes spelled out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        if is_unprintable(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// The first `width` characters, with a mark if there were more.
pub fn clipped(text: &str, width: usize) -> String {
    match text.char_indices().nth(width) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// `1234567` as `1,234,567`.
pub fn grouped(number: impl Display) -> String {
    let mut digits = number.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `1 case`, `2,000 cases`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The end of a message about an unknown name: the closest known one, or else all of them.
pub fn suggestion(typed: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    let typed = clipped(typed, 80).to_lowercase();
    let likeness = |name: &str| {
        let is_part = typed.len() > 3 && name.contains(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase()) + f64::from(u8::from(is_part))
    };
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) >= 0.5 => format!("; did you mean `{name}`?"),
        Some(_) => format!("; expected one of `{}`", known.join("`, `")),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_by_thousands() {
        assert_eq!(
            [0, 999, 1000, 123456, 1234567].map(grouped),
            ["0", "999", "1,000", "123,456", "1,234,567"]
        );
    }

    #[test]
    fn numbers_are_exact() {
        assert_eq!(scaled("2.5e5", 0), Some(250_000));
        assert_eq!(scaled("1e18", 0), Some(1_000_000_000_000_000_000));
        assert_eq!(["-0.25", "-.25", "1e-2", "3.000"].map(|n| scaled(n, 2).unwrap()), [-25, -25, 1, 300]);
        assert_eq!(["0.125", "1e99", "1.-5", ".", "x"].map(|n| scaled(n, 2)), [None; 5]);
    }

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(printable("\x1b[2J\u{9b}a\r\n\tb\r"), "\\u{1b}[2J\\u{9b}a\n\tb\\r");
    }

    #[test]
    fn suggestions_prefer_a_near_name() {
        let names = ["mutant:never-up", "mutant:never-left", "memo-dfs"];
        assert_eq!(suggestion("never-up", names), "; did you mean `mutant:never-up`?");
        assert_eq!(suggestion("memo_dsf", names), "; did you mean `memo-dfs`?");
        assert!(suggestion("xyz", names).contains("one of"));
    }
}
