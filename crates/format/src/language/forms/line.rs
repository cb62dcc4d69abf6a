//! `line(1..80, "a-z .")`: the rest of a line, in which spaces count.

use super::{Item, Parsed, Parser, Token, Word};

pub fn parse(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    let lengths = parser.word_lengths()?;
    parser.expect(",")?;
    let alphabet = parser.alphabet(true)?;
    parser.expect(")")?;
    let word = Word { is_line: true, ..parser.word(name, lengths, alphabet) };
    let least = word.shortest.range(&parser.variables).low.clamp(0, 1);
    let length = &mut parser.variables[word.length];
    length.range.low = least;
    parser.reading.has_lines = true;
    parser.modified_word(name, word)
}
