//! The fields of a line. Each form of field has a file here.

mod edge;
mod number;
mod permutation;
mod string;

use super::lexer::{Class, Token};
use super::parser::{Parsed, Parser};
use super::{Item, Value};
use crate::text::{ReadError, closest, is_gap};

const KEYWORDS: [&str; 4] = ["repeat", "oneof", "require", "cases"];

impl Parser<'_> {
    /// The fields up to the end of the line.
    pub fn fields(&mut self) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            if self.peek().class == Class::Quoted {
                items.extend(self.words()?.into_iter().map(Item::Literal));
            } else {
                items.push(self.field()?);
            }
            if !self.accept(",") || self.peek().class == Class::End {
                self.take(Class::End, "`,` or the end of the line")?;
                items.push(Item::Newline);
                return Ok(items);
            }
        }
    }

    /// The tokens within quotes.
    pub fn words(&mut self) -> Parsed<Vec<String>> {
        let quoted = self.take(Class::Quoted, "text in double quotes")?;
        let words: Vec<String> = quoted.text.trim_matches('"').split_whitespace().map(String::from).collect();
        if words.is_empty() || words.concat().chars().any(is_invisible) {
            return Err(quoted.error("expected visible text between the quotes"));
        }
        Ok(words)
    }

    fn field(&mut self) -> Parsed<Item> {
        let name = self.take(Class::Name, "a name or a quoted literal")?;
        if self.accept("[") {
            self.array(name)
        } else if self.accept(":") {
            self.single(name)
        } else {
            Err(self.missing_colon(name))
        }
    }

    fn single(&mut self, name: Token) -> Parsed<Item> {
        let id = self.next_id();
        let item = self.element(name)?;
        let is_integer = matches!(item, Item::Value(Value { digits: None, .. }));
        self.bring_into_scope(id, is_integer)?;
        Ok(item)
    }

    fn array(&mut self, name: Token) -> Parsed<Item> {
        let within_brackets = self.ahead().iter().take_while(|token| token.text != "]").count();
        let is_permutation = self.sees(within_brackets + ["]", ":"].len(), "permutation");
        let mut repeat = self.repeat(|parser| {
            parser.expect("]")?;
            parser.expect(":")?;
            if is_permutation { Ok(Vec::new()) } else { Ok(vec![parser.element(name)?]) }
        })?;
        if is_permutation {
            self.permutation(name, &mut repeat)?;
        }
        // The elements are declared right after their index.
        self.bring_into_scope(repeat.index + 1, false)?;
        Ok(Item::Repeat(repeat))
    }

    /// What follows a colon.
    fn element(&mut self, name: Token) -> Parsed<Item> {
        let is_call = self.sees(1, "(");
        match self.peek().text {
            "string" if is_call => self.string(name).map(Item::Word),
            "tree" | "graph" if is_call => self.edge(name).map(Item::Edge),
            "permutation" => Err(name.error("a permutation needs a length, as in `p[n]: permutation`")),
            _ => self.number(name).map(Item::Value),
        }
    }

    /// The name may be a mistyped keyword.
    fn missing_colon(&self, name: Token) -> ReadError {
        let error = self.expected(format_args!("`:` after `{}`", name.text));
        match closest(name.text, &KEYWORDS) {
            Some(keyword) => self.error(format_args!("{}; did you mean `{keyword}`?", error.message())),
            None => error,
        }
    }
}

/// Characters that a reader takes for a gap between tokens, or that nobody could type.
fn is_invisible(c: char) -> bool {
    is_gap(c) || c.is_control()
}
