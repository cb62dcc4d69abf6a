//! Splits one line of a description into tokens.

use std::fmt::Display;

use dissent_engine::text::{Place, ReadError};

/// Bounds the depth of an expression that has no brackets, such as a long sum.
const MOST_TOKENS: usize = 500;
/// The symbols of the language. Longer ones come first.
const SYMBOLS: [&str; 24] = [
    "..", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",", ":",
    "<", ">", "=", "~", ";",
];
const EXPONENT_MARKS: [&str; 6] = ["e-", "e+", "e", "E-", "E+", "E"];
/// What word processors and other languages quote with.
const OTHER_QUOTES: &str = "'“”‘’";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Name,
    Number,
    Quoted,
    Symbol,
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub class: Class,
    /// The token as it was typed, quotes and all.
    pub text: &'a str,
    pub place: Place,
}

impl<'a> Token<'a> {
    pub fn unquoted(&self) -> &'a str {
        self.text.trim_matches('"')
    }

    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError::at(self.place, message)
    }
}

/// The tokens of each part of `line`, which starts at `place`. The parts end at a `;`, which becomes their
/// [`Class::End`].
pub fn parts(line: &str, mut place: Place) -> Result<Vec<Vec<Token<'_>>>, ReadError> {
    let mut parts = Vec::new();
    let mut tokens = Vec::new();
    let mut rest = line;
    loop {
        place = place.right_by(rest.chars().take_while(|c| c.is_whitespace()).count());
        rest = rest.trim_start();
        let (class, length) = first_token(rest).map_err(|message| ReadError::at(place, message))?;
        if tokens.len() == MOST_TOKENS {
            return Err(ReadError::at(place, format_args!("a line may hold at most {MOST_TOKENS} tokens")));
        }
        let (text, after) = rest.split_at(length);
        if class != Class::End && text != ";" {
            tokens.push(Token { class, text, place });
        } else if !tokens.is_empty() {
            tokens.push(Token { class: Class::End, text: "", place });
            parts.push(std::mem::take(&mut tokens));
        }
        if class == Class::End {
            return Ok(parts);
        }
        place = place.right_by(text.chars().count());
        rest = after;
    }
}

/// The class of the first token of a text, and its length in bytes.
fn first_token(text: &str) -> Result<(Class, usize), String> {
    if let Some(symbol) = SYMBOLS.iter().find(|&symbol| text.starts_with(symbol)) {
        return Ok((Class::Symbol, symbol.len()));
    }
    match text.chars().next() {
        None | Some('#') => Ok((Class::End, 0)),
        Some('0'..='9') => Ok((Class::Number, number_length(text))),
        Some('"') => match text.match_indices('"').nth(1) {
            Some((closing, _)) => Ok((Class::Quoted, closing + 1)),
            None => Err("this quote is never closed".to_owned()),
        },
        Some(c) if c.is_alphabetic() || c == '_' => Ok((Class::Name, name_length(text))),
        Some(c) if OTHER_QUOTES.contains(c) => Err(format!("unexpected `{c}`; use plain double quotes")),
        Some(c) => Err(format!("unexpected `{}`", c.escape_debug())),
    }
}

fn name_length(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
}

fn number_length(text: &str) -> usize {
    let whole = digit_count(text);
    let with_fraction = whole + marked_digits(&text[whole..], &["."]);
    with_fraction + marked_digits(&text[with_fraction..], &EXPONENT_MARKS)
}

/// The length of a mark and the digits after it. Without digits it is 0, so that `1..n` is three tokens.
fn marked_digits(text: &str, marks: &[&str]) -> usize {
    let Some(mark) = marks.iter().find(|&mark| text.starts_with(mark)) else { return 0 };
    match digit_count(&text[mark.len()..]) {
        0 => 0,
        digits => mark.len() + digits,
    }
}

fn digit_count(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte.is_ascii_digit() || byte == b'_').count()
}
