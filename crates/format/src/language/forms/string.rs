//! `string(1..n, "a-z") distinct`, and what all forms that are made of letters share.

use super::super::names::NAMELESS;
use super::{Expr, Interval, Item, Parsed, Parser, Sort, Token, Word, distinct};

pub fn parse(parser: &mut Parser, name: Token) -> Parsed<Vec<Item>> {
    let lengths = parser.word_lengths()?;
    parser.expect(",")?;
    let alphabet = parser.alphabet(false)?;
    parser.expect(")")?;
    let word = parser.word(name, lengths, alphabet);
    parser.modified_word(name, word)
}

impl Parser<'_> {
    /// `n`, or `1..n`.
    pub(super) fn word_lengths(&mut self) -> Parsed<[Expr; 2]> {
        let shortest = self.sum()?;
        let longest = if self.accept("..") { self.sum()? } else { shortest.clone() };
        self.mark_counts(&shortest);
        Ok([shortest, longest])
    }

    /// Declares a string's length, which bears the name, and then its letters.
    pub(super) fn word(&mut self, name: Token, [shortest, longest]: [Expr; 2], alphabet: Vec<char>) -> Word {
        // A fixed length follows from its expression, as an index does.
        let fixed = (shortest == longest).then(|| longest.clone());
        let sort = if fixed.is_some() { Sort::Index } else { Sort::Count };
        let lengths =
            Interval { low: 1, high: Interval::WIDEST.nearest(longest.range(&self.variables).high) };
        let length = self.declare(name.text, name.place, sort, lengths, None);
        self.variables[length].fixed = fixed;
        self.variables[length].is_integer = false;
        let letters =
            self.declare(NAMELESS, name.place, Sort::Letters, Interval::below(alphabet.len()), None);
        self.variables[letters].alphabet = alphabet.into();
        let alphabet = self.variables[letters].alphabet.clone();
        Word { length, letters, shortest, longest, alphabet, is_line: false, rule: None }
    }

    pub(super) fn modified_word(&mut self, name: Token, word: Word) -> Parsed<Vec<Item>> {
        self.variables[word.letters].is_ruled = word.rule.is_some();
        while self.modifier(&["distinct"])?.is_some() {
            distinct::strings(self, name, &word)?;
        }
        Ok(vec![Item::Word(word)])
    }
}
