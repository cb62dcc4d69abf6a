//! Looks for a failing part of an input that is too large to judge, by cutting it down at random
//! until the oracle reaches it.

use std::cell::{Cell, OnceCell};
use std::time::Duration;

use crate::execution::Job;
use crate::oracle::{Failure, JudgingLevel, NotPassed};
use crate::space::{Choices, Shrinker, Space};
use crate::work::{Deadline, interrupted};

const SEARCH_TIME: Duration = Duration::from_secs(9);
/// After this many parts that pass, the cutting starts again from the whole case.
const RUNS_PER_ROUND: u32 = 20;

pub fn failing_part<S: Space>(job: &Job<S>, solver: usize, cases: &[S::Case]) -> Option<(S::Case, Failure)> {
    let search =
        PartSearch { job, solver, deadline: job.budget.deadline(SEARCH_TIME), found: OnceCell::new() };
    for (round, case) in (0..).zip(cases.iter().cycle()) {
        if search.is_over() {
            break;
        } else if search.reaches(case) {
            search.judge(case);
        } else {
            search.cut_down(case, &mut Choices::seeded(0, round));
        }
    }
    search.found.into_inner()
}

struct PartSearch<'a, S: Space> {
    job: &'a Job<'a, S>,
    solver: usize,
    deadline: Deadline,
    found: OnceCell<(S::Case, Failure)>,
}

impl<S: Space> PartSearch<'_, S> {
    fn is_over(&self) -> bool {
        self.found.get().is_some() || interrupted() || self.deadline.has_passed()
    }

    fn reaches(&self, case: &S::Case) -> bool {
        self.job.oracle.within_reach(self.job.space, case)
    }

    fn judge(&self, case: &S::Case) {
        if let Err(NotPassed::Failed(failure)) =
            self.job.verdict(self.solver, std::slice::from_ref(case), JudgingLevel::Quick)
        {
            _ = self.found.set((case.clone(), *failure));
        }
    }

    /// Lets the shrink moves suggest cuts. A coin decides on those that are still too large; the others are judged.
    fn cut_down(&self, case: &S::Case, coin: &mut Choices) {
        let space = self.job.space;
        let runs = Cell::new(0);
        let keeps = &mut |part: &S::Case| {
            if !self.reaches(part) {
                return coin.one_in(2);
            }
            runs.set(runs.get() + 1);
            self.judge(part);
            false
        };
        let is_spent = || runs.get() > RUNS_PER_ROUND || self.is_over();
        Shrinker::run(case.clone(), &|part| space.weight(part), keeps, &is_spent, |shrinker| {
            space.shrink(shrinker)
        });
    }
}
