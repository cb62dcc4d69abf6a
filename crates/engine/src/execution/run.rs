//! Runs strategies on a job, and then deals with the failures that they found.

use super::blame::{doubt_the_judge, investigate};
use super::board::{Appetite, Board, Suspect};
use super::shrink::failing_part;
use super::slowest::Heaviest;
use super::worker::Worker;
use super::{Extent, Finding, Job, Results, keep};
use crate::diagnostic::Diagnostic;
use crate::oracle::Fault;
use crate::runner::Kind;
use crate::space::{Input, Space};
use crate::strategy::{Bench, Origin, Step, Strategy};
use crate::work::{Halt, in_parallel};

/// A job under way. It follows any number of strategies, one after another.
pub struct Run<'a, S: Space> {
    job: &'a Job<'a, S>,
    /// At most one failure for each solver and kind, in the order in which they were found.
    suspects: Vec<Suspect<S>>,
    /// The slowest batch of each solver.
    heaviest: Vec<Heaviest<S>>,
    pub results: Results,
}

impl<'a, S: Space> Run<'a, S> {
    pub fn new(job: &'a Job<'a, S>) -> Self {
        let heaviest = job.solvers.iter().map(|_| Heaviest::default()).collect();
        Self { job, suspects: Vec::new(), heaviest, results: Results::new(job.solvers.len()) }
    }

    /// Tries a strategy's inputs on `solvers` until it is finished. `Err` is an error that ended it early.
    pub fn follow(&mut self, strategy: &dyn Strategy<S>, solvers: &[usize]) -> Result<(), Diagnostic> {
        self.follow_with(
            if self.job.keep_going { Appetite::EachKind } else { Appetite::None },
            strategy,
            solvers,
        )
    }

    /// Searches on with `solvers` that have timed out. A wrong answer says more than a time-out, and takes its place.
    pub fn look_for_wrong_answers(
        &mut self,
        strategy: &dyn Strategy<S>,
        solvers: &[usize],
    ) -> Result<(), Diagnostic> {
        let ended = self.follow_with(Appetite::WrongAnswer, strategy, solvers);
        for &solver in solvers {
            let is_wrong = self.suspects.iter().any(|it| it.solver == solver && it.fault.is_wrong_answer());
            if let Some(at) = self
                .suspects
                .iter()
                .position(|it| it.solver == solver && it.fault.kind == Kind::Timeout)
                .filter(|_| is_wrong)
            {
                let (name, origin) = (self.job.name(solver), self.suspects.remove(at).origin);
                self.results
                    .warnings
                    .push(Diagnostic::AlsoTimedOut { solver: name.to_owned(), origin: origin.to_string() });
            }
        }
        ended
    }

    /// The solvers that have only timed out, and that are no longer searched. There are none if a judge is broken.
    pub fn timed_out_solvers(&self) -> Vec<usize> {
        let is_settled =
            !self.job.keep_going && self.suspects.iter().all(|suspect| suspect.fault.is_solvers());
        let slow = self.suspects.iter().filter(|suspect| is_settled && suspect.fault.kind == Kind::Timeout);
        slow.map(|suspect| suspect.solver).collect()
    }

    fn follow_with(
        &mut self,
        appetite: Appetite,
        strategy: &dyn Strategy<S>,
        solvers: &[usize],
    ) -> Result<(), Diagnostic> {
        let job = self.job;
        job.monitor.begin(strategy.activity());
        let board = Board::new(std::mem::take(&mut self.suspects), appetite);
        let workers = in_parallel(strategy.jobs(), || {
            let mut worker = Worker::new(job, strategy, solvers, &board);
            while !worker.is_called_off() {
                match strategy.step(&mut worker) {
                    Ok(Step::Took(steps)) => job.monitor.advance(steps),
                    Ok(Step::Finished) | Err(Halt::Interrupted) => break,
                    Err(Halt::Error(error)) => board.call_off(*error),
                }
            }
            worker
        });
        for worker in workers {
            self.results.add_counts(worker.tallies, worker.rejected);
            self.heaviest.iter_mut().zip(worker.heaviest).for_each(|(all, own)| all.merge(own));
        }
        self.results.add_remarks(strategy.conclude());
        let trouble = board.trouble();
        self.suspects = board.into_winners();
        trouble.map_or(Ok(()), Err)
    }

    /// Like [`follow`](Self::follow), but keeps an error in the results, since what was found before it is still worth
    /// reporting.
    pub fn follow_despite_trouble(&mut self, strategy: &dyn Strategy<S>, solvers: &[usize]) {
        let trouble = self.follow(strategy, solvers).err();
        self.results.troubles.extend(trouble);
    }

    /// Follows the strategies one after another, each on the solvers that are still open.
    pub fn follow_in_turn(&mut self, strategies: &[&dyn Strategy<S>]) -> Result<(), Diagnostic> {
        strategies.iter().try_for_each(|&strategy| self.follow(strategy, &self.open_solvers()))
    }

    /// The solvers on which another strategy could find something new. There are none if a judge is broken.
    pub fn open_solvers(&self) -> Vec<usize> {
        let is_open = |&solver: &usize| {
            let closes = |suspect: &Suspect<S>| {
                !suspect.fault.is_solvers() || (suspect.solver == solver && !self.job.keep_going)
            };
            !self.suspects.iter().any(closes)
        };
        self.job.everyone().into_iter().filter(is_open).collect()
    }

    pub fn time_slowest_cases(&mut self) {
        for solver in self.open_solvers() {
            self.heaviest[solver].time_slowest_case(self.job, solver, &mut self.results.tallies[solver]);
        }
    }

    /// The first way in which a solver has failed so far.
    pub fn fault_of(&self, solver: usize) -> Option<&Fault> {
        self.suspects.iter().find(|suspect| suspect.solver == solver).map(|suspect| &suspect.fault)
    }

    /// If a part of an input that is too large to judge fails, it becomes the solver's only failure.
    pub fn look_for_failing_part(&mut self, solver: usize, cases: &[S::Case], origin: &Origin) {
        let Some((case, fault)) = failing_part(self.job, solver, cases) else { return };
        let cut_from = Some(Extent::of(&Input::new(self.job.space, cases)));
        self.suspects.retain(|suspect| suspect.solver != solver);
        self.suspects.push(Suspect { cut_from, ..Suspect::new(solver, vec![case], fault, origin.clone()) });
    }

    /// Adds a failure that was seen outside the loop.
    pub fn suspect(&mut self, solver: usize, cases: Vec<S::Case>, fault: Fault, origin: Origin) {
        self.suspects.push(Suspect::new(solver, cases, fault, origin));
    }

    /// Ends the run with each failure confirmed and shrunk.
    pub fn shrink_only(self) -> Results {
        self.end_with(|job, suspect, results| {
            investigate(job, suspect).into_iter().for_each(|finding| results.add_finding(finding))
        })
    }

    /// Ends the run with each failure as it is.
    pub fn report_as_found(self) -> Results {
        self.end_with(|job, suspect, results| {
            let path = suspect.origin.stored_path().map(String::from);
            let as_found = || Finding { path, ..Finding::of(job, suspect) };
            results.add_finding(doubt_the_judge(job, suspect).unwrap_or_else(as_found));
        })
    }

    /// Ends the run with each failure confirmed, shrunk and stored.
    pub fn shrink_and_save(self) -> Results {
        self.end_with(keep::shrink_and_save)
    }

    fn end_with(mut self, settle: fn(&Job<S>, &Suspect<S>, &mut Results)) -> Results {
        self.results.first_failure = self.suspects.iter().map(|suspect| suspect.found_at).min();
        let reserve = self.job.budget.reserve();
        for (done, suspect) in self.suspects.iter().enumerate() {
            let start = reserve.now();
            let job = &Job { budget: reserve.share(self.suspects.len() - done), ..*self.job };
            settle(job, suspect, &mut self.results);
            self.results.shrink_time += reserve.since(start);
        }
        self.results
    }
}
