//! The public trait that a problem in Rust implements, the built-in ones too.

mod adapter;
mod foreign;

use std::fmt::Display;

pub use adapter::{OwnJudges, known_answer};
pub use foreign::{case_from_bytes, case_from_seed};

use crate::space::{Choices, Layout, Shrinker};
use crate::text::{ReadError, Reader};

/// A problem: its inputs, and a naive way to answer them.
///
/// The [crate's front page](crate) has a whole implementation.
pub trait Problem: Sized + Sync {
    /// One test case.
    type Case: Clone + Send + Sync;
    /// The answer to one case. Its `Display` is the judge's output format.
    type Answer: PartialEq + Display;

    /// The name of the problem's folder in the corpus.
    fn name(&self) -> &str;

    /// The largest legal size.
    fn max_size(&self) -> usize;

    /// The size of a case, usually its `n`.
    fn size(&self, case: &Self::Case) -> usize;

    /// Makes a legal case of `size`, which is from 1 to [`max_size`](Self::max_size), whatever the choices are.
    fn generate(&self, choices: &mut Choices, size: usize) -> Self::Case;

    /// Offers smaller versions of a failing case. It is called again for as long as it gains anything.
    fn shrink(&self, shrinker: &mut Shrinker<Self::Case>);

    /// Reads one case. This defines what is legal: a shrunk case that does not read back is never run.
    fn read(&self, reader: &mut Reader) -> Result<Self::Case, ReadError>;

    /// Appends one case to `text`, ending with a newline.
    fn write(&self, case: &Self::Case, text: &mut String);

    /// The naive answer, or `None` if the case is out of its reach.
    fn reference(&self, case: &Self::Case) -> Option<Self::Answer>;

    /// An answer that a checked certificate proves, for cases out of the reference's reach.
    fn certified(&self, _case: &Self::Case) -> Option<Self::Answer> {
        None
    }

    /// How a file holds its cases. By default it holds one.
    fn layout(&self) -> Layout {
        Layout::Single
    }

    /// What "smaller" means, compared in dictionary order. By default: the size, then the length of
    /// the case's text, then the text itself.
    fn weight(&self, case: &Self::Case) -> Vec<u128> {
        let mut text = String::new();
        self.write(case, &mut text);
        let mut weight = vec![self.size(case) as u128, text.len() as u128];
        weight.extend(text.bytes().map(u128::from));
        weight
    }

    /// The very smallest cases, lightest first. They are tried when the shrink moves stall.
    fn tiniest(&self) -> Vec<Self::Case> {
        Vec::new()
    }

    /// A picture of a case for the terminal.
    fn draw(&self, _case: &Self::Case) -> Option<String> {
        None
    }

    /// Part of every case id. Raise it when [`generate`](Self::generate) changes, so that an old id is
    /// refused and never names another case.
    fn generator_version(&self) -> u32 {
        1
    }
}
