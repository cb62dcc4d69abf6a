//! Strategies, which choose the inputs that the engine tries next.

mod batch;
mod boundaries;
mod every;
mod given;
mod limits;
mod listed;
mod observed;
mod origin;
mod plan;
mod replay;
mod seeded;
pub mod streams;
mod wraparound;

use std::time::Duration;

pub use batch::{Batch, Pacing};
pub use boundaries::Boundaries;
pub use every::Every;
pub use given::{Given, Once, Unusable};
pub use limits::{LimitFiles, MOST_BULK};
pub use listed::Listed;
pub use observed::Observed;
pub use origin::Origin;
pub use plan::{Plan, fresh_seed};
pub use replay::{MISGUESSED, Replay};
pub use seeded::{ENOUGH_CASES, Phase, Seeded, Variety};
pub use wraparound::{Fall, Growing, IntegerType, Point, Wraparound, WrappedAnswer};

use crate::diagnostic::Diagnostic;
use crate::oracle::{Expected, JudgingLevel, Oracle};
use crate::space::{Input, Space};
use crate::verdict::Doubt;
use crate::work::FatalError;

pub trait Strategy<S: Space>: Sync {
    /// What the strategy is doing, in a word.
    fn activity(&self) -> &'static str;

    /// The number of threads on which its steps are taken.
    fn jobs(&self) -> usize {
        1
    }

    /// Has the executor try the next few inputs. Each thread calls this until the strategy is finished or cancelled.
    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError>;

    fn learn(&self, _observation: Observation<S>) {}

    /// Called once, after the last step and before anything is shrunk.
    fn conclude(&self) -> Remarks {
        Remarks::default()
    }
}

pub enum Step {
    /// The step moved the progress bar on by this much.
    Took(u64),
    Finished,
}

/// The engine, as a strategy sees it.
///
/// A strategy numbers its inputs in the order in which one thread would try them. Of several failures,
/// the one with the lowest number wins, so what is found does not depend on the number of threads.
pub trait Executor<S: Space> {
    /// Whether a failure with this number could still be new.
    fn wants(&self, number: u64) -> bool;

    /// Whether Ctrl-C or an error has put an end to all steps.
    fn is_cancelled(&self) -> bool;

    /// Whether each solver has printed something on this executor.
    fn has_had_output(&self) -> bool;

    /// Judges an input as it is, however long that takes.
    fn try_whole(&mut self, whole: WholeInput<S>) -> Result<InputResult, FatalError>;

    /// Judges cases that are together only to save time. If they fail or are slow, they are split. Speculative runs
    /// take several batches at once. `each` is told what came of them, until their time is up.
    fn try_batches(
        &mut self,
        batches: &[Batch<S>],
        each: &mut dyn FnMut(&Batch<S>, InputResult),
    ) -> Result<(), FatalError>;
}

/// An input whose cases belong together.
pub struct WholeInput<'a, S: Space> {
    pub cases: &'a [S::Case],
    pub number: u64,
    pub origin: &'a Origin,
    /// The job's own oracle, or one that knows more about this input.
    pub oracle: &'a dyn Oracle<S>,
    /// False if the strategy counts what it covers in a way of its own.
    pub is_tallied: bool,
    /// How hard to try to judge the input. If that is optional, the validator may also reject it without an error.
    pub level: JudgingLevel,
    /// The name under which its time is noted as that of a whole file.
    pub timed_as: Option<&'a str>,
    /// Whether it is an error if nothing judges the input.
    pub must_be_judged: bool,
    /// Whether it is an entry of the corpus.
    pub is_an_entry: bool,
}

impl<'a, S: Space> WholeInput<'a, S> {
    pub fn new(cases: &'a [S::Case], number: u64, origin: &'a Origin, oracle: &'a dyn Oracle<S>) -> Self {
        Self {
            cases,
            number,
            origin,
            oracle,
            is_tallied: true,
            level: JudgingLevel::Thorough,
            timed_as: None,
            must_be_judged: false,
            is_an_entry: false,
        }
    }
}

/// What came of trying an input, from the best result to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputResult {
    /// The whole input was judged, and right.
    Passed,
    /// Nothing failed, but part of the input was not judged.
    Unjudged,
    /// Nothing failed, but part of the input is illegal.
    Rejected,
    /// The input fails, or comes after a failure, or time ran out while a failure in it was narrowed down.
    Stopped,
}

impl InputResult {
    pub fn passing(is_judged: bool) -> Self {
        if is_judged { Self::Passed } else { Self::Unjudged }
    }

    /// What came of two tries together.
    pub fn and(self, other: Self) -> Self {
        self.max(other)
    }
}

/// What the engine found out about a batch, or a part of one.
pub enum Observation<'a, S: Space> {
    /// The validator rejected this one case.
    Rejected,
    Expected(&'a Input<'a, S>, &'a Expected<S::Answer>),
    /// A solver passed a whole input in this time.
    Timed(Duration),
}

#[derive(Default)]
pub struct Remarks {
    pub warnings: Vec<Diagnostic>,
    pub doubts: Vec<Doubt>,
    /// The errors that keep the run from being trusted.
    pub errors: Vec<Diagnostic>,
}
