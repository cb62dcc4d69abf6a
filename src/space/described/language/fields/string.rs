//! `string(1..n, "a-z")`

use super::is_invisible;
use crate::space::described::language::lexer::Token;
use crate::space::described::language::names::NAMELESS;
use crate::space::described::language::parser::{Parsed, Parser};
use crate::space::described::language::{Interval, Sort, Word};

const MOST_LETTERS: usize = 1_000;

impl Parser<'_> {
    pub(super) fn string(&mut self, name: Token) -> Parsed<Word> {
        self.expect("string")?;
        self.expect("(")?;
        let shortest = self.sum()?;
        let longest = if self.accept("..") { self.sum()? } else { shortest.clone() };
        self.mark_counts(&shortest);
        self.expect(",")?;
        let quoted = self.peek();
        let alphabet = alphabet(&self.words()?.concat()).map_err(|message| quoted.error(message))?;
        self.expect(")")?;

        // A fixed length follows from its expression, as an index does.
        let sort = if shortest == longest { Sort::Index } else { Sort::Count };
        let lengths =
            Interval { low: 1, high: Interval::WIDEST.nearest(longest.range(&self.variables).high) };
        let length = self.declare(name.text, name.place, sort, lengths, None);
        let letters =
            self.declare(NAMELESS, name.place, Sort::Letters, Interval::below(alphabet.len()), None);
        Ok(Word { length, letters, shortest, longest, alphabet })
    }
}

/// Spells out ranges such as `a-z`. A `-` at either end stands for itself.
fn alphabet(written: &str) -> Result<Vec<char>, String> {
    let written: Vec<char> = written.chars().collect();
    let (mut rest, mut letters) = (&written[..], Vec::new());
    loop {
        let (first, last, after) = match *rest {
            [] => return Ok(letters),
            [first, '-', last, ref after @ ..] => (first, last, after),
            [only, ref after @ ..] => (only, only, after),
        };
        if last < first {
            return Err(format!("the range `{first}-{last}` is empty; put a plain `-` first or last"));
        }
        for letter in (first..=last).filter(|&letter| !is_invisible(letter)) {
            if letters.len() == MOST_LETTERS {
                return Err(format!("an alphabet may hold at most {MOST_LETTERS} letters"));
            }
            if !letters.contains(&letter) {
                letters.push(letter);
            }
        }
        rest = after;
    }
}
