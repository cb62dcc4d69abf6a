//! Spaces, which generate, read, write and shrink inputs, and judge nothing.

mod bisection;
mod capabilities;
mod case_id;
mod case_index;
mod choices;
mod file;
mod input;
mod largest;
mod layout;
pub mod round_numbers;
mod script;
mod shrinker;
mod split_mix;

use std::fmt::Display;

pub(crate) use bisection::bisect;
pub use capabilities::{
    Capabilities, Counting, FileFormat, Inference, RoundTrip, Scaling, SeenRanges, TINY_BULK, TINY_SIZE,
    TINY_VALUE, Tactics, ValueProfile, Values,
};
pub use case_id::CaseId;
pub use case_index::{CaseIndex, GROWING, SMALL, decode_bytes};
pub use choices::{
    ChoiceSource, Choices, Domain, Draw, Float, Integer, List, Overrun, Precision, Purpose, Recorder,
    Sampler, Trace,
};
pub use file::{
    EMPTY_INPUT, file_limits, filler_for, fillers, fit_in_one_file, frame, loads, read_all, read_each,
    read_verbatim, verbatim, write_all,
};
pub use input::Input;
pub use largest::{Attempt, Found, largest};
pub use layout::{Capacity, FileLimits, Layout, MOST_FILLERS, SumLimit};
pub use script::{Script, printed_cases, sample_seeds, script_error, script_seed};
pub use shrinker::{Shrinker, Weight, candidates, halvings, smallest_within};
pub use split_mix::{SplitMix, scramble};

use crate::text::{ReadError, Reader};
use crate::work::FatalError;

/// The legal inputs of a problem.
pub trait Space: Sized + Sync {
    type Case: Clone + Send + Sync;
    /// What a Rust function answers to one case.
    type Answer: PartialEq + Display;
    /// What an input's cases are made into for a Rust function, if it does not take them as they are.
    type Argument: Default;

    /// The largest legal size.
    fn max_size(&self) -> usize;

    /// The size of a case, usually its `n`.
    fn size(&self, case: &Self::Case) -> usize;

    /// A rough measure of a case's memory, which bounds a batch.
    fn bulk(&self, case: &Self::Case) -> usize {
        self.size(case)
    }

    /// Appends the cases that `choices` stand for: one, unless a user's generator prints more.
    fn generate_into(
        &self,
        choices: &mut Choices,
        size: usize,
        cases: &mut Vec<Self::Case>,
    ) -> Result<(), FatalError>;

    /// Appends the cases that an index stands for under a seed.
    fn generate_at(
        &self,
        index: CaseIndex,
        seed: u64,
        cases: &mut Vec<Self::Case>,
    ) -> Result<(), FatalError> {
        self.generate_into(&mut Choices::seeded(seed, index.index), index.size, cases)
    }

    fn generator(&self) -> GeneratorKind<'_>;

    /// Turns cases into the values that a Rust function is called with.
    fn make_argument(&self, _cases: &[Self::Case]) -> Result<Self::Argument, FatalError> {
        Ok(Self::Argument::default())
    }

    /// Reads one case. This defines what is legal.
    fn read(&self, reader: &mut Reader) -> Result<Self::Case, ReadError>;

    /// Appends one case to `text`.
    fn write(&self, case: &Self::Case, text: &mut String);

    /// How a file holds its cases.
    fn layout(&self) -> Layout;

    /// What "smaller" means when shrinking.
    fn weight(&self, case: &Self::Case) -> Weight;

    /// Offers smaller versions of a failing case.
    fn shrink(&self, shrinker: &mut Shrinker<Self::Case>);

    /// The very smallest cases, lightest first. They are tried when shrinking stalls.
    fn tiniest(&self) -> Vec<Self::Case> {
        Vec::new()
    }

    /// A picture of a case for the terminal.
    fn picture(&self, _case: &Self::Case) -> Option<String> {
        None
    }

    fn capabilities(&self) -> Capabilities<'_, Self::Case> {
        Capabilities::NONE
    }
}

/// Where a space's cases come from, which decides what a case id is worth.
#[derive(Clone, Copy)]
pub enum GeneratorKind<'a> {
    /// Rust code that is given choices and a size.
    Sized { version: u32 },
    /// Rust code that is given only choices.
    Recorded,
    /// The generator of descriptions.
    Described { version: u32 },
    /// A user's program, which is given a seed.
    Program(&'a dyn Script),
}

impl GeneratorKind<'_> {
    /// The version in the ids of its cases.
    pub fn version(self) -> u32 {
        match self {
            Self::Sized { version } | Self::Described { version } => version,
            Self::Recorded | Self::Program(_) => 1,
        }
    }

    /// Whether a case id makes the same case again.
    pub fn has_stable_ids(self) -> bool {
        !matches!(self, Self::Program(script) if !script.depends_on_its_seed())
    }
}

/// The cases that `choices` stand for.
pub fn generated<S: Space>(
    space: &S,
    choices: &mut Choices,
    size: usize,
) -> Result<Vec<S::Case>, FatalError> {
    let mut cases = Vec::new();
    space.generate_into(choices, size, &mut cases)?;
    Ok(cases)
}
