//! Cases of one shape and of growing size, to see whether the answer wraps around beyond the reference's reach.
//!
//! No build checks an unsigned type in C, or any type in Java, and an answer that has wrapped around may look like any
//! other. But it has grown steadily up to the end of its type, and then fallen by just that type's range.

mod trend;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use self::trend::Fall;
use super::{Executor, InputResult, Origin, Plan, Step, Strategy, WholeInput, streams};
use crate::execution::Trial;
use crate::oracle::{JudgingLevel, SharedOracle};
use crate::runner::{Mode, Runner, TimeoutPolicy};
use crate::space::{Choices, Input, Scaling, Space, ValueProfile, fit_in_one_file, write_all};
use crate::work::{Deadline, FatalError};

/// A fall on an input that nothing could judge.
#[derive(Debug, Clone)]
pub struct WrappedAnswer {
    pub fall: Fall,
    pub input: String,
}

pub struct Wraparound<'a, S: Space> {
    space: &'a S,
    scaling: &'a dyn Scaling<S::Case>,
    oracle: SharedOracle<'a, S>,
    solver: &'a dyn Runner<S>,
    seed: u64,
    /// The most that each count may be.
    ceilings: Vec<usize>,
    profiles: Vec<ValueProfile>,
    next: AtomicUsize,
    deadline: Deadline,
    found: OnceLock<WrappedAnswer>,
}

impl<'a, S: Space> Wraparound<'a, S> {
    /// There is nothing to look for if no count can be larger than the `reach` of the judge.
    pub fn new(
        space: &'a S,
        oracle: SharedOracle<'a, S>,
        solver: &'a dyn Runner<S>,
        plan: Plan,
        reach: usize,
        deadline: Deadline,
    ) -> Option<Self> {
        let scaling = space.capabilities().scaling.filter(|_| oracle.reads_files())?;
        let ceilings = Vec::from_iter(scaling.dimensions().iter().map(|&most| most.min(plan.largest_size())));
        let hard_shapes = (0..scaling.hard_shapes().len()).map(ValueProfile::Hard);
        ceilings.iter().any(|&most| most > reach).then(|| Self {
            space,
            scaling,
            oracle,
            solver,
            seed: plan.seed,
            ceilings,
            profiles: [ValueProfile::Highest].into_iter().chain(hard_shapes).collect(),
            next: 0.into(),
            deadline,
            found: OnceLock::new(),
        })
    }

    pub fn into_found(self) -> Option<WrappedAnswer> {
        self.found.into_inner()
    }

    /// Every size starts from the same choices, so that the cases differ in little else.
    fn case_of(&self, profile: ValueProfile, size: usize) -> Option<[S::Case; 1]> {
        let sizes = Vec::from_iter(self.ceilings.iter().map(|&most| most.min(size)));
        let choices = &mut Choices::seeded(self.seed, streams::WRAPAROUND);
        let case = [self.scaling.scaled(choices, &sizes, profile).ok()??];
        fit_in_one_file(self.space, &case).then_some(case)
    }

    /// The last word of the solver's output. Where there are several answers, it has usually had the longest to grow.
    fn answer_at(&self, profile: ValueProfile, size: usize) -> Option<i128> {
        if self.deadline.has_passed() {
            return None;
        }
        let [case] = &self.case_of(profile, size)?;
        let input = Input::single(self.space, case);
        let trial = Trial::new(self.oracle, input, JudgingLevel::Unjudged, Mode::Speculative).ok()?;
        let output = trial.verdict(self.solver, TimeoutPolicy::PerCase, Mode::Speculative).ok()?;
        output.answers.into_text().split_ascii_whitespace().next_back()?.parse().ok()
    }
}

impl<S: Space> Strategy<S> for Wraparound<'_, S> {
    fn activity(&self) -> &'static str {
        "trying large answers"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let number = self.next.fetch_add(1, Relaxed);
        let Some(&profile) = self.profiles.get(number) else { return Ok(Step::Finished) };
        let largest = self.ceilings.iter().copied().max().unwrap_or(0);
        let fall = trend::first_fall(largest, |size| self.answer_at(profile, size));
        let Some((fall, cases)) = fall.and_then(|it| Some((it, self.case_of(profile, it.after.size)?)))
        else {
            return Ok(Step::Took(0));
        };
        let origin = &Origin::Edited("a case whose answer goes beyond an integer type".into());
        let whole = WholeInput::new(&cases, number as u64, origin, self.oracle);
        let whole = WholeInput { is_tallied: false, level: JudgingLevel::Optional, ..whole };
        if executor.try_whole(whole)? == InputResult::Unjudged {
            _ = self.found.set(WrappedAnswer { fall, input: write_all(self.space, &cases) });
        }
        Ok(Step::Finished)
    }
}
