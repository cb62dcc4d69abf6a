//! The pieces of an input in the order of the description: whole tokens, parts of glued ones, or lines.

use std::collections::VecDeque;
use std::fmt::Display;

use dissent_engine::text::{Bookmark, Place, ReadError, Reader, escaped};

pub struct Tokens<'a, 'r> {
    pub reader: &'a mut Reader<'r>,
    /// Whether a field may be only a part of a token.
    has_glue: bool,
    latest: Latest,
    /// The next piece has to be within the latest token.
    is_glued: bool,
    /// Where the last piece was.
    pub place: Place,
    /// The tokens of a repeat that is turned on its side, a queue for each line.
    turned: Vec<VecDeque<(Box<str>, Place)>>,
    turned_taken: usize,
}

#[derive(Clone)]
struct Latest {
    token: String,
    /// How many bytes of the token have been taken.
    taken: usize,
    place: Place,
}

impl Latest {
    fn rest(&self) -> &str {
        &self.token[self.taken..]
    }

    fn place_of_rest(&self) -> Place {
        self.place.right_by(self.token[..self.taken].chars().count())
    }
}

impl<'a, 'r> Tokens<'a, 'r> {
    pub fn new(reader: &'a mut Reader<'r>, has_glue: bool) -> Self {
        let place = reader.place();
        let latest = Latest { token: String::new(), taken: 0, place };
        Self { reader, has_glue, latest, is_glued: false, place, turned: Vec::new(), turned_taken: 0 }
    }

    /// The next piece, which `length` measures where it may be a part of a token. `what` names it in an error.
    #[inline]
    pub fn take(
        &mut self,
        what: impl Display,
        length: impl FnOnce(&str) -> usize,
    ) -> Result<&str, ReadError> {
        if !std::mem::take(&mut self.is_glued) {
            self.next_token(&what)?;
        }
        self.place = self.latest.place_of_rest();
        let start = self.latest.taken;
        let rest = self.latest.rest();
        if rest.is_empty() {
            return Err(self.error(format_args!("expected {what} with no space before it")));
        }
        // What does not even begin right is shown whole.
        self.latest.taken +=
            self.has_glue.then(|| length(rest)).filter(|&length| length > 0).unwrap_or(rest.len());
        Ok(&self.latest.token[start..self.latest.taken])
    }

    /// The rest of the line.
    pub fn line(&mut self, is_line_start: bool) -> Result<String, ReadError> {
        let glued =
            if std::mem::take(&mut self.is_glued) { self.latest.rest().to_owned() } else { String::new() };
        self.place = self.latest.place_of_rest();
        self.latest.taken += glued.len();
        self.end_token()?;
        let line = self.reader.rest_of_line()?;
        if !glued.is_empty() {
            return Ok(glued + &line);
        }
        let gap = usize::from(!is_line_start && line.starts_with([' ', '\t']));
        self.place = self.reader.place().right_by(gap);
        Ok(line[gap..].to_owned())
    }

    pub fn glue(&mut self) {
        self.is_glued = true;
    }

    /// Ends the latest token, of which nothing may be left.
    #[inline]
    pub fn end_token(&mut self) -> Result<(), ReadError> {
        self.is_glued = false;
        match self.latest.rest() {
            "" => Ok(()),
            rest => {
                Err(ReadError::at(self.latest.place_of_rest(), format_args!("unexpected `{}`", shown(rest))))
            }
        }
    }

    pub fn is_within_token(&self) -> bool {
        !self.latest.rest().is_empty()
    }

    /// Takes these literals if they are next, and nothing otherwise. More may be glued to the last.
    pub fn accept(&mut self, literals: &[String], is_glued: bool) -> Result<bool, ReadError> {
        if !self.has_glue {
            let is_there = self.reader.accept(literals.iter().map(String::as_str))?;
            self.place = self.reader.place();
            return Ok(is_there);
        }
        let before = self.pause();
        let is_there = self.takes(literals) && self.is_within_token() == is_glued;
        self.resume(before, !is_there);
        Ok(is_there)
    }

    /// Whether these literals are next: glued to the last piece or not, and with more glued to them or not.
    pub fn sees(&mut self, literals: &[String], is_glued: bool, goes_on: bool) -> bool {
        let before = self.pause();
        self.is_glued |= is_glued;
        let is_there = self.takes(literals) && self.is_within_token() == goes_on;
        self.resume(before, true);
        is_there
    }

    /// Reads `lines` lines of `tokens` tokens. From here on they come a column at a time.
    pub fn turn(&mut self, lines: usize, tokens: usize) -> Result<(), ReadError> {
        for line in 1..=lines {
            let mut queue = VecDeque::new();
            for _ in 0..tokens {
                let token =
                    self.reader.word(format_args!("{tokens} tokens in line {line} of {lines}"))?.into();
                queue.push_back((token, self.reader.place()));
            }
            self.turned.push(queue);
            self.reader.finish_line()?;
        }
        Ok(())
    }

    pub fn turn_back(&mut self) {
        self.turned = Vec::new();
        self.turned_taken = 0;
    }

    pub fn is_turned(&self) -> bool {
        !self.turned.is_empty()
    }

    /// An error at the last piece.
    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError::at(self.place, message)
    }

    fn takes(&mut self, literals: &[String]) -> bool {
        literals
            .iter()
            .all(|literal| self.take("", |text| prefix(text, literal)).is_ok_and(|piece| piece == literal))
    }

    fn pause(&mut self) -> (Bookmark, Latest, bool) {
        (self.reader.bookmark(), self.latest.clone(), self.is_glued)
    }

    fn resume(&mut self, (bookmark, latest, is_glued): (Bookmark, Latest, bool), goes_back: bool) {
        if goes_back {
            self.reader.go_back_to(bookmark);
            self.latest = latest;
            self.is_glued = is_glued;
        } else {
            self.reader.forget(bookmark);
        }
    }

    #[inline]
    fn next_token(&mut self, what: impl Display) -> Result<(), ReadError> {
        self.end_token()?;
        self.latest.token.clear();
        self.latest.taken = 0;
        let line = self.turned_taken.checked_rem(self.turned.len());
        if let Some((token, place)) = line.and_then(|line| self.turned[line].pop_front()) {
            self.turned_taken += 1;
            self.latest.token = token.into();
            self.latest.place = place;
        } else {
            self.latest.token.push_str(self.reader.word(what)?);
            self.latest.place = self.reader.place();
        }
        Ok(())
    }
}

/// The length of `literal` if `text` starts with it.
pub fn prefix(text: &str, literal: &str) -> usize {
    if text.starts_with(literal) { literal.len() } else { 0 }
}

pub fn shown(piece: &str) -> String {
    escaped(piece, 30)
}
