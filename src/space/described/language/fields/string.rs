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
        self.warnings.extend(suspicion(quoted.text.trim_matches('"')).map(|message| quoted.error(message)));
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

/// An alphabet as people type one for a range, or for a list, which here means other letters.
fn suspicion(written: &str) -> Option<String> {
    let holds = |letters: &str, advice: &str| Some(format!("this alphabet holds {letters}; {advice}"));
    for dash in ["–", "—", "−", "...", "..", "…"] {
        if has_range(written, dash) {
            return holds(
                &format!("`{dash}` itself"),
                &format!("for a range write \"{}\"", written.replace(dash, "-")),
            );
        }
    }
    if let Some(within) = written.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        && (has_range(within, "-") || (!within.is_empty() && within.chars().all(char::is_alphanumeric)))
    {
        return holds("`[` and `]` themselves", &format!("to leave them out write \"{within}\""));
    }
    if written.matches(',').count() > 1 || has_range(&written.replace(' ', ""), ",") {
        return holds(
            "`,` itself",
            &format!("to leave it out write \"{}\"", written.replace([',', ' '], "")),
        );
    }
    if written.contains(char::is_whitespace) {
        return holds("no space", "a string is one token");
    }
    if written.contains("A-z") {
        return holds("the six signs between `Z` and `a`", "for letters alone write \"A-Za-z\"");
    }
    None
}

/// Whether `dash` stands between two letters or digits.
fn has_range(written: &str, dash: &str) -> bool {
    written.match_indices(dash).any(|(at, _)| {
        written[..at].ends_with(char::is_alphanumeric)
            && written[at + dash.len()..].starts_with(char::is_alphanumeric)
    })
}
