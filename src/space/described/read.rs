//! A case from text.

use super::Case;
use super::language::{Description, Edge, Id, Interval, OneOf, Value, Word};
use super::walk::{Misfit, Row, Source, walk};
use super::write::{decimal, is_unambiguous};
use crate::text::{Place, ReadError, Reader, clipped, scaled};

pub fn read(description: &Description, reader: &mut Reader) -> Result<Case, ReadError> {
    let mut text = Text { description, reader, places: vec![Vec::new(); description.variables.len()] };
    let case = walk(description, &mut text).map_err(|misfit| text.error(misfit))?;
    if !is_unambiguous(description, &case) {
        return Err(reader.error("this case is empty, or reads as the terminator"));
    }
    Ok(case)
}

struct Text<'a, 'r> {
    description: &'a Description,
    reader: &'a mut Reader<'r>,
    /// Where each value is that a rule may later object to.
    places: Vec<Vec<Place>>,
}

impl<'a> Text<'a, '_> {
    fn name(&self, id: Id) -> &'a str {
        &self.description.variables[id].name
    }

    /// Points at the value to blame, or else at the last token that was read.
    fn error(&self, misfit: Misfit) -> ReadError {
        let place = match &misfit {
            Misfit::Unreadable(error) => Some(error.place()),
            Misfit::Broken { culprit: Some((id, at)), .. } => self.places[*id].get(*at).copied(),
            _ => None,
        };
        let place = place.unwrap_or(self.reader.place());
        match misfit.explain() {
            (Some(rule), message) => {
                ReadError::at(place, format_args!("{message} (line {} of the problem file)", rule.line))
            }
            (None, message) => ReadError::at(place, message),
        }
    }

    fn decimal(&mut self, name: &str, range: Interval, digits: u32) -> Result<i128, ReadError> {
        let token = self.reader.word(format_args!("`{name}`"))?;
        if let Some(number) = scaled(token, digits).filter(|&number| range.contains(number)) {
            return Ok(number);
        }
        let found = clipped(token, 30);
        let (low, high) = (decimal(range.low, digits), decimal(range.high, digits));
        let wanted = format!("`{name}` from {low} to {high} with at most {digits} decimals");
        Err(self.reader.error(format_args!("expected {wanted}, found `{found}`")))
    }

    fn vertex(&mut self, edge: &Edge, vertices: Interval) -> Result<i128, ReadError> {
        let name = self.name(edge.id);
        let vertex =
            self.reader.integer(format_args!("a vertex of `{name}`"), vertices.low..=vertices.high)?;
        self.places[edge.id].push(self.reader.place());
        Ok(vertex)
    }

    /// The letter at `offset` in the last token is not in the alphabet.
    fn stray_letter(&self, word: &Word, stray: char, offset: usize) -> ReadError {
        let name = self.name(word.length);
        let alphabet = clipped(&word.alphabet.iter().collect::<String>(), 40);
        let place = self.reader.place().right_by(offset);
        ReadError::at(place, format_args!("expected one of `{alphabet}` in `{name}`, found `{stray}`"))
    }

    fn wrong_length(&self, name: &str, Interval { low, high }: Interval, found: usize) -> ReadError {
        let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
        self.reader.error(format_args!("expected {wanted} letters in `{name}`, found {found}"))
    }
}

impl Source for Text<'_, '_> {
    fn value(&mut self, value: &Value, range: Interval, _: Row) -> Result<i128, Misfit> {
        let name = self.name(value.id);
        let number = match value.digits {
            None => self.reader.integer(format_args!("`{name}`"), range.low..=range.high)?,
            Some(digits) => self.decimal(name, range, digits)?,
        };
        if value.has_rule() {
            self.places[value.id].push(self.reader.place());
        }
        Ok(number)
    }

    fn word(&mut self, word: &Word, length: Interval, _: Row, letters: &mut Vec<i128>) -> Result<(), Misfit> {
        let (name, before) = (self.name(word.length), letters.len());
        let token = self.reader.word(format_args!("the string `{name}`"))?;
        letters.extend(token.chars().map_while(|letter| word.place_of(letter)));
        let count = letters.len() - before;
        if let Some(stray) = token.chars().nth(count) {
            return Err(self.stray_letter(word, stray, count).into());
        }
        if !length.contains(count as i128) {
            return Err(self.wrong_length(name, length, count).into());
        }
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, _: Row) -> Result<[i128; 2], Misfit> {
        Ok([self.vertex(edge, vertices)?, self.vertex(edge, vertices)?])
    }

    fn branch(&mut self, one_of: &OneOf, _: Row) -> Result<usize, Misfit> {
        for (at, branch) in one_of.branches.iter().enumerate() {
            if self.reader.accept(branch.tags.iter().map(String::as_str))? {
                return Ok(at);
            }
        }
        let tags: Vec<String> = one_of.branches.iter().map(|branch| branch.tags.join(" ")).collect();
        Err(self.reader.expected(format_args!("one of `{}`", tags.join("`, `"))).into())
    }

    fn literal(&mut self, text: &str) -> Result<(), Misfit> {
        if self.reader.accept([text].into_iter())? {
            return Ok(());
        }
        Err(self.reader.expected(format_args!("`{text}`")).into())
    }
}
