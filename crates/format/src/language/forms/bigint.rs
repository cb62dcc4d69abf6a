//! `bigint(1..1000)`: a non-negative integer with that many digits, and no leading zero.

use super::{Id, Item, Known, Parsed, Parser, Rule, Token, Violation};

pub fn parse(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    let lengths = parser.word_lengths()?;
    parser.expect(")")?;
    let mut word = parser.word(name, lengths, ('0'..='9').collect());
    word.rule = Some(Box::new(NoLeadingZero(word.letters)));
    parser.modified_word(name, word)
}

struct NoLeadingZero(Id);

impl Rule for NoLeadingZero {
    fn id(&self) -> Id {
        self.0
    }

    fn violation(&self, digits: &[i128], _: &Known) -> Option<Violation> {
        Violation::at(0, "must have no leading zero").filter(|_| matches!(digits, [0, _, ..]))
    }

    fn repair(&self, digits: &mut [i128], _: &Known) {
        if let [first @ 0, _, ..] = digits {
            *first = 1;
        }
    }
}
