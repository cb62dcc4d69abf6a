//! Oracles, which say whether an answer is right, wrong or unknown, or whether the judge itself is broken.

pub mod compare;
mod expected;
mod failure;
mod function;
mod known_answers;
mod legality;
mod no_judge;
mod stored;

pub use expected::{Expected, Judge};
pub use failure::{Failure, NotPassed, Role};
pub use function::{Agreement, ByFunction, Known};
pub use known_answers::KnownAnswers;
pub use legality::{Basis, Legality};
pub use no_judge::NoJudge;
pub use stored::WithStoredAnswer;

use std::time::Duration;

use crate::runner::{Answers, Mode};
use crate::space::{Input, Space};

/// Why some answers are wrong, or nothing if they are not. The reason is empty where it is plain to see.
pub type Objection = Option<String>;

/// What an oracle makes of an input, before it has seen any answers.
pub type Expectation<S> = Result<Expected<<S as Space>::Answer>, NotPassed>;

/// An input with what is expected of it, and a solver's answers.
pub type Answered<'a, S> =
    (&'a Input<'a, S>, &'a Expected<<S as Space>::Answer>, &'a Answers<<S as Space>::Answer>);

/// An oracle that several threads can ask.
pub type SharedOracle<'a, S> = &'a (dyn Oracle<S> + Sync);

/// Judges answers in two steps, so that several solvers can share the first.
pub trait Oracle<S: Space> {
    /// Works out the right output for the first few inputs, and for at least one. An input that breaks a rule which the
    /// space does not know is rejected. A judge's failure never rests on a speculative run.
    fn expect(&self, inputs: &[Input<S>], level: JudgingLevel, mode: Mode) -> Vec<Expectation<S>>;

    /// Compares a solver's answers with the expected ones. By default they have to be the same.
    fn objection(
        &self,
        _input: &Input<S>,
        expected: &Expected<S::Answer>,
        answers: &Answers<S::Answer>,
        _: Mode,
    ) -> Result<Objection, NotPassed> {
        Ok(compare::exactly(expected, answers))
    }

    /// Announces the coming speculative calls of [`objection`](Self::objection), so that they can be made in one batch.
    fn look_ahead(&self, _coming: &[Answered<S>]) {}

    fn legality(&self) -> Legality {
        Legality::STATED
    }

    /// Whether a generated input that was left unjudged turns out to be illegal, now that it is worth a closer look.
    fn turns_out_illegal(&self, _input: &Input<S>) -> bool {
        false
    }

    /// False where the user has named no reference, and so expects no more than stored answers and peers can give.
    fn has_reference(&self) -> bool {
        true
    }

    /// Whether speculative calls are still any faster than isolated ones.
    fn can_speculate(&self) -> bool {
        false
    }

    /// False if it is known in advance that the case will not be judged.
    fn within_reach(&self, _space: &S, _case: &S::Case) -> bool {
        true
    }

    /// Whether any program that the oracle runs [reads files](crate::runner::Runner::reads_files).
    fn reads_files(&self) -> bool {
        false
    }
}

/// [`Oracle::expect`] for an oracle that rejects no input and takes one at a time, whose output `expect` works out.
pub fn one_at_a_time<S: Space>(
    inputs: &[Input<S>],
    level: JudgingLevel,
    expect: impl FnOnce(&Input<S>) -> Expectation<S>,
) -> Vec<Expectation<S>> {
    vec![if level == JudgingLevel::Unjudged { Ok(Expected::Unknown) } else { expect(&inputs[0]) }]
}

/// How hard an oracle tries to get the right output.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum JudgingLevel {
    /// This input must be judged, however long that takes.
    Thorough,
    /// The input is one of many, and a slow one may as well go unjudged.
    Quick,
    /// The input is there to be run, and is judged only if that comes cheap.
    Optional,
    /// A solver has taken this long on an input that went unjudged, so a like time is worth spending to judge it.
    AfterASlowRun(Duration),
    /// Only the input's legality is checked, and a solver only has to survive it.
    Unjudged,
}
