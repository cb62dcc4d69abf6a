//! Why some values are not a legal case.

use std::borrow::Cow;
use std::fmt::Display;

use dissent_engine::text::{Place, ReadError, grouped};

use crate::language::{Id, MOST_VALUES};

#[derive(Debug)]
pub enum WalkError {
    Unreadable(Box<ReadError>),
    Broken(Box<Objection>),
    /// Another row in the place of this one might do.
    Unmet(Box<Objection>),
    TooLarge,
}

#[derive(Debug)]
pub struct Objection {
    /// The rule's place in the description.
    pub rule: Place,
    pub message: Cow<'static, str>,
    /// The variable and the place in its column of the value to blame.
    pub culprit: Option<(Id, usize)>,
}

impl Objection {
    pub fn new(rule: Place, message: impl Display, culprit: Option<(Id, usize)>) -> Box<Self> {
        Box::new(Self { rule, message: message.to_string().into(), culprit })
    }
}

impl WalkError {
    pub fn broken(rule: Place, message: impl Display) -> Self {
        Self::Broken(Objection::new(rule, message, None))
    }

    /// Such errors come by the million, so a fixed message is not copied.
    pub fn unmet(rule: Place, message: impl Into<Cow<'static, str>>) -> Self {
        Self::Unmet(Box::new(Objection { rule, message: message.into(), culprit: None }))
    }

    /// What is wrong, and the place of the rule that says so.
    pub fn explain(self) -> (Option<Place>, String) {
        match self {
            Self::Unreadable(error) => (None, error.message().to_owned()),
            Self::Broken(objection) | Self::Unmet(objection) => {
                (Some(objection.rule), objection.message.into())
            }
            Self::TooLarge => (None, format!("a case may hold at most {} values", grouped(MOST_VALUES))),
        }
    }
}

impl From<ReadError> for WalkError {
    fn from(error: ReadError) -> Self {
        Self::Unreadable(error.into())
    }
}
