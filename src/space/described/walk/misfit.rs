//! Why some values are not a legal case.

use std::fmt::Display;

use crate::space::described::language::{Id, MOST_VALUES};
use crate::text::{Place, ReadError, grouped};

#[derive(Debug)]
pub enum Misfit {
    Unreadable(ReadError),
    Broken {
        /// The rule's place in the description.
        rule: Place,
        message: String,
        /// The variable and the place in its column of the value to blame.
        culprit: Option<(Id, usize)>,
    },
    /// The `require` at this place does not hold.
    Unmet(Place),
    TooLarge,
}

impl Misfit {
    pub fn broken(rule: Place, message: impl Display) -> Self {
        Self::Broken { rule, message: message.to_string(), culprit: None }
    }

    /// What is wrong, and the place of the rule that says so.
    pub fn explain(self) -> (Option<Place>, String) {
        match self {
            Self::Unreadable(error) => (None, error.message().to_owned()),
            Self::Broken { rule, message, .. } => (Some(rule), message),
            Self::Unmet(rule) => (Some(rule), "a `require` does not hold".to_owned()),
            Self::TooLarge => (None, format!("a case may hold at most {} values", grouped(MOST_VALUES))),
        }
    }
}

impl From<ReadError> for Misfit {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error)
    }
}
