//! The seeded cases that take most of a search's time.

use std::time::Duration;

use super::{follow, open};
use crate::diagnostic::Diagnostic;
use crate::execution::Run;
use crate::space::Space;
use crate::strategy::{Phase, Seeded};
use crate::work::{Budget, Deadline};

pub(super) struct PlainCases<'a, S: Space> {
    pub search: &'a Seeded<'a, S>,
    pub solvers: &'a [usize],
    pub budget: Budget,
    /// The end of the whole search.
    pub end: Deadline,
}

impl<S: Space> PlainCases<'_, S> {
    pub fn run_until(&self, run: &mut Run<S>, pause: Deadline) -> Result<(), Diagnostic> {
        follow(
            run,
            &Phase { search: self.search, until: Phase::<S>::ENDLESS, pause, end: self.end },
            self.solvers,
        )
    }

    /// Runs cases while `goes_on` holds, which is asked after each `slice` of time, and until the `end` at most.
    pub fn run_while(
        &self,
        run: &mut Run<S>,
        goes_on: &dyn Fn(&Run<S>) -> bool,
        slice: Duration,
        end: Deadline,
    ) -> Result<(), Diagnostic> {
        while !end.has_passed() && !self.is_over(run) && goes_on(run) {
            self.run_until(run, self.budget.deadline(slice))?;
        }
        Ok(())
    }

    pub fn is_over(&self, run: &Run<S>) -> bool {
        open(run, self.solvers).is_empty() || run.job().is_cancelled() || self.budget.is_spent()
    }
}
