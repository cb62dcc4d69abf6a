//! A case from text.

use super::Case;
use super::language::{Description, Edge, Interval, OneOf, Value, Word};
use super::stored::decimal;
use super::walk::{Misfit, Row, Source, walk};
use crate::text::{Place, ReadError, Reader, clipped, scaled};

pub fn read(description: &Description, reader: &mut Reader) -> Result<Case, ReadError> {
    let mut text = Text { description, reader, places: vec![Vec::new(); description.variables.len()] };
    walk(description, &mut text, &mut 0).map_err(|misfit| {
        let place = match &misfit {
            Misfit::Unreadable(error) => error.place(),
            Misfit::Broken { culprit: Some((id, at)), .. } => {
                text.places[*id].get(*at).copied().unwrap_or(text.reader.place())
            }
            _ => text.reader.place(),
        };
        match misfit.explain() {
            (Some(rule), message) => {
                ReadError::at(place, format_args!("{message} (line {} of the problem file)", rule.line))
            }
            (None, message) => ReadError::at(place, message),
        }
    })
}

struct Text<'a, 'r> {
    description: &'a Description,
    reader: &'a mut Reader<'r>,
    /// Where each value is that a rule may later object to.
    places: Vec<Vec<Place>>,
}

impl Source for Text<'_, '_> {
    fn value(&mut self, value: &Value, range: Interval, _: Row) -> Result<i128, Misfit> {
        let name = &self.description.variables[value.id].name;
        let number = match value.digits {
            None => self.reader.integer(format_args!("`{name}`"), range.low..=range.high)?,
            Some(digits) => {
                let token = self.reader.word(format_args!("`{name}`"))?;
                let Some(number) = scaled(token, digits).filter(|&number| range.contains(number)) else {
                    let (token, low, high) =
                        (clipped(token, 30), decimal(range.low, digits), decimal(range.high, digits));
                    let wanted = format!("`{name}` from {low} to {high} with at most {digits} decimals");
                    return Err(self.reader.error(format_args!("expected {wanted}, found `{token}`")).into());
                };
                number
            }
        };
        if value.distinct || value.sorted {
            self.places[value.id].push(self.reader.place());
        }
        Ok(number)
    }

    fn word(&mut self, word: &Word, length: Interval, _: Row, letters: &mut Vec<i128>) -> Result<(), Misfit> {
        let (name, before) = (&self.description.variables[word.length].name, letters.len());
        let token = self.reader.word(format_args!("the string `{name}`"))?;
        letters.extend(
            token
                .chars()
                .map_while(|c| word.alphabet.iter().position(|&letter| letter == c))
                .map(|at| at as i128),
        );
        let count = letters.len() - before;
        if let Some(stray) = token.chars().nth(count) {
            let place = Place { column: self.reader.place().column + count as u64, ..self.reader.place() };
            let alphabet = clipped(&word.alphabet.iter().collect::<String>(), 40);
            return Err(ReadError::at(
                place,
                format_args!("expected one of `{alphabet}` in `{name}`, found `{stray}`"),
            )
            .into());
        }
        if !length.contains(count as i128) {
            let wanted = if length.low == length.high {
                length.low.to_string()
            } else {
                format!("{} to {}", length.low, length.high)
            };
            return Err(self
                .reader
                .error(format_args!("expected {wanted} letters in `{name}`, found {count}"))
                .into());
        }
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, _: Row) -> Result<[i128; 2], Misfit> {
        let name = &self.description.variables[edge.id].name;
        let mut end = || {
            let vertex =
                self.reader.integer(format_args!("a vertex of `{name}`"), vertices.low..=vertices.high);
            self.places[edge.id].push(self.reader.place());
            vertex
        };
        Ok([end()?, end()?])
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
        match self.reader.accept([text].into_iter())? {
            true => Ok(()),
            false => Err(self.reader.expected(format_args!("`{text}`")).into()),
        }
    }
}
