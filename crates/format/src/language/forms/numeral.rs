//! Integers and decimals as they are usually written.

use dissent_engine::text::scaled;

use super::{Interval, Notation};

pub struct Integer;

impl Notation for Integer {
    #[inline]
    fn write(&self, number: i128, text: &mut String) {
        let mut buffer = itoa::Buffer::new();
        // The shorter type is quicker to print.
        match i64::try_from(number) {
            Ok(short) => text.push_str(buffer.format(short)),
            Err(_) => text.push_str(buffer.format(number)),
        }
    }

    fn read(&self, token: &str) -> Option<i128> {
        token.parse().ok()
    }

    fn length_in(&self, text: &str, range: Interval) -> usize {
        let sign = usize::from(text.starts_with('-'));
        let most = range.low.abs().max(range.high.abs()).max(1).ilog10() as usize + 1;
        sign + digit_count(&text[sign..]).min(most)
    }

    fn wanted(&self, range: Interval) -> String {
        span(self, range)
    }
}

/// A decimal is kept as an integer, times ten to this power.
pub struct Decimal(pub u32);

impl Notation for Decimal {
    fn write(&self, number: i128, text: &mut String) {
        let size = number.unsigned_abs();
        let one = 10u128.pow(self.0);
        let sign = if number < 0 { "-" } else { "" };
        *text += &match self.0 as usize {
            0 => number.to_string(),
            width => format!("{sign}{}.{:0width$}", size / one, size % one),
        };
    }

    fn read(&self, token: &str) -> Option<i128> {
        scaled(token, self.0)
    }

    fn length_in(&self, text: &str, range: Interval) -> usize {
        let whole = Integer.length_in(text, range);
        match text[whole..].strip_prefix('.').map(digit_count) {
            Some(decimals @ 1..) if self.0 > 0 => whole + 1 + decimals.min(self.0 as usize),
            _ => whole,
        }
    }

    fn wanted(&self, range: Interval) -> String {
        format!("{} with at most {} decimals", span(self, range), self.0)
    }
}

pub fn written(notation: &(impl Notation + ?Sized), number: i128) -> String {
    let mut text = String::new();
    notation.write(number, &mut text);
    text
}

pub fn span(notation: &impl Notation, Interval { low, high }: Interval) -> String {
    let least = written(notation, low);
    let most = written(notation, high);
    if low == high { format!("to be {least}") } else { format!("from {least} to {most}") }
}

pub fn digit_count(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}
