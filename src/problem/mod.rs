//! What a problem is, and the tools that it is written with.

mod adapter;
mod expected;
mod fault;
mod foreign;
mod provable;

use std::fmt::Display;

pub use expected::{Expected, Judge};
pub use fault::{Fault, Role, Stop};
pub use foreign::*;
pub use provable::{Ask, Doubt, Provable, Stage, Sums};

use crate::runner::Patience;
use crate::space::{Choices, FileLimits, Input, Layout, Shrinker};
use crate::text::{self, ReadError, Reader};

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
        [self.size(case), text.len()]
            .into_iter()
            .chain(text.bytes().map(usize::from))
            .map(|x| x as u128)
            .collect()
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

    // The rest serves problems that are judged by other programs, a whole input at a time.
    // It is not part of the public API.

    /// Appends the cases that one case id names.
    #[doc(hidden)]
    fn generate_into(
        &self,
        choices: &mut Choices,
        size: usize,
        cases: &mut Vec<Self::Case>,
    ) -> Result<(), Stop> {
        cases.push(self.generate(choices, size));
        Ok(())
    }

    #[doc(hidden)]
    fn file_limits(&self) -> FileLimits {
        FileLimits::default()
    }

    /// What a case adds to each of [`FileLimits::sums`].
    #[doc(hidden)]
    fn loads<'c>(&self, _case: &'c Self::Case) -> &'c [i128] {
        &[]
    }

    /// A rough measure of a case's memory, which bounds a batch.
    #[doc(hidden)]
    fn bulk(&self, case: &Self::Case) -> usize {
        self.size(case)
    }

    /// False if it is known in advance that nothing will judge the case.
    #[doc(hidden)]
    fn within_reach(&self, _case: &Self::Case) -> bool {
        true
    }

    /// Whether judging starts processes, so that solvers should share each judgement.
    #[doc(hidden)]
    fn is_costly_to_judge(&self) -> bool {
        false
    }

    /// Applies the rules that [`read`](Self::read) does not know.
    #[doc(hidden)]
    fn validate(&self, _input: &Input<Self>) -> Result<(), Stop> {
        Ok(())
    }

    /// The right output for a whole input.
    #[doc(hidden)]
    fn expect(&self, input: &Input<Self>, _patience: Patience) -> Result<Expected<Self::Answer>, Stop> {
        let judge = |case| match self.reference(case) {
            Some(answer) => Some((answer, Judge::Reference)),
            None => Some((self.certified(case)?, Judge::Certificate)),
        };
        Ok(Expected::Each(input.cases.iter().map(judge).collect()))
    }

    /// Why `actual` is not as good as `expected`, if it is not. The reason may be empty.
    #[doc(hidden)]
    fn objection(&self, _input: &Input<Self>, expected: &str, actual: &str) -> Result<Option<String>, Stop> {
        Ok((!text::same_tokens(expected, actual)).then(String::new))
    }
}
