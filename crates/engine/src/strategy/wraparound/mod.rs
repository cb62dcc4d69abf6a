//! Cases of one shape and of growing size, to see whether an answer wraps around beyond the reference's reach.
//!
//! No build checks an unsigned type in C, or any type in Java, and an answer that has wrapped around may look like any
//! other. But it has grown steadily up to its type's maximum, and then fallen by just that type's range.

mod series;
mod trend;

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub use self::series::Growing;
use self::series::Series;
pub use self::trend::{Fall, IntegerType, Point};
use super::{Executor, InputResult, Origin, Plan, Step, Strategy, WholeInput};
use crate::execution::Trial;
use crate::oracle::{JudgingLevel, NotPassed, SharedOracle};
use crate::runner::{Mode, Runner, TimeoutPolicy};
use crate::space::{Input, Space, write_all};
use crate::work::{Deadline, FatalError};

/// This many of an output's first integers are followed, and so is its last.
const FIRST_FOLLOWED: usize = 3;

/// A fall on an input that nothing could judge.
#[derive(Debug, Clone)]
pub struct WrappedAnswer {
    pub fall: Fall,
    pub growing: Growing,
    pub input: String,
}

pub struct Wraparound<'a, S: Space> {
    space: &'a S,
    oracle: SharedOracle<'a, S>,
    solver: &'a dyn Runner<S>,
    series: Vec<Series<'a, S::Case>>,
    next: AtomicUsize,
    deadline: Deadline,
    found: OnceLock<WrappedAnswer>,
}

impl<'a, S: Space> Wraparound<'a, S> {
    /// There is nothing to look for unless some cases are beyond the oracle, which has judged sizes up to `reach`.
    pub fn new(
        space: &'a S,
        oracle: SharedOracle<'a, S>,
        solver: &'a dyn Runner<S>,
        plan: Plan,
        reach: usize,
        deadline: Deadline,
    ) -> Option<Self> {
        let series = oracle.reads_files().then(|| Series::beyond_the_reach(space, oracle, plan, reach))?;
        let (next, found) = Default::default();
        (!series.is_empty()).then_some(Self { space, oracle, solver, series, next, deadline, found })
    }

    pub fn into_found(self) -> Option<WrappedAnswer> {
        self.found.into_inner()
    }

    /// The integers of the solver's output that are followed.
    fn answers_on(&self, case: &S::Case) -> Result<Vec<i128>, NotPassed> {
        let input = Input::single(self.space, case);
        let trial = Trial::new(self.oracle, input, JudgingLevel::Unjudged, Mode::Speculative)?;
        let output =
            trial.verdict(self.solver, TimeoutPolicy::PerCase, Mode::Speculative)?.answers.into_text();
        let mut integers = output.split_ascii_whitespace().flat_map(str::parse);
        let first = Vec::from_iter(integers.by_ref().take(FIRST_FOLLOWED));
        Ok(first.into_iter().chain(integers.next_back()).collect())
    }

    /// The size at which an answer falls, with that fall, or else one at which the solver fails.
    fn suspect_size(&self, series: &Series<S::Case>) -> Option<(usize, Option<Fall>)> {
        let mut failing_size = None;
        let mut ask = |size| {
            let is_due = failing_size.is_none() && !self.deadline.has_passed();
            let [case] = is_due.then(|| series.case_of(self.space, size))??;
            let answers = self.answers_on(&case);
            failing_size = matches!(answers, Err(NotPassed::Failed(_))).then_some(size);
            answers.ok()
        };
        let mut known = HashMap::new();
        let fall = (0..=FIRST_FOLLOWED).find_map(|place| {
            trend::first_fall(series.largest, |size| {
                known.entry(size).or_insert_with(|| ask(size)).as_ref()?.get(place).copied()
            })
        });
        Some((fall.map(|fall| fall.after.size).or(failing_size)?, fall))
    }
}

impl<S: Space> Strategy<S> for Wraparound<'_, S> {
    fn activity(&self) -> &'static str {
        "trying large answers"
    }

    fn step(&self, executor: &mut dyn Executor<S>) -> Result<Step, FatalError> {
        let number = self.next.fetch_add(1, Relaxed);
        let Some(series) = self.series.get(number) else { return Ok(Step::Finished) };
        let Some((size, fall)) = self.suspect_size(series) else { return Ok(Step::Took(0)) };
        let Some(cases) = series.case_of(self.space, size) else { return Ok(Step::Took(0)) };
        let origin = &Origin::Edited("cases of one shape and of growing size".into());
        let whole = WholeInput::new(&cases, number as u64, origin, self.oracle);
        let whole = WholeInput { is_tallied: false, level: JudgingLevel::Optional, ..whole };
        match (executor.try_whole(whole)?, fall) {
            (InputResult::Unjudged, Some(fall)) => {
                let input = write_all(self.space, &cases);
                _ = self.found.set(WrappedAnswer { fall, growing: series.growing, input });
                Ok(Step::Finished)
            }
            // A fall that the judge agrees with is meant.
            (InputResult::Passed, Some(_)) | (InputResult::Stopped, _) => Ok(Step::Finished),
            _ => Ok(Step::Took(0)),
        }
    }
}
