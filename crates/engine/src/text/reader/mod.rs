//! Streams tokens from a file, keeping track of line and column.

mod lines;

use std::fmt::Display;
use std::io::{ErrorKind, Read};
use std::ops::{Range, RangeInclusive};

pub use lines::Bookmark;

use super::bytes::from_bytes;
use super::decode::decoder;
use super::error::{Place, ReadError};
use super::printable::escaped;

/// A block of this size stays in the processor's cache while making few system calls.
const BLOCK: usize = 64 << 10;
/// This is far more than any number needs, and has a binary file refused at once.
const LONGEST_NUMBER: usize = 200;
/// The longest word that is kept in memory.
const LONGEST_WORD: usize = 16 << 20;
/// The most bytes that a character takes in UTF-8.
const LONGEST_CHARACTER: usize = 4;

/// The tokens of an input. Any white space separates them, as it does for `scanf`.
pub struct Reader<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    unread: Range<usize>,
    /// The place of the first unread byte.
    here: Place,
    /// The place of the last token read.
    last: Place,
    /// Where in the buffer the earliest bookmark is.
    kept_from: Option<usize>,
    /// A line was finished that had no newline.
    is_past_last_line: bool,
}

impl<'a> Reader<'a> {
    #[doc(hidden)]
    pub fn new(source: impl Read + 'a) -> Self {
        let start = Place::START;
        Self {
            source: Box::new(decoder(source)),
            buffer: Vec::new(),
            unread: 0..0,
            here: start,
            last: start,
            kept_from: None,
            is_past_last_line: false,
        }
    }

    /// Reads an integer within `range`. `what` names it in the error.
    pub fn integer<T>(&mut self, what: impl Display, range: RangeInclusive<T>) -> Result<T, ReadError>
    where
        T: TryFrom<i128> + PartialOrd + Display,
    {
        let token = self.token(LONGEST_NUMBER)?;
        match parse_integer(&self.buffer[token.clone()]) {
            Some(number) if range.contains(&number) => Ok(number),
            _ => {
                Err(self.unexpected(format_args!("{what} from {} to {}", range.start(), range.end()), token))
            }
        }
    }

    /// Reads any token. `what` names it in the error.
    pub fn word(&mut self, what: impl Display) -> Result<&str, ReadError> {
        let token = self.token(LONGEST_WORD)?;
        match str::from_utf8(&self.buffer[token.clone()]) {
            Ok(word) if !word.is_empty() => Ok(word),
            _ => Err(self.unexpected(what, token)),
        }
    }

    /// An error at the last token read, for a rule that a range cannot state.
    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError::at(self.last, message)
    }

    #[doc(hidden)]
    pub fn place(&self) -> Place {
        self.last
    }

    /// The text that is in memory and not yet read, for a parser that takes many tokens at a time.
    #[doc(hidden)]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.unread.clone()]
    }

    /// Skips the start of the buffered text, which has to be ASCII and to end between tokens.
    #[doc(hidden)]
    pub fn skip(&mut self, bytes: usize, newlines: u64) {
        let last_newline = self.buffered()[..bytes].iter().rposition(|&byte| byte == b'\n');
        self.unread.start += bytes;
        self.here = match last_newline {
            Some(at) => Place { line: self.here.line + newlines, column: 1 }.right_by(bytes - at - 1),
            None => self.here.right_by(bytes),
        };
    }

    /// Whether only white space is left.
    #[doc(hidden)]
    pub fn at_end(&mut self) -> Result<bool, ReadError> {
        Ok(self.gap()? == self.unread.len())
    }

    /// The bytes of white space before the next token. They stay unread, since they may begin a line in which
    /// spaces count, unless there are so many that they would fill the memory.
    fn gap(&mut self) -> Result<usize, ReadError> {
        let mut offset = 0;
        while let width @ 1.. = self.space_at(offset)? {
            offset += width;
            if offset >= BLOCK {
                return self.skip_space().map(|()| 0);
            }
        }
        Ok(offset)
    }

    /// Reads `words` if they are all next, and nothing otherwise.
    #[doc(hidden)]
    pub fn accept<'w>(&mut self, words: impl Iterator<Item = &'w str> + Clone) -> Result<bool, ReadError> {
        let mut offset = self.gap()?;
        for word in words.clone() {
            // The bound keeps a file of blanks from being held in memory.
            while let width @ 1.. = self.space_at(offset)?
                && offset < BLOCK
            {
                offset += width;
            }
            let length = self.token_length(offset, word.len())?;
            if &self.buffer[self.unread.start + offset..][..length] != word.as_bytes() {
                return Ok(false);
            }
            offset += length;
        }
        for word in words {
            self.token(word.len())?;
        }
        Ok(true)
    }

    /// An error that says what the next token is, and that `what` should be there.
    #[doc(hidden)]
    pub fn expected(&mut self, what: impl Display) -> ReadError {
        self.token(LONGEST_NUMBER).map_or_else(|error| error, |token| self.unexpected(what, token))
    }

    /// All the remaining text, as it stands.
    #[doc(hidden)]
    pub fn rest(&mut self) -> Result<String, ReadError> {
        while self.refill()? {}
        let rest = std::mem::take(&mut self.unread);
        let mut bytes = std::mem::take(&mut self.buffer);
        bytes.truncate(rest.end);
        bytes.drain(..rest.start);
        bytes.shrink_to_fit();
        Ok(from_bytes(bytes))
    }

    fn unexpected(&self, what: impl Display, token: Range<usize>) -> ReadError {
        let found = match &self.buffer[token] {
            [] => "the end of the input".to_owned(),
            token => format!("`{}`", escaped(&String::from_utf8_lossy(token), 30)),
        };
        self.error(format_args!("expected {what}, found {found}"))
    }

    /// The next token's place in the buffer, empty at the end of the input.
    fn token(&mut self, longest: usize) -> Result<Range<usize>, ReadError> {
        self.skip_space()?;
        self.last = self.here;
        let length = self.token_length(0, longest)?;
        if length > longest {
            return Err(self.error(format_args!("a token is longer than the limit of {longest} bytes")));
        }
        let token = self.unread.start..self.unread.start + length;
        self.unread.start = token.end;
        self.here = self.here.right_by(characters_in(&self.buffer[token.clone()]));
        Ok(token)
    }

    /// The length of the token at `offset`, or `longest + 1` if it is longer.
    fn token_length(&mut self, offset: usize, longest: usize) -> Result<usize, ReadError> {
        let mut length = 0;
        while length <= longest && self.space_at(offset + length)? == 0 && offset + length < self.unread.len()
        {
            length += 1;
        }
        Ok(length)
    }

    fn skip_space(&mut self) -> Result<(), ReadError> {
        while let width @ 1.. = self.space_at(0)? {
            self.here = self.here.after(self.buffer[self.unread.start] == b'\n');
            self.unread.start += width;
        }
        Ok(())
    }

    /// The width in bytes of the white space at `offset`, or 0.
    #[inline]
    fn space_at(&mut self, offset: usize) -> Result<usize, ReadError> {
        match self.buffer[self.unread.clone()].get(offset) {
            Some(b'!'..=b'~') => Ok(0),
            Some(b' ' | b'\n') => Ok(1),
            _ => self.rare_space_at(offset),
        }
    }

    #[cold]
    fn rare_space_at(&mut self, offset: usize) -> Result<usize, ReadError> {
        while self.unread.len() < offset + LONGEST_CHARACTER && self.refill()? {}
        let ahead = self.buffer[self.unread.clone()].get(offset..).unwrap_or_default();
        Ok(first_character(ahead).filter(|&c| is_gap(c)).map_or(0, char::len_utf8))
    }

    /// Reads more after the unread bytes. False at the end of the input.
    fn refill(&mut self) -> Result<bool, ReadError> {
        let dropped = self.kept_from.as_mut().map_or(self.unread.start, std::mem::take);
        if dropped > 0 {
            self.buffer.copy_within(dropped..self.unread.end, 0);
            self.unread = self.unread.start - dropped..self.unread.end - dropped;
        }
        // Growing by steps keeps tiny inputs cheap.
        if self.buffer.len() < BLOCK || self.unread.end == self.buffer.len() {
            self.buffer.resize((2 * self.buffer.len()).max(512), 0);
        }
        loop {
            match self.source.read(&mut self.buffer[self.unread.end..]) {
                Ok(count) => {
                    self.unread.end += count;
                    return Ok(count > 0);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(ReadError::at(self.here, error)),
            }
        }
    }
}

/// Whether a character separates tokens. Web pages and joined files bring zero-width spaces and stray
/// byte-order marks.
pub fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}'
}

fn parse_integer<T: TryFrom<i128>>(token: &[u8]) -> Option<T> {
    let number: i128 = str::from_utf8(token).ok()?.parse().ok()?;
    T::try_from(number).ok()
}

fn first_character(bytes: &[u8]) -> Option<char> {
    let start = &bytes[..bytes.len().min(LONGEST_CHARACTER)];
    start.utf8_chunks().next()?.valid().chars().next()
}

fn characters_in(utf8: &[u8]) -> usize {
    let continues_a_character = |byte: u8| byte & 0xc0 == 0x80;
    utf8.iter().filter(|&&byte| !continues_a_character(byte)).count()
}
