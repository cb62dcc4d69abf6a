//! Which input next? A strategy proposes inputs, and the engine tries them.

mod batch;
mod every;
mod given;
mod limits;
mod origin;
mod plan;
mod replay;
mod seeded;
pub mod streams;

use std::time::Duration;

pub use batch::{Batch, Pacing};
pub use every::Every;
pub use given::{Given, Once, Unusable};
pub use limits::{LimitFiles, MOST_BULK};
pub use origin::Origin;
pub use plan::{Plan, fresh_seed};
pub use replay::{MISGUESSED, Replay};
pub use seeded::{Leg, Seeded, Variety};

use crate::diagnostic::Diagnostic;
use crate::oracle::{Effort, Expected, Oracle};
use crate::space::{Input, Space};
use crate::work::Halt;

pub trait Strategy<S: Space>: Sync {
    /// What it is doing, in a word.
    fn activity(&self) -> &'static str;

    /// The number of threads on which its steps are taken.
    fn jobs(&self) -> usize {
        1
    }

    /// Puts its next few inputs on the bench. Each thread calls this until it is finished or called off.
    fn step(&self, bench: &mut dyn Bench<S>) -> Result<Step, Halt>;

    fn learn(&self, _lesson: Lesson<S>) {}

    /// Called once, after the last step and before anything is shrunk.
    fn conclude(&self) -> Remarks {
        Remarks::default()
    }
}

pub enum Step {
    /// It moved the progress bar on by this much.
    Took(u64),
    Finished,
}

/// The engine, as a strategy sees it.
///
/// A strategy numbers its inputs in the order in which one thread would try them. Of several failures,
/// the one with the lowest number wins, so what is found does not depend on the number of threads.
pub trait Bench<S: Space> {
    /// Whether a failure with this number could still be news.
    fn wants(&self, number: u64) -> bool;

    /// Whether Ctrl-C or trouble has put an end to all steps.
    fn is_called_off(&self) -> bool;

    /// Whether each solver has printed something on this bench.
    fn has_had_output(&self) -> bool;

    /// Judges an input as it is, however long that takes.
    fn try_whole(&mut self, whole: Whole<S>) -> Result<Tried, Halt>;

    /// Judges cases that are together only to save time. If they fail or are slow, they are split.
    /// Fast paths take several batches at once. `each` is told what came of them, until their time is up.
    fn try_batches(
        &mut self,
        batches: &[Batch<S>],
        each: &mut dyn FnMut(&Batch<S>, Tried),
    ) -> Result<(), Halt>;
}

/// An input whose cases belong together.
pub struct Whole<'a, S: Space> {
    pub cases: &'a [S::Case],
    pub number: u64,
    pub origin: &'a Origin,
    /// The job's own, or one that knows more about this input.
    pub oracle: &'a dyn Oracle<S>,
    /// False if the strategy counts what it covers in a way of its own.
    pub is_tallied: bool,
    /// If judging it is optional, so is the input itself: the validator may turn it down.
    pub effort: Effort,
    /// The name under which its time is noted as that of a whole file.
    pub timed_as: Option<&'a str>,
    /// It is trouble if solvers only survive it.
    pub must_be_judged: bool,
    /// Whether it is an entry of the corpus.
    pub is_an_entry: bool,
}

impl<'a, S: Space> Whole<'a, S> {
    pub fn new(cases: &'a [S::Case], number: u64, origin: &'a Origin, oracle: &'a dyn Oracle<S>) -> Self {
        Self {
            cases,
            number,
            origin,
            oracle,
            is_tallied: true,
            effort: Effort::Thorough,
            timed_as: None,
            must_be_judged: false,
            is_an_entry: false,
        }
    }
}

/// From the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tried {
    /// All of it was judged, and right.
    Passed,
    /// No failure came of it, but nothing judged some of it.
    Unjudged,
    /// No failure came of it, but some of it is illegal.
    Rejected,
    /// It holds a failure, or comes after one, or time ran out in the hunt for one.
    Settled,
}

impl Tried {
    pub fn passing(is_judged: bool) -> Self {
        if is_judged { Self::Passed } else { Self::Unjudged }
    }

    /// What came of two tries together.
    pub fn and(self, other: Self) -> Self {
        self.max(other)
    }
}

/// What the engine found out about a batch, or a part of one.
pub enum Lesson<'a, S: Space> {
    /// The validator turned down this one case.
    Rejected,
    Expected(&'a Input<'a, S>, &'a Expected<S::Answer>),
    /// A solver passed a whole input in this time.
    Timed(Duration),
}

#[derive(Default)]
pub struct Remarks {
    pub warnings: Vec<Diagnostic>,
    /// Whatever keeps the run from being trusted.
    pub troubles: Vec<Diagnostic>,
}
