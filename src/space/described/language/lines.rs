//! Lines, nested by their indentation.

use std::fmt::Display;
use std::iter::Peekable;

use super::lexer::{Class, Token, tokens};
use super::parser::{DEEPEST, Parsed, Parser};
use crate::text::{Place, ReadError};

pub struct Line<'a> {
    indent: &'a str,
    /// At least one, and then [`Class::End`].
    pub tokens: Vec<Token<'a>>,
    block: Vec<Line<'a>>,
}

/// The outermost lines of a text that begins at `start`. Blank lines and comments are left out.
pub fn nested(text: &str, start: Place) -> Parsed<Vec<Line<'_>>> {
    let mut flat = flat(text, start)?.into_iter().peekable();
    let lines = nest(&mut flat, 0)?;
    match flat.next() {
        Some(stray) => {
            Err(stray.error("this line's indentation matches no line before it; are tabs and spaces mixed?"))
        }
        None => Ok(lines),
    }
}

fn flat(text: &str, mut place: Place) -> Parsed<Vec<Line<'_>>> {
    let mut lines = Vec::new();
    for text in text.lines() {
        let tokens = tokens(text, place)?;
        if tokens[0].class != Class::End {
            let indent = &text[..text.len() - text.trim_start().len()];
            lines.push(Line { indent, tokens, block: Vec::new() });
        }
        place = Place { line: place.line + 1, column: 1 };
    }
    Ok(lines)
}

/// The lines that are indented like the first, each with the more indented ones that follow it.
fn nest<'a>(flat: &mut Peekable<impl Iterator<Item = Line<'a>>>, depth: usize) -> Parsed<Vec<Line<'a>>> {
    let indent = flat.peek().map_or("", |first| first.indent);
    let mut lines = Vec::new();
    while let Some(mut line) = flat.next_if(|line| line.indent == indent) {
        if let Some(next) = flat.peek().filter(|next| next.is_deeper_than(indent)) {
            if !line.opens_block() {
                line.check_for_mistyped_keyword()?;
                return Err(next.error("this line is indented, but the one before opens no block"));
            }
            if depth == DEEPEST {
                return Err(next.error(format_args!("blocks may be nested at most {DEEPEST} deep")));
            }
            line.block = nest(flat, depth + 1)?;
        }
        lines.push(line);
    }
    Ok(lines)
}

impl<'a> Line<'a> {
    /// Its first word, unless that is the name of a field.
    pub fn keyword(&self) -> Option<&'a str> {
        let is_field = self.tokens[0].class != Class::Name || matches!(self.tokens[1].text, ":" | "[");
        (!is_field).then_some(self.tokens[0].text)
    }

    pub fn error(&self, message: impl Display) -> ReadError {
        self.tokens[0].error(message)
    }

    /// The block that has to follow it.
    pub fn inner(&self) -> Parsed<&[Self]> {
        if self.block.is_empty() {
            return Err(self.error("expected an indented block after this line"));
        }
        Ok(&self.block)
    }

    fn is_deeper_than(&self, indent: &str) -> bool {
        self.indent.len() > indent.len() && self.indent.starts_with(indent)
    }

    fn opens_block(&self) -> bool {
        matches!(self.keyword(), Some("cases" | "repeat" | "oneof"))
    }

    /// That is a better thing to report than the indentation that follows it.
    fn check_for_mistyped_keyword(&self) -> Parsed<()> {
        if matches!(self.keyword(), None | Some("require" | "let")) {
            return Ok(());
        }
        let mut parser = Parser::default();
        parser.start_line(&self.tokens);
        parser.fields().map(drop)
    }
}
