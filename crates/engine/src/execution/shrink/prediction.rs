//! Keeps several candidates in flight where each run is slow.
//!
//! A space's moves ask about one candidate at a time. To learn which come next, a second shrinker goes through the same
//! moves, is told the results so far, and takes each further candidate to pass. Most do. A wrong guess wastes a run,
//! and changes no result.

use std::cell::RefCell;
use std::time::Duration;

use super::InterestingnessTest;
use super::runs::CandidateRuns;
use crate::space::Space;

/// A quicker run takes hardly longer than starting a thread.
const SLOW_RUN: Duration = Duration::from_millis(3);

/// Goes once through a space's moves from a case, and asks the given function whether each candidate fails.
pub type Moves<'a, C> = &'a dyn Fn(C, &mut dyn FnMut(&C) -> bool, &dyn Fn() -> bool);

/// One pass through a space's moves, as far as it has come.
pub struct Prediction<C> {
    start: C,
    results: Vec<bool>,
    /// How long the last run took, and how long the last prediction did.
    run_time: Duration,
    own_time: Duration,
}

impl<C: Clone> Prediction<C> {
    pub fn new(start: &C) -> Self {
        Self { start: start.clone(), results: Vec::new(), run_time: Duration::ZERO, own_time: Duration::ZERO }
    }

    /// Whether a candidate fails. `input_with` makes a whole input of one.
    pub fn fails<S: Space<Case = C>>(
        &mut self,
        test: &InterestingnessTest<S>,
        moves: Moves<C>,
        input_with: impl Fn(&C) -> Vec<C>,
        case: &C,
    ) -> bool {
        let budget = test.budget();
        let input = &input_with(case);
        let is_worth_it = self.run_time > SLOW_RUN.max(2 * self.own_time);
        let mut start = budget.now();
        let needs_a_run = !test.has_result_for(input);
        if needs_a_run && is_worth_it {
            let coming = self.coming(test, moves, |case| {
                Some(input_with(case)).filter(|input| !test.has_result_for(input))
            });
            self.own_time = budget.since(start);
            start = budget.now();
            test.run_ahead(coming.iter().map(Vec::as_slice), CandidateRuns::side_by_side);
        }
        let failed = test.fails(input);
        if needs_a_run {
            self.run_time = budget.since(start);
        }
        self.results.push(failed);
        failed
    }

    /// As many of the next inputs that need a run as can be run at once, if all of them pass.
    fn coming<S: Space<Case = C>>(
        &self,
        test: &InterestingnessTest<S>,
        moves: Moves<C>,
        if_new: impl Fn(&C) -> Option<Vec<C>>,
    ) -> Vec<Vec<C>> {
        let coming = RefCell::new(Vec::new());
        let mut results = self.results.iter().copied();
        let fails = &mut |case: &C| {
            results.next().unwrap_or_else(|| {
                coming.borrow_mut().extend(if_new(case));
                false
            })
        };
        moves(self.start.clone(), fails, &|| coming.borrow().len() >= test.runs_at_once() || test.is_spent());
        coming.into_inner()
    }
}
