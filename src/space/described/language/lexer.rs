//! Splits one line of a description into tokens.

use crate::text::{Place, ReadError};

/// Bounds the depth of an expression that has no brackets, such as a long sum.
const MOST_TOKENS: usize = 500;
/// Longer ones first.
const SYMBOLS: [&str; 22] = [
    "..", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "^", "(", ")", "[", "]", ",", ":",
    "<", ">", "=",
];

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
    /// As it was typed, quotes and all.
    pub text: &'a str,
    pub place: Place,
}

/// The tokens of `line`, which starts at `start`. The last is always [`Class::End`].
pub fn tokens(line: &str, start: Place) -> Result<Vec<Token<'_>>, ReadError> {
    let (mut tokens, mut rest, mut place) = (Vec::new(), line, start);
    loop {
        let trimmed = rest.trim_start();
        place.column += rest[..rest.len() - trimmed.len()].chars().count() as u64;
        rest = trimmed;
        let error = |message: &str| ReadError::at(place, message);
        let (class, length) = match rest.chars().next() {
            None | Some('#') => (Class::End, 0),
            Some('0'..='9') => (Class::Number, number_length(rest)),
            Some('"') => {
                (Class::Quoted, 2 + rest[1..].find('"').ok_or_else(|| error("this quote is never closed"))?)
            }
            Some(c) if c.is_alphabetic() || c == '_' => {
                (Class::Name, rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()))
            }
            Some(c) => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(symbol) => (Class::Symbol, symbol.len()),
                None if "'“”‘’".contains(c) => {
                    return Err(error(&format!("unexpected `{c}`; use plain double quotes")));
                }
                None => return Err(error(&format!("unexpected `{}`", c.escape_debug()))),
            },
        };
        if tokens.len() == MOST_TOKENS {
            return Err(error(&format!("a line may hold at most {MOST_TOKENS} tokens")));
        }
        tokens.push(Token { class, text: &rest[..length], place });
        if class == Class::End {
            return Ok(tokens);
        }
        place.column += rest[..length].chars().count() as u64;
        rest = &rest[length..];
    }
}

fn number_length(text: &str) -> usize {
    let digits =
        |at: usize| text[at..].bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'_').count();
    let mut length = digits(0);
    for marks in [&["."][..], &["e-", "e+", "e", "E-", "E+", "E"]] {
        if let Some(mark) = marks.iter().find(|mark| text[length..].starts_with(**mark))
            && let count @ 1.. = digits(length + mark.len())
        {
            length += mark.len() + count;
        }
    }
    length
}
