//! `word("red", "green")`: one of some tokens, kept as its place among them.

use std::sync::Arc;

use dissent_engine::text::clipped;

use super::{Expr, Interval, Item, Notation, Parsed, Parser, Sort, Token};

pub fn parse(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    let mut words: Vec<String> = Vec::new();
    loop {
        let quoted = parser.peek();
        match <[String; 1]>::try_from(parser.words()?) {
            Ok([word]) if !words.contains(&word) => words.push(word),
            Ok(_) => return Err(quoted.error("this word is listed twice")),
            Err(_) => {
                return Err(
                    quoted.error("a word is one token; put each in quotes of its own, or use `oneof`")
                );
            }
        }
        if !parser.accept(",") {
            break;
        }
    }
    parser.expect(")")?;
    let mut value = parser.integer(name, Expr::Number(0), Expr::Number(words.len() as i128 - 1));
    value.notation = Some(Arc::new(Words(words)));
    let variable = &mut parser.variables[value.id];
    variable.sort = Sort::Letters;
    variable.is_integer = false;
    parser.modified(name, value)
}

struct Words(Vec<String>);

impl Notation for Words {
    fn write(&self, number: i128, text: &mut String) {
        text.push_str(&self.0[number as usize]);
    }

    fn read(&self, token: &str) -> Option<i128> {
        self.0.iter().position(|word| word == token).map(|at| at as i128)
    }

    fn length_in(&self, text: &str, _: Interval) -> usize {
        self.0.iter().filter(|&word| text.starts_with(word)).map(String::len).max().unwrap_or(0)
    }

    fn wanted(&self, _: Interval) -> String {
        format!("to be one of `{}`", clipped(&self.0.join("`, `"), 100))
    }
}
