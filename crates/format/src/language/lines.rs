//! Lines, nested by their indentation, or by `end` where `;` parts them.

use std::fmt::Display;
use std::iter::Peekable;

use dissent_engine::text::{Place, ReadError};

use super::lexer::{Class, Token, parts};
use super::parser::{DEEPEST, Parsed, Parser};

/// The word that closes a block within one line of text.
pub const END: &str = "end";
const NOTHING_TO_END: &str = "`end` closes a block that was opened before a `;` on the same line; over several lines, indentation does";

pub struct Line<'a> {
    /// At least one token, and then [`Class::End`].
    pub tokens: Vec<Token<'a>>,
    pub block: Vec<Line<'a>>,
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

/// The lines that stand on one line of text.
struct Row<'a> {
    indent: &'a str,
    /// At least one line.
    lines: Vec<Line<'a>>,
}

fn flat(text: &str, mut place: Place) -> Parsed<Vec<Row<'_>>> {
    let mut rows = Vec::new();
    for text in text.lines() {
        let lines: Vec<Line> =
            parts(text, place)?.into_iter().map(|tokens| Line { tokens, block: Vec::new() }).collect();
        if !lines.is_empty() {
            rows.push(Row { indent: &text[..text.len() - text.trim_start().len()], lines });
        }
        place = Place { line: place.line + 1, column: 1 };
    }
    Ok(rows)
}

/// The rows that are indented like the first, each with the more indented ones that follow it.
fn nest<'a>(flat: &mut Peekable<impl Iterator<Item = Row<'a>>>, depth: usize) -> Parsed<Vec<Line<'a>>> {
    let indent = flat.peek().map_or("", |first| first.indent);
    let mut lines = Vec::new();
    while let Some(row) = flat.next_if(|row| row.indent == indent) {
        let next = flat.peek().filter(|next| next.is_deeper_than(indent));
        let last = &row.lines[row.lines.len() - 1];
        if let Some(next) = next.filter(|_| !last.opens_block()) {
            last.check_for_mistyped_keyword()?;
            return Err(next.error("this line is indented, but the one before opens no block"));
        }
        let is_continued = next.is_some();
        let mut open = row.nest_into(&mut lines, depth)?;
        let depth = depth + open.len();
        if let Some(last) = open.last_mut().filter(|_| is_continued) {
            last.block = nest(flat, depth)?;
        }
        while let Some(closed) = open.pop() {
            innermost(&mut open, &mut lines).push(closed);
        }
    }
    Ok(lines)
}

/// The block that the next line belongs to.
fn innermost<'b, 'a>(open: &'b mut [Line<'a>], outer: &'b mut Vec<Line<'a>>) -> &'b mut Vec<Line<'a>> {
    open.last_mut().map_or(outer, |line| &mut line.block)
}

impl<'a> Row<'a> {
    /// A line that opens a block takes all that follows it, up to an `end`. Returns the blocks that are still open,
    /// from the outermost.
    fn nest_into(self, outer: &mut Vec<Line<'a>>, depth: usize) -> Parsed<Vec<Line<'a>>> {
        let mut open = Vec::new();
        for line in self.lines {
            if line.opens_block() {
                if depth + open.len() == DEEPEST {
                    return Err(line.error(format_args!("blocks may be nested at most {DEEPEST} deep")));
                }
                open.push(line);
            } else {
                let whole =
                    if line.is_end() { open.pop().ok_or_else(|| line.error(NOTHING_TO_END))? } else { line };
                innermost(&mut open, outer).push(whole);
            }
        }
        Ok(open)
    }

    fn is_deeper_than(&self, indent: &str) -> bool {
        self.indent.len() > indent.len() && self.indent.starts_with(indent)
    }

    fn error(&self, message: impl Display) -> ReadError {
        self.lines[0].error(message)
    }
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

    fn opens_block(&self) -> bool {
        matches!(self.keyword(), Some("cases" | "repeat" | "oneof"))
    }

    fn is_end(&self) -> bool {
        self.tokens.len() == 2 && self.keyword() == Some(END)
    }

    /// A mistyped keyword is a better thing to report than the indentation that follows it.
    fn check_for_mistyped_keyword(&self) -> Parsed<()> {
        if matches!(self.keyword(), None | Some("require" | "let")) {
            return Ok(());
        }
        let mut parser = Parser::default();
        parser.start_line(&self.tokens);
        parser.fields().map(drop)
    }
}
