//! The extension traits: the three things that a form can add to plain numbers, strings and repeats.
//!
//! Reading, writing, generating, shrinking and enumerating know forms only through these.

use dissent_engine::space::Choices;
use dissent_engine::text::Place;

use super::{Id, Interval, Known};

/// How a number is written.
pub trait Notation: Send + Sync {
    fn write(&self, number: i128, text: &mut String);

    fn read(&self, token: &str) -> Option<i128>;

    /// How many bytes at the start of `text` belong to a number within `range`, if more may be glued to it.
    fn length_in(&self, text: &str, range: Interval) -> usize;

    /// The words that follow a name in "expected `x` from 1 to 9".
    fn wanted(&self, range: Interval) -> String;
}

/// Which numbers of a range one value may be.
pub trait Filter: Send + Sync {
    /// The least number that is allowed, if any. `within` may be empty.
    fn first(&self, within: Interval, known: &Known) -> Option<i128>;

    fn last(&self, within: Interval, known: &Known) -> Option<i128>;

    /// The words that follow "must be".
    fn wanted(&self) -> String;

    /// Records what follows from the value being `number`.
    fn note(&self, _number: i128, _known: &mut Known) {}
}

/// Something that holds for a run of one variable's values: those of a pass through a repeat, or the letters of
/// one string. A string's "rows" are its letters.
pub trait Rule: Send + Sync {
    fn id(&self) -> Id;

    /// Says why no run of that many rows could obey it, before any is made or read.
    fn lack_of_room(&self, _rows: usize, _known: &Known) -> Option<String> {
        None
    }

    fn violation(&self, _run: &[i128], _known: &Known) -> Option<Violation> {
        None
    }

    /// False if no run of `rows` that obeys it starts with `start` and then `next`. That only saves a proof time.
    fn may_follow(&self, _start: &[i128], _next: i128, _rows: usize) -> bool {
        true
    }

    /// Variables that may not have the same values in two rows.
    fn key(&self) -> Option<&Key> {
        None
    }

    /// For a rule that repairs a repeat's run as a whole: how many values a row has, and their range.
    fn row(&self, _known: &Known) -> Option<(usize, Interval)> {
        None
    }

    /// Makes a run obey the rule if it can, with few changes.
    fn repair(&self, _run: &mut [i128], _known: &Known) {}

    /// Makes values that were just drawn obey the rule.
    fn make(&self, run: &mut [i128], known: &Known, _choices: &mut Choices) {
        self.repair(run, known);
    }
}

pub struct Key {
    pub ids: Vec<Id>,
    pub place: Place,
    pub complaint: String,
}

/// A value that breaks a rule.
pub struct Violation {
    /// The value's place in the run.
    pub at: usize,
    /// The words that follow the variable's name.
    pub complaint: String,
}

impl Violation {
    pub fn at(at: usize, complaint: impl Into<String>) -> Option<Self> {
        Some(Self { at, complaint: complaint.into() })
    }
}
