//! What can be done with a comparison: search, fuzz, or go through every input.

use std::any::type_name;
use std::fmt::Debug;

use super::buffer::Inputs;
use super::erased::ErasedComparison;
use super::{Comparison, folder};
use crate::api::{Failure, Summary};
use crate::recorded::Recorded;

impl<T: Debug, A: PartialEq + Debug> Comparison<'_, T, A> {
    /// [`check`](Self::check), for a test.
    ///
    /// # Panics
    ///
    /// With the report, if that fails.
    #[track_caller]
    pub fn run(&self) {
        if let Err(failure) = self.check() {
            panic!("{failure}");
        }
    }

    /// Replays the corpus, then searches. What fails is shrunk and saved. The warnings on a pass are printed.
    pub fn check(&self) -> Result<Summary, Failure> {
        self.as_erased(|erased| erased.check())
    }

    /// The whole body of a cargo-fuzz target: `fuzz_target!(|bytes: &[u8]| comparison().fuzz(bytes))`.
    ///
    /// # Panics
    ///
    /// With the report, if the input that `bytes` stand for fails. It is shrunk and saved first.
    #[track_caller]
    pub fn fuzz(&self, bytes: &[u8]) {
        // A target makes its comparison anew for each input.
        self.corpus.get_or_init(|| folder::first_of_the_test(self.name));
        if let Err(failure) = self.as_erased(|erased| erased.fuzz(bytes)) {
            failure.end_fuzzing();
        }
    }

    /// Goes through every way in which the generator can choose, and says how many inputs that made.
    ///
    /// It fails if there are more than `most`, or if the reference is out of reach of any. It needs
    /// [`compare_on`](crate::compare_on), since a type does not say what all its values are.
    ///
    /// ```
    /// use dissent::Choices;
    ///
    /// let short = |choices: &mut Choices| choices.list(0..=4, |choices| choices.range(-1..=1));
    /// let sums = dissent::compare_on(short, |list| list.iter().rev().sum::<i64>(), |list| list.iter().sum());
    /// assert_eq!(sums.prove(1_000).unwrap(), 1 + 3 + 9 + 27 + 81);
    /// ```
    pub fn prove(&self, most: u64) -> Result<u64, Failure> {
        if !self.can_be_listed {
            let name = type_name::<T>();
            return Err(Failure::error(format!(
                "`prove` cannot list every {name}; give `compare_on` a generator"
            )));
        }
        self.as_erased(|erased| erased.prove(most))
    }

    fn as_erased<R>(&self, work: impl FnOnce(&ErasedComparison<A>) -> R) -> R {
        work(&ErasedComparison {
            space: Recorded {
                new_buffer: &|room| Box::new(Inputs { comparison: self, inputs: Vec::with_capacity(room) }),
            },
            name: self.name,
            corpus: self.corpus.get_or_init(|| folder::next_of_the_test(self.name)).clone(),
            settings: self.settings,
        })
    }
}
