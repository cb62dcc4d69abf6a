//! Splits the `Debug` text of a Rust value into names, values and punctuation.

/// A name, a number, a string and a character are one token each, and so is any other sign.
pub fn debug_tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start();
        let (token, rest) = text.split_at(length_of_first(text)?);
        text = rest;
        Some(token)
    })
}

/// The length of the first token in bytes.
fn length_of_first(text: &str) -> Option<usize> {
    let mut characters = text.char_indices();
    let (_, first) = characters.next()?;
    let end = if matches!(first, '\'' | '"') {
        let mut is_escaped = false;
        let closing = characters.find(|&(_, c)| {
            !std::mem::replace(&mut is_escaped, false) && {
                is_escaped = c == '\\';
                c == first
            }
        });
        closing.map(|(at, _)| at + 1)
    } else if first.is_alphanumeric() || first == '-' {
        let is_decimal_point = |at: usize| {
            text[at + 1..].starts_with(|c: char| c.is_ascii_digit()) && !text[..at].ends_with('.')
        };
        let goes_on = |at: usize, c: char| {
            c.is_alphanumeric() || matches!(c, '_' | '-') || (c == '.' && is_decimal_point(at))
        };
        characters.find(|&(at, c)| !goes_on(at, c)).map(|(at, _)| at)
    } else {
        Some(first.len_utf8())
    };
    Some(end.unwrap_or(text.len()))
}
