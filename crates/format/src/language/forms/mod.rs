//! The forms of field, and the words that modify them. Each is a file here and a row in one of these tables.

mod alphabet;
mod bag;
mod bigint;
mod brackets;
mod columns;
mod distinct;
mod graph;
mod grid;
mod letters;
mod line;
mod number;
mod numeral;
mod order;
mod pad;
mod parents;
mod permutation;
mod polygon;
mod prime;
mod string;
mod symmetric;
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
/// Applies a modifier of a repeat, once the repeat's body has been parsed.
type RepeatModifier = fn(&mut Parser, &ModifierUse, &[Item]) -> Parsed<()>;

/// A modifier of a repeat as it was written.
pub struct ModifierUse<'a> {
    word: Token<'a>,
    /// The names in the brackets after it, if there are any.
    fields: Vec<Token<'a>>,
}

const CALLS: [(&str, Form); 12] = [
    ("string", string::parse),
    ("line", line::parse),
    ("word", word::parse),
    ("brackets", brackets::parse),
    ("bigint", bigint::parse),
    ("grid", grid::parse),
    ("tree", graph::tree),
    ("graph", graph::graph),
    ("parents", parents::parse),
    ("polygon", polygon::parse),
    ("among", bag::among),
    ("outof", bag::out_of),
];

const NUMBER_MODIFIERS: [(&str, NumberModifier); 10] = [
    ("distinct", order::distinct),
    ("sorted", order::sorted),
    ("descending", order::descending),
    ("increasing", order::increasing),
    ("decreasing", order::decreasing),
    ("symmetric", symmetric::parse),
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

pub fn takes_arguments(word: &str) -> bool {
    CALLS.iter().any(|(name, _)| *name == word)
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

    pub fn repeat_modifiers(&mut self) -> Parsed<Vec<(ModifierUse<'a>, RepeatModifier)>> {
        let mut modifiers = Vec::new();
        while let Some((word, apply)) = self.modifier_from(&REPEAT_MODIFIERS)? {
            let fields =
                if word.text == "distinct" && self.accept("(") { self.field_names()? } else { Vec::new() };
            modifiers.push((ModifierUse { word, fields }, apply));
        }
        Ok(modifiers)
    }

    /// `x, y)`
    fn field_names(&mut self) -> Parsed<Vec<Token<'a>>> {
        let mut names = Vec::new();
        while names.is_empty() || self.accept(",") {
            names.push(self.take(Class::Name, "the name of a field")?);
        }
        self.expect(")").map(|()| names)
    }

    fn modifier_from<T: Copy>(&mut self, table: &[(&str, T)]) -> Parsed<Option<(Token<'a>, T)>> {
        let token = self.peek();
        let known = table.iter().map(|&(word, _)| word).collect::<Vec<_>>();
        let word = self.modifier(&known)?;
        Ok(table.iter().find(|(known, _)| Some(*known) == word).map(|&(_, entry)| (token, entry)))
    }
}
