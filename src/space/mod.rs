//! Which inputs are there? A space generates, reads, writes and shrinks them, and judges nothing.

mod case_id;
mod choices;
#[cfg(feature = "programs")]
mod described;
mod dice;
mod file;
#[cfg(feature = "arbitrary")]
mod grammar;
mod input;
mod largest;
mod layout;
#[cfg(feature = "programs")]
mod opaque;
mod recorded;
#[cfg(feature = "programs")]
mod script;
mod shrinker;
#[cfg(feature = "programs")]
mod structure;
mod ticket;

use std::fmt::Display;

pub use case_id::CaseId;
pub use choices::Choices;
#[cfg(feature = "programs")]
pub use described::{
    Case, Described, Description, Enumerator, Estimate, Horizon, Learned, Mentions, Mutation, Part, Pattern,
    Shell, Stance, StrayLine, Unlearned, learn, widened,
};
pub use file::{EMPTY_INPUT, filler_for, fit_in_one_file, frame, read_all, read_each, write_all};
#[cfg(feature = "arbitrary")]
pub use grammar::arbitrary_generator;
pub use input::Input;
pub use largest::{Attempt, Found, largest};
pub use layout::{Capacity, FileLimits, Layout, SumLimit};
#[cfg(feature = "programs")]
pub use opaque::{Edits, Opaque};
pub use recorded::{Recorded, Shelf, Shown, input_in};
#[cfg(feature = "programs")]
pub use script::{Script, sample_seeds, script_trouble};
pub use shrinker::{Shrinker, Weight, candidates, smallest_within};
#[cfg(feature = "programs")]
pub use structure::{ByText, Structure};
pub use ticket::{GROWING, SMALL, Ticket, decode_bytes};

use crate::text::{ReadError, Reader};
use crate::work::Halt;

/// A case is tiny if it has no larger count, no more values, and none farther from its plainest.
pub const TINY_SIZE: usize = 6;
pub const TINY_BULK: usize = 16;
pub const TINY_VALUE: i128 = 7;

/// What is asked of a case for a file at the limits.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    /// One for each of the space's dimensions.
    pub sizes: &'a [usize],
    pub pitch: Pitch,
}

/// What its values are like.
#[derive(Clone, Copy, PartialEq)]
pub enum Pitch {
    Mixed,
    Highest,
    /// Within what the reference is said to handle.
    Small,
    /// One of the space's hard shapes, by its number.
    Hard(usize),
}

/// The legal inputs of a problem. A method that [`Problem`](crate::Problem) has too means the same here.
pub trait Space: Sized + Sync {
    type Case: Clone + Send + Sync;
    /// What a Rust function answers to one case.
    type Answer: PartialEq + Display;
    /// What an input's cases are made into for a Rust function, if it does not take them as they are.
    type Made: Default;

    /// Whether white space at the start of a file is part of its case.
    const KEEPS_WHITE_SPACE: bool = false;

    fn max_size(&self) -> usize;

    fn size(&self, case: &Self::Case) -> usize;

    /// Appends the cases that `choices` stand for: one, unless a user's generator prints more.
    fn generate_into(
        &self,
        choices: &mut Choices,
        size: usize,
        cases: &mut Vec<Self::Case>,
    ) -> Result<(), Halt>;

    /// Appends the cases that a ticket stands for under a seed.
    fn redeem(&self, ticket: Ticket, seed: u64, cases: &mut Vec<Self::Case>) -> Result<(), Halt> {
        self.generate_into(&mut Choices::seeded(seed, ticket.index), ticket.size, cases)
    }

    /// Shows it the source code of the programs, for [inspired](Ticket::is_inspired) tickets and for shrinking.
    fn take_hints(&self, _sources: &[String]) {}

    fn has_hints(&self) -> bool {
        false
    }

    /// Whether a ticket tells how costly its case is, so that a search can share its time between such bands.
    fn has_bands(&self) -> bool {
        false
    }

    /// Whether the case with this number has only small values.
    fn keeps_values_small(&self, _index: u64) -> bool {
        false
    }

    fn generated(&self, choices: &mut Choices, size: usize) -> Result<Vec<Self::Case>, Halt> {
        let mut cases = Vec::new();
        self.generate_into(choices, size, &mut cases)?;
        Ok(cases)
    }

    fn make(&self, _cases: &[Self::Case]) -> Result<Self::Made, Halt> {
        Ok(Self::Made::default())
    }

    fn generator_version(&self) -> u32;

    /// Whether a case id makes the same case again.
    fn has_steady_ids(&self) -> bool {
        true
    }

    /// The question to ask a user whose generator keeps making the same input.
    fn repetition_hint(&self) -> &'static str;

    fn read(&self, reader: &mut Reader) -> Result<Self::Case, ReadError>;

    /// The cases of a text that has to reach programs just as it is.
    fn read_verbatim(&self, text: String) -> Result<Vec<Self::Case>, ReadError> {
        read_all(self, text.as_bytes())
    }

    /// That text, if these are all its cases and writing them would give another.
    fn verbatim<'c>(&self, _cases: &'c [Self::Case]) -> Option<&'c str> {
        None
    }

    fn write(&self, case: &Self::Case, text: &mut String);

    /// As much of a case as a solver can tell from another.
    fn write_what_runs(&self, case: &Self::Case, text: &mut String) {
        self.write(case, text);
    }

    /// The case that its own text stands for, if any. Only a user's `write` and `read` can lose something.
    fn read_back(&self, case: Self::Case) -> Option<Self::Case> {
        Some(case)
    }

    /// Why a text that this space wrote would be of no use in the corpus.
    fn flaw_in(&self, _text: &str) -> Option<String> {
        None
    }

    fn layout(&self) -> Layout;

    /// Whether a case may be a line of text, which may begin as the terminator does.
    fn has_whole_lines(&self) -> bool {
        false
    }

    fn file_limits(&self) -> FileLimits {
        FileLimits::default()
    }

    /// What a case adds to each of the sums over a file.
    fn loads(&self, _case: &Self::Case) -> Vec<i128> {
        Vec::new()
    }

    /// A rough measure of a case's memory, which bounds a batch.
    fn bulk(&self, case: &Self::Case) -> usize {
        self.size(case)
    }

    /// The number of bits in a case's largest value, or 0 if that is not known.
    fn magnitude(&self, _case: &Self::Case) -> u32 {
        0
    }

    /// False for a case beyond what the user says that the reference can handle.
    fn is_small(&self, _case: &Self::Case) -> bool {
        true
    }

    /// By default the plainest value is taken to be 0.
    fn is_tiny(&self, case: &Self::Case) -> bool {
        self.size(case) <= TINY_SIZE && self.magnitude(case) <= TINY_VALUE.ilog2() + 1
    }

    /// A case of the same shape, with the plainest values.
    fn plainest(&self, _case: &Self::Case) -> Option<Self::Case> {
        None
    }

    /// A bound on the number of different cases up to a size.
    fn most_cases(&self, _size: usize) -> Option<f64> {
        None
    }

    /// The most that each count, or each other number that is summed, can be, if it can make files at its limits.
    fn dimensions(&self) -> Option<Vec<usize>> {
        None
    }

    fn hard_shapes(&self) -> usize {
        0
    }

    fn stretched(&self, _choices: &mut Choices, _stretch: Stretch) -> Result<Option<Self::Case>, Halt> {
        Ok(None)
    }

    fn weight(&self, case: &Self::Case) -> Weight;

    fn shrink(&self, shrinker: &mut Shrinker<Self::Case>);

    /// The description that shrinking has guessed at, or else a warning that none would fit.
    fn learned(&self) -> Option<Result<String, String>> {
        None
    }

    /// Cases that add little to a file's sums, for a file that has too few cases or too high a sum. The simplest is first.
    fn fillers(&self) -> &[Self::Case] {
        &[]
    }

    fn tiniest(&self) -> Vec<Self::Case> {
        Vec::new()
    }

    fn picture(&self, _case: &Self::Case) -> Option<String> {
        None
    }
}
