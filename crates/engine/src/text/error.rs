//! What is wrong with a text, and where.

use std::fmt::{self, Display};

/// What is wrong with an input, and where.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ReadError {
    line: u64,
    column: u64,
    message: String,
}

impl ReadError {
    #[doc(hidden)]
    pub fn at(place: Place, message: impl Display) -> Self {
        Self { line: place.line, column: place.column, message: message.to_string() }
    }

    #[doc(hidden)]
    pub fn place(&self) -> Place {
        Place { line: self.line, column: self.column }
    }

    #[doc(hidden)]
    pub fn message(&self) -> &str {
        &self.message
    }

    /// `file:line:column: message`, which editors can follow.
    #[doc(hidden)]
    pub fn in_file(&self, file: impl Display) -> String {
        format!("{file}:{self}")
    }
}

impl Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for ReadError {}

/// A line and a column in characters, each from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    /// The place of a byte offset in `text`.
    pub fn within(text: &str, offset: usize) -> Self {
        let before = text.char_indices().take_while(|&(at, _)| at < offset);
        before.fold(Self::START, |place, (_, c)| place.after(c == '\n'))
    }

    /// The place one character on.
    pub(super) fn after(self, is_newline: bool) -> Self {
        if is_newline { Self { line: self.line + 1, column: 1 } } else { self.right_by(1) }
    }

    pub fn right_by(self, characters: usize) -> Self {
        Self { column: self.column + characters as u64, ..self }
    }
}
