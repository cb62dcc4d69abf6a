//! An input, and what its right output is known to be.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use serde::Serialize;

/// What vouches for an answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Judge {
    Reference,
    Certificate,
    /// An answer file, where nothing else reaches.
    Stored,
    /// Another solver, where nothing else reaches. Agreeing with it is not a pass.
    Peer,
}

pub enum Expected<A> {
    /// An answer for each case that something could judge.
    Each(Vec<Option<(A, Judge)>>),
    /// The output for the whole input.
    Text(String, Judge),
    Unknown,
}

impl<A: Display> Expected<A> {
    /// The whole output, if all of it is known.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Each(answers) => {
                let mut text = String::new();
                for answer in answers {
                    writeln!(text, "{}", answer.as_ref()?.0).ok()?;
                }
                Some(text.into())
            }
            Self::Text(text, _) => Some(text.into()),
            Self::Unknown => None,
        }
    }

    /// What judges the case at `index`.
    pub fn judge(&self, index: usize) -> Option<Judge> {
        match self {
            Self::Each(answers) => answers.get(index)?.as_ref().map(|&(_, judge)| judge),
            Self::Text(_, judge) => Some(*judge),
            Self::Unknown => None,
        }
    }
}
