//! Cases of one shape and of growing size, to see whether the answer wraps around beyond the reference's reach.
//!
//! No build checks an unsigned type in C, or any type in Java, and an answer that has wrapped around may look like any
//! other. But it has grown steadily up to its type's maximum, and then fallen by just that type's range.

mod trend;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use self::trend::{Fall, IntegerType, Point};
use super::{Executor, InputResult, Origin, Plan, Step, Strategy, WholeInput, streams};
use crate::execution::Trial;
use crate::oracle::{JudgingLevel, NotPassed, SharedOracle};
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

    /// The last token of the solver's output, if that is an integer. Of several answers, the last is often the largest.
    fn answer_on(&self, case: &S::Case) -> Result<Option<i128>, NotPassed> {
        let input = Input::single(self.space, case);
        let trial = Trial::new(self.oracle, input, JudgingLevel::Unjudged, Mode::Speculative)?;
        let output = trial.verdict(self.solver, TimeoutPolicy::PerCase, Mode::Speculative)?;
        Ok(output.answers.into_text().split_ascii_whitespace().next_back().and_then(|it| it.parse().ok()))
    }

    /// The case on which the answers of one shape fall, or on which the solver fails.
    fn suspect_case(&self, profile: ValueProfile) -> Option<([S::Case; 1], Option<Fall>)> {
        let mut failing = None;
        let fall = trend::first_fall(self.ceilings.iter().copied().max()?, |size| {
            if self.deadline.has_passed() {
                return None;
            }
            let case = self.case_of(profile, size)?;
            let answer = self.answer_on(&case[0]);
            failing = matches!(answer, Err(NotPassed::Failed(_))).then_some(case);
            answer.ok()?
        });
        Some((failing.or_else(|| self.case_of(profile, fall?.after.size))?, fall))
    }
}

impl<S: Space> Strategy<S> for Wraparound<'_, S> {
    fn activity(&self) -> &'static str {
        "trying large answers"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let number = self.next.fetch_add(1, Relaxed);
        let Some(&profile) = self.profiles.get(number) else { return Ok(Step::Finished) };
        let Some((cases, fall)) = self.suspect_case(profile) else { return Ok(Step::Took(0)) };
        let origin = &Origin::Edited("cases of one shape and of growing size".into());
        let whole = WholeInput::new(&cases, number as u64, origin, self.oracle);
        let whole = WholeInput { is_tallied: false, level: JudgingLevel::Optional, ..whole };
        match (executor.try_whole(whole)?, fall) {
            (InputResult::Unjudged, Some(fall)) => {
                _ = self.found.set(WrappedAnswer { fall, input: write_all(self.space, &cases) });
                Ok(Step::Finished)
            }
            // A fall that the judge agrees with is meant.
            (InputResult::Passed, Some(_)) | (InputResult::Stopped, _) => Ok(Step::Finished),
            _ => Ok(Step::Took(0)),
        }
    }
}
