//! A file as a source of values.

use std::collections::VecDeque;
use std::fmt::{self, Display};

use dissent_engine::text::{Place, ReadError, Reader, clipped, counted};

use super::tokens::{Tokens, prefix, shown};
use crate::language::{
    Description, Edge, Id, Integer, Interval, Known, MOST_VALUES, Notation, OneOf, Repeat, RepeatLayout,
    Value, Word,
};
use crate::walk::{At, Source, WalkError};

pub struct Text<'a, 'r> {
    description: &'a Description,
    pub tokens: Tokens<'a, 'r>,
    /// The values of the `let`s still to come.
    unwritten: VecDeque<i128>,
    /// For a variable that a rule may later object to: the place of each token, after the number of values before it.
    places: Vec<Vec<(usize, Place)>>,
    is_line_start: bool,
}

/// What a number should be. It is put into words only for an error.
struct Wanted<'a>(&'a str, &'a str, &'a dyn Notation, Interval);

impl Display for Wanted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(part, name, notation, range) = self;
        write!(f, "{part}`{name}` {}", notation.wanted(*range))
    }
}

impl<'a, 'r> Text<'a, 'r> {
    pub fn new(description: &'a Description, reader: &'a mut Reader<'r>, unwritten: Vec<i128>) -> Self {
        Self {
            description,
            tokens: Tokens::new(reader, description.reading.has_glue),
            unwritten: unwritten.into(),
            places: vec![Vec::new(); description.variables.len()],
            is_line_start: true,
        }
    }

    /// Points at the value to blame, or else at the last one that was read.
    pub fn error(&self, walk_error: WalkError) -> ReadError {
        let place = match &walk_error {
            WalkError::Unreadable(error) => Some(error.place()),
            WalkError::Broken(objection) | WalkError::Unmet(objection) => {
                objection.culprit.and_then(|it| self.place_of(it))
            }
            WalkError::TooLarge => None,
        };
        let place = place.unwrap_or(self.tokens.place);
        match walk_error.explain() {
            (Some(rule), message) => {
                ReadError::at(place, format_args!("{message} ({})", self.description.line_of(rule)))
            }
            (None, message) => ReadError::at(place, message),
        }
    }

    fn place_of(&self, (id, at): (Id, usize)) -> Option<Place> {
        let &(before, place) = self.places[id].iter().rfind(|&&(before, _)| before <= at)?;
        let is_letter = self.description.variables[id].is_letters();
        (is_letter || before == at).then(|| place.right_by(at - before))
    }

    #[inline]
    fn note_place(&mut self, id: Id, values_before: Option<usize>) {
        self.is_line_start = false;
        if self.description.variables[id].is_ruled {
            let places = &mut self.places[id];
            places.push((values_before.unwrap_or(places.len()), self.tokens.place));
        }
    }

    #[inline]
    fn number(
        &mut self,
        id: Id,
        part: &str,
        notation: &dyn Notation,
        range: Interval,
    ) -> Result<i128, WalkError> {
        let wanted = Wanted(part, &self.description.variables[id].name, notation, range);
        let piece = self.tokens.take(&wanted, |text| notation.length_in(text, range))?;
        let Some(number) = notation.read(piece).filter(|&number| range.contains(number)) else {
            let found = shown(piece);
            return Err(self.tokens.error(format_args!("expected {wanted}, found `{found}`")).into());
        };
        self.note_place(id, None);
        Ok(number)
    }

    /// Reads a line. Blank lines are passed over, unless one could be what is wanted.
    fn line(&mut self, word: &Word, lengths: Interval) -> Result<String, ReadError> {
        // The last line of a file may lack its newline, so one empty line may follow the end, and no more.
        if self.is_line_start && self.tokens.reader.is_past_last_line() {
            return Err(self
                .tokens
                .reader
                .expected(format_args!("the line `{}`", self.description.name_of(word.length))));
        }
        let keeps_spaces = word.alphabet.contains(&' ');
        loop {
            let mut line = self.tokens.line(self.is_line_start)?;
            if !keeps_spaces {
                line = line.trim().to_owned();
            }
            if !line.is_empty()
                || lengths.low == 0
                || !self.is_line_start
                || !self.tokens.reader.finish_line()?
            {
                return Ok(line);
            }
        }
    }

    /// The error for a letter at `offset` in the last piece that is not in the alphabet.
    fn stray_letter(&self, word: &Word, stray: char, offset: usize) -> ReadError {
        let name = self.description.name_of(word.length);
        let stray = shown(&stray.to_string());
        let alphabet = clipped(&word.alphabet.iter().collect::<String>(), 40);
        let place = self.tokens.place.right_by(offset);
        ReadError::at(place, format_args!("expected one of `{alphabet}` in `{name}`, found `{stray}`"))
    }

    fn wrong_length(&self, name: &str, Interval { low, high }: Interval, found: usize) -> ReadError {
        let wanted = if low == high { low.to_string() } else { format!("{low} to {high}") };
        self.tokens
            .error(format_args!("expected {wanted} letters in `{name}`, found {}", counted(found, "letter")))
    }
}

impl Source for Text<'_, '_> {
    #[inline]
    fn value(&mut self, value: &Value, range: Interval, _: At) -> Result<i128, WalkError> {
        if let Some(notation) = &value.notation {
            return self.number(value.id, "", &**notation, range);
        }
        let variable = &self.description.variables[value.id];
        let measured = self.unwritten.pop_front();
        match measured.filter(|&measured| Interval::WIDEST.contains(measured)) {
            Some(measured) if range.contains(measured) => Ok(measured),
            Some(measured) => {
                let wanted = Wanted("", &variable.name, &Integer, range);
                Err(WalkError::broken(
                    variable.place,
                    format_args!("expected {wanted}, but what follows makes it {measured}"),
                ))
            }
            None => Ok(range.nearest(0)),
        }
    }

    fn word(
        &mut self,
        word: &Word,
        lengths: Interval,
        _: At,
        letters: &mut Vec<i128>,
    ) -> Result<(), WalkError> {
        let name = self.description.name_of(word.length);
        let before = letters.len();
        let length_in = |text: &str| {
            let own = text.chars().take_while(|&letter| word.place_of(letter).is_some());
            own.take(lengths.high.min(MOST_VALUES as i128) as usize).map(char::len_utf8).sum()
        };
        let line;
        let piece = if word.is_line {
            line = self.line(word, lengths)?;
            &line
        } else {
            self.tokens.take(format_args!("the string `{name}`"), length_in)?
        };
        letters.extend(piece.chars().map_while(|letter| word.place_of(letter)));
        let count = letters.len() - before;
        if let Some(stray) = piece.chars().nth(count) {
            return Err(self.stray_letter(word, stray, count).into());
        }
        if !lengths.contains(count as i128) {
            return Err(self.wrong_length(name, lengths, count).into());
        }
        self.note_place(word.length, None);
        self.note_place(word.letters, Some(before));
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, _: At) -> Result<[i128; 2], WalkError> {
        let mut vertex = || self.number(edge.id, "a vertex of ", &Integer, vertices);
        Ok([vertex()?, vertex()?])
    }

    /// Chooses a branch. A whole tag comes before one that more is glued to, and of those the longest.
    fn branch(&mut self, one_of: &OneOf, _: At) -> Result<usize, WalkError> {
        let mut glued = Vec::new();
        for (at, branch) in one_of.branches.iter().enumerate() {
            if branch.is_glued() {
                glued.push((at, branch));
            } else if self.tokens.accept(&branch.tags, false)? {
                self.note_place(one_of.id, None);
                return Ok(at);
            }
        }
        glued.sort_by_key(|(_, branch)| branch.tags.concat().len());
        for (at, branch) in glued.into_iter().rev() {
            if self.tokens.accept(&branch.tags, true)? {
                self.note_place(one_of.id, None);
                return Ok(at);
            }
        }
        let tags: Vec<String> = one_of.branches.iter().map(|branch| branch.tags.join(" ")).collect();
        Err(self.tokens.reader.expected(format_args!("one of `{}`", tags.join("`, `"))).into())
    }

    fn begin(&mut self, repeat: &Repeat, rows: usize, _: &Known) -> Result<(), WalkError> {
        match repeat.shape {
            RepeatLayout::Columns(lines) if lines * rows > MOST_VALUES => Err(WalkError::TooLarge),
            RepeatLayout::Columns(lines) => Ok(self.tokens.turn(lines, rows)?),
            RepeatLayout::Array | RepeatLayout::Rows => Ok(()),
        }
    }

    fn end(&mut self, repeat: &Repeat) {
        if matches!(repeat.shape, RepeatLayout::Columns(_)) {
            self.tokens.turn_back();
        }
    }

    fn literal(&mut self, literal: &str) -> Result<(), WalkError> {
        self.is_line_start = false;
        let piece = self.tokens.take(format_args!("`{literal}`"), |text| prefix(text, literal))?;
        if piece == literal {
            return Ok(());
        }
        let found = shown(piece);
        Err(self.tokens.error(format_args!("expected `{literal}`, found `{found}`")).into())
    }

    fn glue(&mut self) {
        self.tokens.glue();
    }

    fn newline(&mut self) -> Result<(), WalkError> {
        self.tokens.end_token()?;
        self.is_line_start = true;
        if self.description.reading.needs_line_ends() && !self.tokens.is_turned() {
            self.tokens.reader.finish_line()?;
        }
        Ok(())
    }
}
