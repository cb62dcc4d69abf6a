//! Methods for the few formats in which the ends of lines matter, and for those that have to be read twice.

use super::{BLOCK, LONGEST_WORD, Reader, characters_in};
use crate::text::{Place, ReadError};

/// A place to come back to. The text from there on is kept until it is given back.
pub struct Bookmark {
    /// The offset from the start of the text that is kept.
    offset: usize,
    here: Place,
    last: Place,
    is_past_last_line: bool,
    is_outermost: bool,
}

impl Reader<'_> {
    #[doc(hidden)]
    pub fn bookmark(&mut self) -> Bookmark {
        let is_outermost = self.kept_from.is_none();
        let offset = self.unread.start - *self.kept_from.get_or_insert(self.unread.start);
        Bookmark {
            offset,
            here: self.here,
            last: self.last,
            is_past_last_line: self.is_past_last_line,
            is_outermost,
        }
    }

    #[doc(hidden)]
    pub fn go_back_to(&mut self, bookmark: Bookmark) {
        self.unread.start = self.kept_from.unwrap_or(0) + bookmark.offset;
        self.here = bookmark.here;
        self.last = bookmark.last;
        self.is_past_last_line = bookmark.is_past_last_line;
        self.forget(bookmark);
    }

    #[doc(hidden)]
    pub fn forget(&mut self, bookmark: Bookmark) {
        self.kept_from.take_if(|_| bookmark.is_outermost);
    }

    /// Reads a terminator if it is next, and nothing otherwise.
    #[doc(hidden)]
    pub fn accept_ending(&mut self, terminator: &str, must_end_its_line: bool) -> Result<bool, ReadError> {
        let start = self.bookmark();
        let is_there =
            self.accept(terminator.split_whitespace())? && (!must_end_its_line || self.at_line_end()?);
        if is_there {
            self.forget(start)
        } else {
            self.go_back_to(start)
        }
        Ok(is_there)
    }

    /// Whether no token is left in this line.
    #[doc(hidden)]
    pub fn at_line_end(&mut self) -> Result<bool, ReadError> {
        let blanks = self.blanks()?;
        Ok(matches!(self.byte_at(blanks)?, None | Some(b'\n')))
    }

    /// Goes on to the next line if there is one and no token is left in this, and returns whether it did.
    #[doc(hidden)]
    pub fn finish_line(&mut self) -> Result<bool, ReadError> {
        let blanks = self.blanks()?;
        let next = self.byte_at(blanks)?;
        let has_ended = next == Some(b'\n');
        self.is_past_last_line = next.is_none();
        if has_ended {
            self.unread.start += blanks + 1;
            self.here = self.here.after(true);
        }
        Ok(has_ended)
    }

    #[doc(hidden)]
    pub fn is_past_last_line(&self) -> bool {
        self.is_past_last_line
    }

    /// Reads up to the end of the line, which it leaves.
    #[doc(hidden)]
    pub fn rest_of_line(&mut self) -> Result<String, ReadError> {
        self.last = self.here;
        let mut length = 0;
        while self.byte_at(length)?.is_some_and(|byte| byte != b'\n') {
            length += 1;
            if length > LONGEST_WORD {
                return Err(
                    self.error(format_args!("a line is longer than the limit of {LONGEST_WORD} bytes"))
                );
            }
        }
        let line = &self.buffer[self.unread.start..][..length];
        self.here = self.here.right_by(characters_in(line));
        self.unread.start += length;
        Ok(String::from_utf8_lossy(line).trim_end_matches('\r').to_owned())
    }

    /// Counts tokens without reading them: those left in this line, or else in the next that has any.
    #[doc(hidden)]
    pub fn tokens_in_line(&mut self, passes_blank_lines: bool) -> Result<usize, ReadError> {
        let start = self.bookmark();
        let mut count = 0;
        if passes_blank_lines {
            self.skip_space()?;
        }
        while !self.at_line_end()? {
            self.token(LONGEST_WORD)?;
            count += 1;
        }
        self.go_back_to(start);
        Ok(count)
    }

    /// The bytes of white space before the next token or the end of the line.
    fn blanks(&mut self) -> Result<usize, ReadError> {
        let mut offset = 0;
        while let width @ 1.. = self.space_at(offset)?
            && self.byte_at(offset)? != Some(b'\n')
            && offset < BLOCK
        {
            offset += width;
        }
        Ok(offset)
    }

    fn byte_at(&mut self, offset: usize) -> Result<Option<u8>, ReadError> {
        while self.unread.len() <= offset && self.refill()? {}
        Ok(self.buffer[self.unread.clone()].get(offset).copied())
    }
}
