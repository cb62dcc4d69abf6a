//! What a runner can do only if it runs a program.

use super::Runner;
use crate::oracle::Failure;
use crate::space::{Input, Space};

pub trait ProgramRunner<S: Space>: Sync {
    /// Whether its output may depend on a hash seed, a random salt or the clock. If in doubt, it may.
    fn may_use_chance(&self) -> bool;

    /// Whether its language and its source give no reason for two fresh runs to differ. No blame may rest on this.
    fn seems_deterministic(&self) -> bool;

    /// Gives the next speculative run a new process, with new seeds and addresses.
    fn restart(&self);

    /// Whether [`checked_builds`](Self::checked_builds) has anything to build.
    fn has_checked_builds(&self) -> bool;

    /// Builds the copies that look for undefined behaviour. `Err` says why there is none.
    fn checked_builds(&self) -> Result<Vec<Box<dyn CheckedBuild<S>>>, String>;
}

/// A copy of a program that fails where the original has undefined behaviour, and otherwise does the same.
pub trait CheckedBuild<S: Space>: Send + Sync {
    fn runner(&self) -> Box<dyn Runner<S>>;

    /// What goes wrong on a failing input, and on which of the user's lines, as far as this build can tell.
    fn explain(&self, input: &Input<S>, failure: &Failure) -> Option<String>;

    /// Whether a failure is an arithmetic overflow, which a right answer excuses.
    fn is_overflow(&self, failure: &Failure) -> bool;

    /// Lets the line of this overflow pass from now on.
    fn excuse(&self, failure: &Failure);

    /// The overflows that have been let pass.
    fn excused_overflows(&self) -> Vec<ExcusedOverflow>;

    /// The compiler's warnings about variables that may be read before they have a value.
    fn warnings(&self) -> &[UninitializedUse];
}

pub struct ExcusedOverflow {
    /// The word `overflow`, with its line.
    pub cause: String,
    /// Whether it has stopped the checks on an input whose answer nothing judged.
    pub hides_later_code: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct UninitializedUse {
    /// The place and the compiler's words.
    pub message: String,
    /// Whether it happens whenever that line is reached.
    pub is_certain: bool,
}
