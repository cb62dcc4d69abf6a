//! Which inputs are there? A space generates, reads, writes and shrinks them, and judges nothing.

mod case_id;
mod choices;
#[cfg(feature = "programs")]
mod described;
mod file;
mod input;
mod layout;
#[cfg(feature = "programs")]
mod opaque;
#[cfg(feature = "programs")]
mod script;
mod shrinker;
mod ticket;

use std::fmt::Display;

pub use case_id::CaseId;
pub use choices::Choices;
#[cfg(feature = "programs")]
pub use described::{Described, Description};
pub use file::{frame, read_all, read_each, write_all};
pub use input::Input;
pub use layout::{Capacity, FileLimits, Layout};
#[cfg(feature = "programs")]
pub use opaque::Opaque;
#[cfg(feature = "programs")]
pub use script::{Script, script_trouble};
pub use shrinker::{Shrinker, Weight, candidates};
pub use ticket::{Ticket, decode_bytes};

use crate::text::{ReadError, Reader};
use crate::work::Halt;

/// The legal inputs of a problem. A method that [`Problem`](crate::Problem) has too means the same here.
pub trait Space: Sized + Sync {
    type Case: Clone + Send + Sync;
    /// What a Rust function answers to one case.
    type Answer: PartialEq + Display;

    fn max_size(&self) -> usize;

    fn size(&self, case: &Self::Case) -> usize;

    /// Appends the cases that `choices` stand for: one, unless a user's generator prints more.
    fn generate_into(
        &self,
        choices: &mut Choices,
        size: usize,
        cases: &mut Vec<Self::Case>,
    ) -> Result<(), Halt>;

    fn generated(&self, choices: &mut Choices, size: usize) -> Result<Vec<Self::Case>, Halt> {
        let mut cases = Vec::new();
        self.generate_into(choices, size, &mut cases)?;
        Ok(cases)
    }

    fn generator_version(&self) -> u32;

    /// The question to ask a user whose generator keeps making the same input.
    fn repetition_hint(&self) -> &'static str;

    fn read(&self, reader: &mut Reader) -> Result<Self::Case, ReadError>;

    fn write(&self, case: &Self::Case, text: &mut String);

    fn layout(&self) -> Layout;

    fn file_limits(&self) -> FileLimits {
        FileLimits::default()
    }

    /// What a case adds to each of the sums over a file.
    fn loads<'c>(&self, _case: &'c Self::Case) -> &'c [i128] {
        &[]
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

    fn weight(&self, case: &Self::Case) -> Weight;

    fn shrink(&self, shrinker: &mut Shrinker<Self::Case>);

    fn tiniest(&self) -> Vec<Self::Case> {
        Vec::new()
    }

    fn draw(&self, _case: &Self::Case) -> Option<String> {
        None
    }
}
