//! A guided strategy that takes turns with the plain cases of a search.

use std::time::Duration;

use super::plain::PlainCases;
use super::{EXTENSION, follow};
use crate::diagnostic::Diagnostic;
use crate::execution::Run;
use crate::space::Space;
use crate::strategy::{Observed, Strategy, Variety};
use crate::work::{Budget, Deadline};

/// The solver whose coverage a guide follows.
pub(super) const GUIDED_SOLVER: usize = 0;
/// The guide's first turn takes this long, and each turn of plain cases four times as long.
const FIRST_TURN: Duration = Duration::from_secs(2);
/// The guide's turns double this many times, since the longer a search has found nothing, the less likely a plain
/// case is to fail.
const DOUBLINGS: u32 = 3;
/// Where programs are slow, a default search repeats the guide's turn until that has had this many cases. With fewer,
/// guidance has hardly begun to mutate.
const LEAST_GUIDED_CASES: u64 = 600;
/// The turn is taken this many times at most.
const MOST_REPEATS: u32 = 6;
/// How often a search that waits for its guide looks whether it is ready.
const POLL: Duration = Duration::from_millis(200);

pub trait Guide<S: Space> {
    /// Begins to get ready in the background. A search that ends in its first cases never asks for this.
    fn prepare(&self);

    fn is_preparing(&self) -> bool;

    /// The strategy for one turn, if the guide is ready. The next turn goes on where it ended.
    fn until(&self, end: Deadline) -> Option<Box<dyn Strategy<S> + '_>>;
}

pub(super) struct Turns<'a, S: Space> {
    pub guide: &'a dyn Guide<S>,
    pub plain: &'a PlainCases<'a, S>,
    /// Whether the plain cases are too few for a pass. Then they go first, since a case id names each of them.
    pub lacks_evidence: &'a dyn Fn(&Run<S>) -> bool,
    pub variety: &'a Variety,
    pub budget: Budget,
}

impl<S: Space> Turns<'_, S> {
    /// Divides `time` into turns for the guide and turns for plain cases.
    pub fn alternate(&self, run: &mut Run<S>, time: Duration) -> Result<(), Diagnostic> {
        let start = self.budget.now();
        let left = || time.saturating_sub(self.budget.since(start));
        let after = |turn: Duration| self.budget.deadline(turn.min(left()));
        let first_turn = FIRST_TURN.min(time / 3);
        self.plain.run_while(run, self.lacks_evidence, first_turn / 2, after(first_turn))?;
        self.plain.run_while(run, &|_| self.guide.is_preparing(), POLL, after(time))?;
        for turn in 0.. {
            self.guided(run, after(first_turn * (1 << DOUBLINGS.min(turn))))?;
            self.plain.run_until(run, after(4 * first_turn))?;
            if left().is_zero() || self.plain.is_over(run) {
                break;
            }
        }
        Ok(())
    }

    /// Gives the plain cases `time`, and the guide some on top of that, unless it is not ready before the `end`.
    pub fn guide_after_evidence(
        &self,
        run: &mut Run<S>,
        time: Duration,
        end: Deadline,
    ) -> Result<(), Diagnostic> {
        let start = self.budget.now();
        self.plain.run_while(run, self.lacks_evidence, EXTENSION, end)?;
        self.plain.run_while(run, &|_| self.guide.is_preparing(), POLL, end)?;
        let left = time.saturating_sub(self.budget.since(start));
        self.guide_enough_cases(run, end)?;
        self.plain.run_until(run, self.budget.deadline(left))
    }

    /// Runs the plain cases and then the guide's, each up to their number. Slow plain cases leave the guide half of `time`.
    pub fn share_a_number_of_cases(
        &self,
        run: &mut Run<S>,
        time: Option<Duration>,
    ) -> Result<(), Diagnostic> {
        let end = self.budget.deadline(time);
        self.plain.run_until(run, self.budget.deadline(time.map(|time| time / 2)))?;
        self.guided(run, end)?;
        self.plain.run_until(run, end)
    }

    fn guide_enough_cases(&self, run: &mut Run<S>, end: Deadline) -> Result<(), Diagnostic> {
        let cases = |run: &Run<S>| run.results.tallies[GUIDED_SOLVER].total().all();
        let enough = cases(run) + LEAST_GUIDED_CASES;
        for _ in 0..MOST_REPEATS {
            let before = cases(run);
            if end.has_passed() || before >= enough || self.plain.is_over(run) {
                break;
            }
            self.guided(run, self.budget.deadline(FIRST_TURN))?;
            if cases(run) == before {
                break;
            }
        }
        Ok(())
    }

    fn guided(&self, run: &mut Run<S>, end: Deadline) -> Result<(), Diagnostic> {
        let Some(strategy) = self.guide.until(end) else { return Ok(()) };
        let variety = self.variety;
        follow(
            run,
            &Observed { strategy: &*strategy, observer: &|it| variety.learn_of_cases(it) },
            self.plain.solvers,
        )
    }
}
