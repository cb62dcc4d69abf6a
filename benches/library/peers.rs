//! proptest and quickcheck on one claim, with their runs counted from the first failure on.

use std::cell::{Cell, RefCell};
use std::fmt::Debug;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};
use quickcheck::{Gen, QuickCheck};

use crate::challenge::Shrunk;

/// quickcheck's own default.
const SIZE: usize = 100;

/// Both peers end on the last input that failed.
#[derive(Default)]
struct Log {
    runs: Cell<u64>,
    last_failure: RefCell<Option<String>>,
}

impl Log {
    fn note(&self, input: &impl Debug, holds: bool) -> bool {
        if !holds {
            self.last_failure.replace(Some(format!("{input:?}")));
        }
        self.runs.set(self.runs.get() + u64::from(self.last_failure.borrow().is_some()));
        holds
    }

    fn take(&self) -> Option<Shrunk> {
        Some(Shrunk { runs: self.runs.take(), input: self.last_failure.take()? })
    }
}

/// Without `cases`, all of its settings are the defaults.
pub fn proptest<S: Strategy>(
    seed: u64,
    cases: Option<u64>,
    inputs: S,
    claim: impl Fn(&S::Value) -> bool,
) -> Option<Shrunk> {
    let usual = Config { failure_persistence: None, rng_seed: RngSeed::Fixed(seed), ..Config::default() };
    let config = Config { cases: cases.map_or(usual.cases, |cases| cases as u32), ..usual };
    let log = Log::default();
    let test = |input| if log.note(&input, claim(&input)) { Ok(()) } else { Err(TestCaseError::fail("")) };
    _ = TestRunner::new(config).run(&inputs, test);
    log.take()
}

thread_local! {
    static QUICKCHECKS: Log = Log::default();
}

/// quickcheck shrinks only for a plain function, which has to pass its verdict through [`noted`].
pub fn quickcheck<T: quickcheck::Arbitrary + Debug>(
    seed: u64,
    cases: u64,
    claim: fn(T) -> bool,
) -> Option<Shrunk> {
    _ = QuickCheck::new()
        .rng(Gen::from_size_and_seed(SIZE, seed))
        .tests(cases)
        .max_tests(cases)
        .quicktest(claim);
    QUICKCHECKS.with(Log::take)
}

pub fn noted<T: Debug>(input: &T, claim: impl Fn(&T) -> bool) -> bool {
    QUICKCHECKS.with(|log| log.note(input, claim(input)))
}
