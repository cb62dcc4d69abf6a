//! Walks that take their values from a case: to write it, or to make an edited one legal again.

use super::Case;
use super::language::{Description, Edge, Id, Interval, OneOf, Value, Word};
use super::walk::{Misfit, Row, Source, walk};
use crate::space::Layout;

/// The legal case nearest to these columns: a value outside its range is moved to the end of it, and
/// a missing one is made up. Nothing if a rule is broken.
pub fn repaired(description: &Description, columns: &[Vec<i128>]) -> Option<Case> {
    let case = walk(description, &mut Stored::new(columns), &mut 0).ok()?;
    is_unambiguous(description, &case).then_some(case)
}

pub fn write(description: &Description, case: &Case, text: &mut String) {
    write_up_to(description, case, text, usize::MAX);
}

/// False for a case that a reader would miss: one without a token, or one that starts like the terminator.
pub fn is_unambiguous(description: &Description, case: &Case) -> bool {
    let terminator = if let Layout::Until(line) = &description.layout { line.as_str() } else { "" };
    let mut start = String::new();
    write_up_to(description, case, &mut start, terminator.len() + 1);
    let mut pairs = start.split_whitespace().zip(terminator.split_whitespace());
    !start.trim().is_empty() && (terminator.is_empty() || pairs.any(|(own, end)| own != end))
}

fn write_up_to(description: &Description, case: &Case, text: &mut String, tokens: usize) {
    // A case is legal, so the walk ends early only at the limit.
    _ = walk(
        description,
        &mut Writer { stored: Stored::new(&case.columns), text, is_line_start: true, tokens },
        &mut 0,
    );
}

pub fn decimal(scaled: i128, digits: u32) -> String {
    let (sign, power, size) = (if scaled < 0 { "-" } else { "" }, 10u128.pow(digits), scaled.unsigned_abs());
    match digits {
        0 => scaled.to_string(),
        _ => format!("{sign}{}.{:02$}", size / power, size % power, digits as usize),
    }
}

struct Stored<'a> {
    columns: Vec<&'a [i128]>,
}

impl<'a> Stored<'a> {
    fn new(columns: &'a [Vec<i128>]) -> Self {
        Self { columns: columns.iter().map(Vec::as_slice).collect() }
    }

    #[inline]
    fn next(&mut self, id: Id) -> i128 {
        self.columns[id].split_off_first().copied().unwrap_or(0)
    }
}

impl Source for Stored<'_> {
    #[inline]
    fn value(&mut self, value: &Value, range: Interval, _: Row) -> Result<i128, Misfit> {
        Ok(range.nearest(self.next(value.id)))
    }

    fn word(&mut self, word: &Word, length: Interval, _: Row, letters: &mut Vec<i128>) -> Result<(), Misfit> {
        let (stored, start, last) = (self.next(word.length), letters.len(), word.alphabet.len() as i128 - 1);
        letters.extend((0..stored).map(|_| self.next(word.letters).clamp(0, last)));
        letters.resize(start + length.nearest(stored) as usize, 0);
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, _: Row) -> Result<[i128; 2], Misfit> {
        Ok([(); 2].map(|()| vertices.nearest(self.next(edge.id))))
    }

    fn branch(&mut self, one_of: &OneOf, _: Row) -> Result<usize, Misfit> {
        Ok((self.next(one_of.id) as usize).min(one_of.branches.len() - 1))
    }
}

struct Writer<'a> {
    stored: Stored<'a>,
    text: &'a mut String,
    is_line_start: bool,
    /// How many more to write.
    tokens: usize,
}

impl Writer<'_> {
    #[inline]
    fn token(&mut self, token: &str) -> Result<(), Misfit> {
        self.tokens = self.tokens.checked_sub(1).ok_or(Misfit::TooLarge)?;
        if !std::mem::take(&mut self.is_line_start) {
            self.text.push(' ');
        }
        self.text.push_str(token);
        Ok(())
    }

    #[inline]
    fn integer(&mut self, number: i128) -> Result<i128, Misfit> {
        let buffer = &mut itoa::Buffer::new();
        self.token(if let Ok(short) = i64::try_from(number) {
            buffer.format(short)
        } else {
            buffer.format(number)
        })?;
        Ok(number)
    }
}

impl Source for Writer<'_> {
    const IS_LEGAL: bool = true;

    fn value(&mut self, value: &Value, _: Interval, _: Row) -> Result<i128, Misfit> {
        let number = self.stored.next(value.id);
        match value.digits {
            Some(digits) => self.token(&decimal(number, digits)).map(|()| number),
            None => self.integer(number),
        }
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
        self.token(&letters[start..].iter().map(|&letter| word.alphabet[letter as usize]).collect::<String>())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, row: Row) -> Result<[i128; 2], Misfit> {
        let [from, to] = self.stored.edge(edge, vertices, row)?;
        Ok([self.integer(from)?, self.integer(to)?])
    }

    fn branch(&mut self, one_of: &OneOf, row: Row) -> Result<usize, Misfit> {
        let branch = self.stored.branch(one_of, row)?;
        one_of.branches[branch].tags.iter().try_for_each(|tag| self.token(tag))?;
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
