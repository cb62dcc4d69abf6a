//! A case as text.

use super::language::{
    Description, Edge, Id, Integer, Interval, Known, Notation, OneOf, Repeat, RepeatLayout, Value, Word,
};
use super::packed::Column;
use super::walk::{At, Source, WalkError, retrace};
use crate::Case;

pub fn write(description: &Description, case: &Case, text: &mut String) {
    write_up_to(description, case, text, usize::MAX);
}

/// Writes at least that many of a case's tokens, if it has them.
pub fn write_up_to(description: &Description, case: &Case, text: &mut String, tokens: usize) {
    let columns = case.streams().collect();
    let turned = Turned::default();
    // A case is legal, so the walk ends early only when the tokens are used up.
    _ = retrace(description, &mut Writer { columns, text, turned, needs_space: false, tokens_left: tokens });
}

struct Writer<'a> {
    /// What is left of each column.
    columns: Vec<Column<'a>>,
    text: &'a mut String,
    turned: Turned,
    needs_space: bool,
    tokens_left: usize,
}

/// The lines of a repeat that is turned on its side, while one is under way.
#[derive(Default)]
struct Turned {
    lines: Vec<String>,
    tokens: usize,
    is_glued: bool,
}

impl Turned {
    fn next_place(&mut self) -> &mut String {
        let is_new = !std::mem::take(&mut self.is_glued);
        self.tokens += usize::from(is_new);
        let at = (self.tokens - 1) % self.lines.len();
        let line = &mut self.lines[at];
        line.extend((is_new && !line.is_empty()).then_some(' '));
        line
    }
}

impl Writer<'_> {
    #[inline]
    fn next(&mut self, id: Id) -> i128 {
        self.columns[id].next().unwrap_or(0)
    }

    /// Where the next token goes.
    #[inline]
    fn token(&mut self) -> Result<&mut String, WalkError> {
        if !self.turned.lines.is_empty() {
            return Ok(self.turned.next_place());
        }
        let Some(left) = self.tokens_left.checked_sub(1) else { return Err(WalkError::TooLarge) };
        self.tokens_left = left;
        if std::mem::replace(&mut self.needs_space, true) {
            self.text.push(' ');
        }
        Ok(self.text)
    }
}

impl Source for Writer<'_> {
    const IS_LEGAL: bool = true;

    fn value(&mut self, value: &Value, _: Interval, _: At) -> Result<i128, WalkError> {
        let number = self.next(value.id);
        if let Some(notation) = &value.notation {
            notation.write(number, self.token()?);
        }
        Ok(number)
    }

    fn word(&mut self, word: &Word, _: Interval, _: At, letters: &mut Vec<i128>) -> Result<(), WalkError> {
        let start = letters.len();
        let length = self.next(word.length) as usize;
        letters.extend(self.columns[word.letters].by_ref().take(length));
        self.token()?.extend(letters[start..].iter().map(|&letter| word.alphabet[letter as usize]));
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, _: Interval, _: At) -> Result<[i128; 2], WalkError> {
        let ends = [self.next(edge.id), self.next(edge.id)];
        for end in ends {
            Integer.write(end, self.token()?);
        }
        Ok(ends)
    }

    fn branch(&mut self, one_of: &OneOf, _: At) -> Result<usize, WalkError> {
        let branch = self.next(one_of.id) as usize;
        one_of.branches[branch].tags.iter().try_for_each(|tag| self.literal(tag))?;
        Ok(branch)
    }

    fn begin(&mut self, repeat: &Repeat, _: usize, _: &Known) -> Result<(), WalkError> {
        if let RepeatLayout::Columns(lines) = repeat.shape {
            self.turned.lines.resize(lines, String::new());
        }
        Ok(())
    }

    fn end(&mut self, _: &Repeat) {
        for line in std::mem::take(&mut self.turned).lines {
            self.text.extend([&line, "\n"]);
        }
    }

    fn literal(&mut self, text: &str) -> Result<(), WalkError> {
        self.token().map(|place| place.push_str(text))
    }

    fn glue(&mut self) {
        self.needs_space = false;
        self.turned.is_glued = !self.turned.lines.is_empty();
    }

    fn newline(&mut self) -> Result<(), WalkError> {
        self.text.extend(self.turned.lines.is_empty().then_some('\n'));
        self.needs_space = false;
        Ok(())
    }
}
