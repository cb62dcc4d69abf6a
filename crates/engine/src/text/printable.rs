//! Makes other people's text fit to show.

use super::bytes::stray_byte;

/// Whether a character could drive a terminal or reorder what it shows.
pub fn is_unprintable(c: char) -> bool {
    let is_layout = c == '\n' || c == '\t';
    let sets_direction = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (c.is_control() && !is_layout) || sets_direction
}

/// The text with its control codes spelled out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.replace("\r\n", "\n").chars() {
        match stray_byte(c) {
            Some(byte) => shown += &format!("\\x{byte:02x}"),
            None if is_unprintable(c) => shown.extend(c.escape_default()),
            None => shown.push(c),
        }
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

/// The first tokens of a text on one line, for a message.
pub fn first_tokens(text: &str) -> String {
    const WIDTH: usize = 60;
    clipped(&Vec::from_iter(super::tokens(text).take(WIDTH)).join(" "), WIDTH)
}

/// A piece of a file, for an error message.
pub fn escaped(text: &str, width: usize) -> String {
    clipped(text, width).escape_debug().to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(printable("\x1b[2J\u{9b}a\r\n\tb\r"), "\\u{1b}[2J\\u{9b}a\n\tb\\r");
    }
}
