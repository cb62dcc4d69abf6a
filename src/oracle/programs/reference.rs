//! A naive program, asked for the right output as far as it reaches.

use std::time::Duration;

use super::reach::Reach;
use crate::oracle::{Effort, Expected, Judge, Role, Stop};
use crate::runner::{Kind, Outcome, Patience, RunError, Runner, Terms, batch_time};
use crate::space::{Input, Space};

/// Cases below this size are common, so among them even a fraction of a second is too slow.
const COMMON_SIZE: usize = 100;

pub struct Reference<S: Space> {
    runner: Box<dyn Runner<S>>,
    /// The user has said what it can handle, so there it has to answer. Otherwise, being slow only
    /// marks the end of its reach.
    must_answer: bool,
    reach: Reach,
}

impl<S: Space> Reference<S> {
    pub fn new(runner: impl Runner<S> + 'static, must_answer: bool) -> Self {
        Self { runner: Box::new(runner), must_answer, reach: Reach::default() }
    }

    pub fn reaches(&self, space: &S, case: &S::Case) -> bool {
        space.is_small(case) && self.reach.covers(space.size(case), || space.magnitude(case))
    }

    pub fn expect(&self, input: &Input<S>, effort: Effort) -> Result<Expected<S::Answer>, Stop> {
        let is_worth_asking = |case| match effort {
            Effort::Thorough => input.space.is_small(case),
            Effort::Quick => self.reaches(input.space, case),
        };
        if !input.cases.iter().all(is_worth_asking) {
            return Ok(Expected::Unknown);
        }
        let (outcome, may_give_up) = match (effort, input.cases) {
            (Effort::Thorough, _) => (self.run(input, Patience::Full), !self.must_answer),
            (Effort::Quick, [_]) if self.must_answer => (self.run(input, Patience::Full), false),
            (Effort::Quick, [case]) => (self.probe(input, case), true),
            // A slow batch is a fault, so that it is split and its quick cases are judged.
            (Effort::Quick, _) => (self.run(input, Patience::Brief), false),
        };
        match outcome {
            Ok(output) => Ok(Expected::Text(output.answers.into_text(), Judge::Reference)),
            Err(error) if may_give_up && is_overwhelmed(&error) => Ok(Expected::Unknown),
            Err(error) => Err(Role::Reference.blame(error)),
        }
    }

    fn run(&self, input: &Input<S>, patience: Patience) -> Outcome<S::Answer> {
        self.runner.run(input, Terms::blind(patience))
    }

    /// Runs an input of one case, and learns from it where the reach ends.
    fn probe(&self, input: &Input<S>, case: &S::Case) -> Outcome<S::Answer> {
        let outcome = self.run(input, Patience::Brief);
        let size = input.space.size(case);
        let is_too_much = match &outcome {
            Ok(output) => size < COMMON_SIZE && output.cpu.is_some_and(|cpu| self.is_slow(cpu)),
            Err(error) => is_overwhelmed(error),
        };
        if is_too_much {
            self.reach.retreat(size, input.space.magnitude(case));
        }
        outcome
    }

    /// Until the cost of a start is known, no time can be called long.
    fn is_slow(&self, cpu: Duration) -> bool {
        let startup = self.runner.startup();
        !startup.is_zero() && cpu > 2 * batch_time(startup)
    }
}

fn is_overwhelmed(error: &RunError) -> bool {
    error.is(Kind::Timeout) || error.is(Kind::Memory)
}
