//! The parser's state, and its way through the tokens of a line.

use std::fmt::Display;

use dissent_engine::text::{ReadError, suggestion};

use super::forms::NamedBag;
use super::lexer::{Class, Token};
use super::{Expr, Id, List, Reading, RepeatLayout, Rule, Variable};

/// The deepest nesting of blocks, and of brackets.
pub const DEEPEST: usize = 32;

pub type Parsed<T> = Result<T, ReadError>;

#[derive(Default)]
pub struct Parser<'a> {
    /// The current line. It ends with [`Class::End`], which is never passed.
    tokens: Vec<Token<'a>>,
    position: usize,
    /// How deeply the current expression is nested.
    pub depth: usize,
    pub variables: Vec<Variable>,
    pub lists: Vec<List>,
    pub bags: Vec<NamedBag>,
    pub reading: Reading,
    /// The variables whose names are in sight.
    pub scope: Vec<Id>,
    /// The repeats around the current item, outermost first.
    pub repeats: Vec<OpenRepeat>,
    /// Within a line of a `oneof`: how many repeats are around that.
    pub branch_depth: Option<usize>,
    /// Within a sum over cases, where any name stands for the total of its values in a case.
    pub is_over_cases: bool,
    /// Whether the description has a `cases` line.
    pub has_cases: bool,
    pub warnings: Vec<ReadError>,
}

pub struct OpenRepeat {
    pub index: Id,
    pub from: Expr,
    pub to: Expr,
    pub shape: RepeatLayout,
    pub rules: Vec<Box<dyn Rule>>,
    pub may_reject_rows: bool,
}

impl<'a> Parser<'a> {
    pub fn start_line(&mut self, tokens: &[Token<'a>]) {
        self.tokens = tokens.to_vec();
        self.position = 0;
    }

    /// The rest of the line, without using it up.
    pub fn ahead(&self) -> &[Token<'a>] {
        &self.tokens[self.position..]
    }

    /// Whether the token after the next `skipped` ones is `text`.
    pub fn sees(&self, skipped: usize, text: &str) -> bool {
        self.ahead().get(skipped).is_some_and(|token| token.text == text)
    }

    pub fn line_has(&self, words: &[&str]) -> bool {
        self.tokens.iter().any(|token| words.contains(&token.text))
    }

    pub fn peek(&self) -> Token<'a> {
        self.tokens[self.position]
    }

    pub fn next(&mut self) -> Token<'a> {
        let token = self.peek();
        if token.class != Class::End {
            self.position += 1;
        }
        token
    }

    pub fn accept(&mut self, text: &str) -> bool {
        let is_there = self.sees(0, text);
        if is_there {
            self.next();
        }
        is_there
    }

    pub fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.accept(text) { Ok(()) } else { Err(self.expected(format_args!("`{text}`"))) }
    }

    pub fn take(&mut self, class: Class, what: &str) -> Parsed<Token<'a>> {
        if self.peek().class == class { Ok(self.next()) } else { Err(self.expected(what)) }
    }

    pub fn end_of_line(&mut self) -> Parsed<()> {
        self.take(Class::End, "the end of the line").map(drop)
    }

    /// The next of the words that end a field, if there is one more.
    pub fn modifier(&mut self, known: &[&str]) -> Parsed<Option<&'a str>> {
        let Token { class, text, .. } = self.peek();
        if class != Class::Name || text == "where" {
            Ok(None)
        } else if known.contains(&text) {
            Ok(Some(self.next().text))
        } else {
            Err(self.error(format_args!("unknown word `{text}`{}", suggestion(text, known))))
        }
    }

    pub fn expected(&self, what: impl Display) -> ReadError {
        match self.peek() {
            Token { class: Class::End, .. } => {
                self.error(format_args!("expected {what}, found the end of the line"))
            }
            Token { text, .. } => self.error(format_args!("expected {what}, found `{text}`")),
        }
    }

    /// An error at the next token.
    pub fn error(&self, message: impl Display) -> ReadError {
        self.peek().error(message)
    }
}
