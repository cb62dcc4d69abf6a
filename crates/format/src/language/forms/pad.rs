//! `pad(2)`: leading zeros, up to that many digits before any point.

use std::sync::Arc;

use super::numeral::{digit_count, span, written};
use super::{Interval, Notation, Parsed, Parser, Sort, Token, Value};

const WIDEST: i128 = 100;

pub fn parse(parser: &mut Parser, name: Token, value: &mut Value) -> Parsed<()> {
    let width = parser.bracketed_constant()?;
    if !(1..=WIDEST).contains(&width) || parser.variables[value.id].sort != Sort::Number {
        return Err(name.error(format_args!("`pad` takes a number, and a width from 1 to {WIDEST}")));
    }
    value.notation =
        value.notation.take().map(|plain| Arc::new(Padded { plain, width: width as usize }) as _);
    Ok(())
}

struct Padded {
    plain: Arc<dyn Notation>,
    width: usize,
}

impl Notation for Padded {
    fn write(&self, number: i128, text: &mut String) {
        let digits_start = text.len() + usize::from(number < 0);
        self.plain.write(number, text);
        for _ in digit_count(&text[digits_start..])..self.width {
            text.insert(digits_start, '0');
        }
    }

    fn read(&self, token: &str) -> Option<i128> {
        let whole_digits = |text: &str| digit_count(text.trim_start_matches('-'));
        self.plain.read(token).filter(|&number| whole_digits(&written(self, number)) == whole_digits(token))
    }

    fn length_in(&self, text: &str, range: Interval) -> usize {
        let sign = usize::from(text.starts_with('-'));
        let padded = sign + digit_count(&text[sign..]).min(self.width);
        // The plain notation, applied from the last padded digit, tells whether there is a fraction.
        let last = padded.saturating_sub(1);
        let fraction =
            if text[padded..].starts_with('.') { self.plain.length_in(&text[last..], range) } else { 0 };
        self.plain.length_in(text, range).max(padded).max(last + fraction)
    }

    fn wanted(&self, range: Interval) -> String {
        span(self, range)
    }
}
