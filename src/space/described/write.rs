//! A case as text.

use super::Case;
use super::language::{Description, Edge, Interval, OneOf, Value, Word};
use super::packed::Column;
use super::stored::Stored;
use super::walk::{Misfit, Row, Source, retrace};
use crate::space::Layout;

pub fn write(description: &Description, case: &Case, text: &mut String) {
    write_up_to(description, case, text, usize::MAX);
}

/// False for a case that a reader would miss: one without a token, or one that starts like the terminator.
pub fn is_unambiguous(description: &Description, case: &Case) -> bool {
    let terminator = if let Layout::Until(line) = &description.layout { line.as_str() } else { "" };
    let mut start = String::new();
    write_up_to(description, case, &mut start, terminator.len() + 1);
    if start.trim().is_empty() {
        return false;
    }
    let mut pairs = start.split_whitespace().zip(terminator.split_whitespace());
    terminator.is_empty() || pairs.any(|(own, end)| own != end)
}

/// A number that is kept times ten to the power of `digits`.
pub fn decimal(scaled: i128, digits: u32) -> String {
    if digits == 0 {
        return scaled.to_string();
    }
    let sign = if scaled < 0 { "-" } else { "" };
    let (size, one) = (scaled.unsigned_abs(), 10u128.pow(digits));
    format!("{sign}{}.{:0width$}", size / one, size % one, width = digits as usize)
}

fn write_up_to(description: &Description, case: &Case, text: &mut String, tokens: usize) {
    let stored = Stored(case.streams().collect());
    // A case is legal, so the walk ends early only when the tokens are used up.
    _ = retrace(description, &mut Writer { stored, text, is_line_start: true, tokens_left: tokens });
}

struct Writer<'a> {
    stored: Stored<Column<'a>>,
    text: &'a mut String,
    is_line_start: bool,
    tokens_left: usize,
}

impl Writer<'_> {
    #[inline]
    fn token(&mut self, token: &str) -> Result<(), Misfit> {
        self.tokens_left = self.tokens_left.checked_sub(1).ok_or(Misfit::TooLarge)?;
        if !self.is_line_start {
            self.text.push(' ');
        }
        self.is_line_start = false;
        self.text.push_str(token);
        Ok(())
    }

    #[inline]
    fn integer(&mut self, number: i128) -> Result<(), Misfit> {
        let mut buffer = itoa::Buffer::new();
        // The shorter type is quicker to print.
        match i64::try_from(number) {
            Ok(short) => self.token(buffer.format(short)),
            Err(_) => self.token(buffer.format(number)),
        }
    }
}

impl Source for Writer<'_> {
    const IS_LEGAL: bool = true;

    fn value(&mut self, value: &Value, _: Interval, _: Row) -> Result<i128, Misfit> {
        let number = self.stored.next(value.id);
        match value.digits {
            Some(digits) => self.token(&decimal(number, digits))?,
            None => self.integer(number)?,
        }
        Ok(number)
    }

    fn word(
        &mut self,
        word: &Word,
        length: Interval,
        row: Row,
        letters: &mut Vec<i128>,
    ) -> Result<(), Misfit> {
        let start = letters.len();
        self.stored.word(word, length, row, letters)?;
        let spelled: String = letters[start..].iter().map(|&letter| word.alphabet[letter as usize]).collect();
        self.token(&spelled)
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, row: Row) -> Result<[i128; 2], Misfit> {
        let [from, to] = self.stored.edge(edge, vertices, row)?;
        self.integer(from)?;
        self.integer(to)?;
        Ok([from, to])
    }

    fn branch(&mut self, one_of: &OneOf, row: Row) -> Result<usize, Misfit> {
        let branch = self.stored.branch(one_of, row)?;
        for tag in &one_of.branches[branch].tags {
            self.token(tag)?;
        }
        Ok(branch)
    }

    fn literal(&mut self, text: &str) -> Result<(), Misfit> {
        self.token(text)
    }

    fn newline(&mut self) {
        self.text.push('\n');
        self.is_line_start = true;
    }
}
