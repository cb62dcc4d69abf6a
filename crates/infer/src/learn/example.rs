//! An example input, as lines of tokens.

use dissent_engine::text::is_gap;

pub struct Example<'a> {
    /// The lines, without the blank ones at the end.
    lines: Vec<Line<'a>>,
}

pub struct Line<'a> {
    /// The line's number, from 1.
    pub number: usize,
    pub text: &'a str,
    pub tokens: Vec<&'a str>,
}

/// An empty array at the end of a file leaves no trace.
pub static UNWRITTEN: Line = Line { number: 0, text: "", tokens: Vec::new() };

impl<'a> Example<'a> {
    pub fn new(text: &'a str) -> Self {
        let line = |(text, number): (&'a str, usize)| {
            let tokens = text.split(is_gap).filter(|token| !token.is_empty()).collect();
            Line { number, text: text.trim_end_matches('\r'), tokens }
        };
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let mut lines: Vec<Line> = text.split(line_end).zip(1..).map(line).collect();
        lines.truncate(lines.iter().rposition(|line| !line.is_blank()).map_or(0, |last| last + 1));
        Self { lines }
    }

    pub fn has_blank_lines(&self) -> bool {
        self.lines.iter().any(Line::is_blank)
    }

    /// A blank line is either an empty array, or nothing at all.
    pub fn lines(&self, keeps_blanks: bool) -> Vec<&Line<'a>> {
        let written = self.lines.iter().skip_while(|line| line.is_blank());
        written.filter(|line| keeps_blanks || !line.is_blank()).collect()
    }
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn is_numeric(&self) -> bool {
        self.tokens.iter().all(|token| is_number(token))
    }

    /// Whether it has gaps that writing its tokens would not bring back.
    pub fn has_odd_spacing(&self) -> bool {
        self.text.starts_with(' ') || self.text.trim_end().contains("  ")
    }
}

/// A token as an integer, only if it is written as it would be written again, so without leading zeros.
pub fn integer(token: &str) -> Option<i128> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let is_plain = token == "0" || digits.starts_with(|first| matches!(first, '1'..='9'));
    let fits_in_64_bits = |number: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(number);
    is_plain.then(|| token.parse().ok())?.filter(fits_in_64_bits)
}

/// An integer of any size, or a decimal.
pub fn is_number(token: &str) -> bool {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    unsigned.split_once('.').map_or(is_digits(unsigned), |(whole, part)| is_digits(whole) && is_digits(part))
}
