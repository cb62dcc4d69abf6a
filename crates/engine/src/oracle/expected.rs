//! What the right output is known to be.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use crate::runner::Answers;

/// The source of an expected answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Judge {
    Reference,
    Certificate,
    /// An answer file, where nothing else reaches.
    Stored,
    /// Another solver, where nothing else reaches.
    Peer,
    Interactor,
}

impl Judge {
    /// Whether agreeing with it is a pass, and its answer is fit to be saved.
    pub fn is_authority(self) -> bool {
        self != Self::Peer
    }

    /// Whether it has answers for other inputs too, as shrinking needs.
    pub fn can_follow_shrinking(self) -> bool {
        self != Self::Stored
    }
}

pub enum Expected<A> {
    /// An answer for each case that something could judge.
    Each(Vec<Option<(A, Judge)>>),
    /// The output for the whole input.
    Text(String, Judge),
    /// No output is known, and the interactor decides whether a run is right.
    InteractorDecides,
    Unknown,
}

impl<A: Display> Expected<A> {
    /// The whole output, if all of it is known.
    pub fn text(&self) -> Option<Cow<'_, str>> {
        match self {
            Self::Each(answers) => {
                let mut text = String::new();
                for known in answers {
                    let (answer, _) = known.as_ref()?;
                    writeln!(text, "{answer}").ok()?;
                }
                Some(text.into())
            }
            Self::Text(text, _) => Some(text.into()),
            Self::InteractorDecides | Self::Unknown => None,
        }
    }

    /// The expected answers in the form of a solver's, if all are known.
    pub fn into_answers(self) -> Option<Answers<A>> {
        match self {
            Self::Each(known) => {
                known.into_iter().map(|known| Some(known?.0)).collect::<Option<_>>().map(Answers::Values)
            }
            Self::Text(text, _) => Some(Answers::Text(text)),
            Self::InteractorDecides | Self::Unknown => None,
        }
    }

    /// What judges the case at `index`.
    pub fn judge(&self, index: usize) -> Option<Judge> {
        match self {
            Self::Each(answers) => answers.get(index)?.as_ref().map(|&(_, judge)| judge),
            Self::Text(_, judge) => Some(*judge),
            Self::InteractorDecides => Some(Judge::Interactor),
            Self::Unknown => None,
        }
    }
}
