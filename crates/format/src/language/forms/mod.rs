//! The forms of field, and the words that modify them. Each is a file here and a row in one of these tables.

mod alphabet;
mod bag;
mod bigint;
mod brackets;
mod columns;
mod distinct;
mod graph;
mod grid;
mod line;
mod number;
mod numeral;
mod order;
mod pad;
mod permutation;
mod polygon;
mod prime;
mod string;
mod unwritten;
mod word;

pub use bag::NamedBag;
pub use numeral::Integer;

use super::expr::Op;
use super::extensions::{Filter, Key, Notation, Rule, Violation};
use super::lexer::{Class, Token};
use super::parser::{Parsed, Parser};
use super::{Edge, Expr, Id, Interval, Item, Known, RepeatLayout, Sort, Value, Word, root_of};

/// Parses a form. It is given the field's name, and starts after the form's opening bracket.
type Form = fn(&mut Parser, Token) -> Parsed<Vec<Item>>;
/// Parses a modifier of a number. It is given the field's name, and starts after its own word.
type NumberModifier = fn(&mut Parser, Token, &mut Value) -> Parsed<()>;
/// Parses a modifier of a repeat. It is given its own word and the repeat's body.
type RepeatModifier = fn(&mut Parser, Token, &[Item]) -> Parsed<()>;

const CALLS: [(&str, Form); 11] = [
    ("string", string::parse),
    ("line", line::parse),
    ("word", word::parse),
    ("brackets", brackets::parse),
    ("bigint", bigint::parse),
    ("grid", grid::parse),
    ("tree", graph::tree),
    ("graph", graph::graph),
    ("polygon", polygon::parse),
    ("among", bag::among),
    ("outof", bag::out_of),
];

const NUMBER_MODIFIERS: [(&str, NumberModifier); 6] = [
    ("distinct", order::distinct),
    ("sorted", order::sorted),
    ("digits", number::digits),
    ("pad", pad::parse),
    ("prime", prime::parse),
    ("into", bag::into),
];

const REPEAT_MODIFIERS: [(&str, RepeatModifier); 2] =
    [("distinct", distinct::rows), ("columns", columns::parse)];

pub fn names<'n>() -> impl Iterator<Item = &'n str> {
    CALLS.into_iter().map(|(name, _)| name).chain(["permutation"])
}

impl<'a> Parser<'a> {
    /// What follows a colon. No word is reserved but `permutation`: the others are forms only before a bracket.
    pub fn form(&mut self, name: Token) -> Parsed<Vec<Item>> {
        if self.accept("permutation") {
            return permutation::parse(self, name);
        }
        match CALLS.iter().find(|(word, _)| self.sees(0, word) && self.sees(1, "(")) {
            Some((_, parse)) => {
                self.next();
                self.next();
                parse(self, name)
            }
            None => number::parse(self, name),
        }
    }

    /// Ends a field that is one number.
    fn modified(&mut self, name: Token, mut value: Value) -> Parsed<Vec<Item>> {
        while let Some((_, modify)) = self.modifier_from(&NUMBER_MODIFIERS)? {
            modify(self, name, &mut value)?;
        }
        order::add_rule(self, name, &value)?;
        Ok(vec![Item::Value(value)])
    }

    pub fn repeat_modifiers(&mut self) -> Parsed<Vec<(Token<'a>, RepeatModifier)>> {
        std::iter::from_fn(|| self.modifier_from(&REPEAT_MODIFIERS).transpose()).collect()
    }

    fn modifier_from<T: Copy>(&mut self, table: &[(&str, T)]) -> Parsed<Option<(Token<'a>, T)>> {
        let token = self.peek();
        let known = table.iter().map(|&(word, _)| word).collect::<Vec<_>>();
        let word = self.modifier(&known)?;
        Ok(table.iter().find(|(known, _)| Some(*known) == word).map(|&(_, entry)| (token, entry)))
    }
}
