//! The second step: from sentences to what they say of the input.

mod leftover;
mod letters;
mod meaning;
mod phrases;
mod reading;
mod relations;
mod subject;

use std::collections::BTreeSet;

pub use letters::letter_of;
pub use reading::{of_a_statement, possible_rules_in_the_story, promises_of_an_answer};
pub use subject::Subject;

use super::passages::SentenceId;
use super::sentence::{Sign, Term};

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    /// At least one of these holds. There is usually only one.
    AnyOf(Vec<Comparison>),
    /// The most that a term adds up to, over all the cases or else over all its values. Without a term, it is the
    /// length of the only string.
    Total {
        summed: Option<Term>,
        most: Term,
        is_over_cases: bool,
    },
    Property(Subject, Property),
    Graph(GraphRule),
    /// The cases go on up to a terminator, or to the end of the file.
    EndOfCases,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Comparison {
    pub left: Term,
    /// This is never `Greater` or `AtLeast`, since the sides are swapped for those.
    pub sign: Sign,
    pub right: Term,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Property {
    Text,
    /// A comparison of a number, or of a string's length, with a term.
    Bound(Sign, Term),
    /// A comparison of a number's absolute value with a term.
    Magnitude(Sign, Term),
    /// A comparison of the length of a string, an array or a number with a term.
    Length(Sign, Term),
    OneOf(Vec<Term>),
    Remainder {
        divisor: Term,
        remainder: i128,
    },
    Prime,
    /// The most digits after a decimal point.
    Decimals(usize),
    NoLeadingZero,
    /// No two of all the subject's values are equal.
    Distinct,
    /// No two rows are equal in all of the subject's fields.
    DistinctRows,
    NeighboursDiffer,
    /// How each element compares with the next.
    Order(Sign),
    /// A permutation, with its least value if that is told.
    Permutation(Option<i128>),
    Letters(BTreeSet<char>),
    /// Only so many letters from the start of the alphabet.
    FirstLetters(Term),
    DistinctLetters,
    Balanced,
    /// A letter that a grid has exactly once.
    Once(char),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum GraphRule {
    Tree,
    Connected,
    NoLoops,
    NoRepeatedEdges,
    Acyclic,
    Directed,
}

/// How sure it is that a fact is a rule of the input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Its sentence is unread unless the description keeps to it.
    Binding,
    /// It is dropped if it suits no field or no sample, as "of length w" does where it is said of a road.
    Tentative,
    /// It may be about something else than the input, as a story's facts are, so it only fills what the others leave open.
    Hint,
}

/// A fact, and where it is from.
pub struct Stated {
    pub fact: Fact,
    pub sentence: SentenceId,
    pub certainty: Certainty,
}
