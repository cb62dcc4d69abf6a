//! What only some spaces can do. Whoever needs one of these asks for it, and goes without if the space lacks it.

use super::{CaseIndex, Choices, FileLimits};
use crate::text::ReadError;
use crate::work::FatalError;

/// A case is tiny if it has no larger count, no more values, and none farther from its simplest.
pub const TINY_SIZE: usize = 6;
pub const TINY_BULK: usize = 16;
pub const TINY_VALUE: i128 = 7;

/// The capabilities of a space whose cases are `C`.
pub struct Capabilities<'a, C> {
    pub file_format: Option<&'a dyn FileFormat<C>>,
    pub scaling: Option<&'a dyn Scaling<C>>,
    pub values: Option<&'a dyn Values<C>>,
    pub tactics: Option<&'a dyn Tactics>,
    pub counting: Option<&'a dyn Counting<C>>,
    pub round_trip: Option<&'a dyn RoundTrip<C>>,
    pub inference: Option<&'a dyn Inference>,
    pub seen_ranges: Option<&'a dyn SeenRanges<C>>,
}

impl<C> Capabilities<'_, C> {
    pub const NONE: Self = Self {
        file_format: None,
        scaling: None,
        values: None,
        tactics: None,
        counting: None,
        round_trip: None,
        inference: None,
        seen_ranges: None,
    };
}

/// Rules for a whole file that go beyond its [`Layout`](super::Layout). Each default is a format without that rule.
pub trait FileFormat<C> {
    fn limits(&self) -> FileLimits {
        FileLimits::default()
    }

    /// What a case adds to each of the sums over a file.
    fn loads(&self, _case: &C) -> Vec<i128> {
        Vec::new()
    }

    /// Cases that add little to the sums, for a file that has too few cases or too high a sum. The simplest is first.
    fn fillers(&self) -> &[C] {
        &[]
    }

    /// Whether a case may be a line of text, which may begin as the terminator does.
    fn has_whole_lines(&self) -> bool {
        false
    }

    /// Whether white space at the start of a file is part of its case.
    fn keeps_white_space(&self) -> bool {
        false
    }

    /// The cases of a text that has to reach programs just as it is.
    fn read_verbatim(&self, text: String) -> Result<Vec<C>, ReadError>;

    /// The text to pass on verbatim, if these are all its cases and writing them would give another.
    fn verbatim<'c>(&self, cases: &'c [C]) -> Option<&'c str>;
}

/// Makes cases of exact sizes, for the files at the limits.
pub trait Scaling<C>: Sync {
    /// The most that each count, and each other number that is summed, can be.
    fn dimensions(&self) -> Vec<usize>;

    /// The name of each shape that [`ValueProfile::Hard`] can ask for.
    fn hard_shapes(&self) -> Vec<String>;

    /// A case with one size for each dimension, or nothing if no legal one turns up.
    fn scaled(
        &self,
        choices: &mut Choices,
        sizes: &[usize],
        profile: ValueProfile,
    ) -> Result<Option<C>, FatalError>;
}

/// What the values of a scaled case are like.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueProfile {
    Mixed,
    Highest,
    /// Values are within what the reference is said to handle.
    Small,
    /// One of the space's hard shapes, by its number.
    Hard(usize),
}

/// Knows how large the values in a case are, which decides how long a naive reference takes over it.
pub trait Values<C> {
    /// The number of bits in the largest value of a case.
    fn magnitude(&self, case: &C) -> u32;

    /// The same for each variable of a case, in a fixed order, if the space can tell them apart.
    fn magnitudes(&self, case: &C) -> Vec<u32> {
        vec![self.magnitude(case)]
    }

    /// False for a case beyond what the user says that the reference can handle.
    fn is_small(&self, _case: &C) -> bool {
        true
    }

    /// Whether a case is so small that no reference has a reason to be slow on it.
    fn is_tiny(&self, case: &C) -> bool;

    /// The nearest legal case to this one with its values no farther from zero than `most`.
    fn capped(&self, _case: &C, _most: i128) -> Option<C> {
        None
    }

    /// A case of the same shape, with the simplest values.
    fn simplest(&self, _case: &C) -> Option<C> {
        None
    }
}

/// A generator that varies its values by the number of the case, so that a search can choose what kind it gets.
pub trait Tactics {
    /// Whether the case with this number has only small values.
    fn keeps_values_small(&self, index: u64) -> bool;

    /// Whether the generator has constants or words from the programs, for [cases that use
    /// them](super::CaseIndex::uses_dictionary).
    fn has_dictionary(&self) -> bool;
}

/// Tells a space with few inputs from a generator that repeats itself.
pub trait Counting<C> {
    /// A bound on the number of different cases up to a size.
    fn most_cases(&self, size: usize) -> Option<f64>;

    /// Every case up to a size, if there are few.
    fn all_cases(&self, _size: usize) -> Option<Vec<C>> {
        None
    }

    /// The input that a solver gets, where several cases make the same one.
    fn input_of(&self, _case: &C) -> Option<String> {
        None
    }
}

/// Checks the text of a space whose reading and writing are the user's code, and so may lose something.
pub trait RoundTrip<C> {
    /// The case that its own text stands for, if any.
    fn read_back(&self, case: C) -> Option<C> {
        Some(case)
    }

    /// A hash of a case that is legal by construction, alone or in a file with other cases, so that shrinking need not
    /// write it and read it back.
    fn hash_if_legal(&self, _case: &C) -> Option<u64> {
        None
    }

    /// Why a text that this space wrote would be of no use in the corpus.
    fn flaw_in(&self, text: &str) -> Option<String>;
}

/// A space that has to guess at its own format in order to shrink.
pub trait Inference {
    /// The description that shrinking has guessed, or else a warning that none would fit. Nothing before it has tried.
    fn guessed_description(&self) -> Option<Result<String, String>>;
}

/// A space whose rules were guessed from examples. It knows the ranges and rules that all of those keep to.
pub trait SeenRanges<C>: Sync {
    /// What in the text of an input goes beyond the examples, if anything does.
    fn beyond(&self, input: &str) -> Option<String>;

    /// The cases of an input that goes nowhere beyond them, or `None` if it can make no such inputs.
    fn input_within(&self, _index: CaseIndex, _seed: u64) -> Option<Vec<C>> {
        None
    }
}
