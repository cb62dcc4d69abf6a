//! Runs strategies on a job, and then deals with the failures that they found.

use super::blame::{investigate, recheck_the_judge};
use super::failure_set::{FailureSet, KeepGoingPolicy, UnconfirmedFailure};
use super::legality::{self, InputLegality};
use super::shrink::failing_part;
use super::slowest::SlowestBatch;
use super::worker::Worker;
use super::{Extent, Finding, Job, Results, save};
use crate::diagnostic::Diagnostic;
use crate::oracle::Failure;
use crate::runner::FailureKind;
use crate::space::{Input, Space};
use crate::strategy::{Executor, Origin, Replay, Step, Strategy};
use crate::work::{FatalError, Shard, in_parallel};

/// A job under way. It follows any number of strategies, one after another.
pub struct Run<'a, S: Space> {
    job: &'a Job<'a, S>,
    /// At most one failure for each solver and kind, in the order in which they were found.
    unconfirmed_failures: Vec<UnconfirmedFailure<S>>,
    /// The slowest batch of each solver.
    slowest_batches: Vec<SlowestBatch<S>>,
    pub results: Results,
}

impl<'a, S: Space> Run<'a, S> {
    pub fn new(job: &'a Job<'a, S>) -> Self {
        let slowest_batches = job.solvers.iter().map(|_| SlowestBatch::default()).collect();
        Self {
            job,
            unconfirmed_failures: Vec::new(),
            slowest_batches,
            results: Results::new(job.solvers.len()),
        }
    }

    pub fn job(&self) -> &'a Job<'a, S> {
        self.job
    }

    /// Runs this shard's entries of the corpus, unless they have a case above `largest`.
    pub fn replay(&mut self, shard: Shard, largest: Option<usize>) {
        let Job { space, oracle, corpus, budget, .. } = *self.job;
        let replay = &Replay::new(space, oracle, corpus, shard, largest, budget);
        self.follow_despite_error(replay, &self.job.all_solvers());
    }

    /// Tries a strategy's inputs on `solvers` until it is finished. `Err` is an error that ended it early.
    pub fn follow(&mut self, strategy: &dyn Strategy<S>, solvers: &[usize]) -> Result<(), Diagnostic> {
        self.follow_with(
            if self.job.keep_going { KeepGoingPolicy::EachKind } else { KeepGoingPolicy::None },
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
        let ended = self.follow_with(KeepGoingPolicy::WrongAnswer, strategy, solvers);
        for &solver in solvers {
            let is_wrong = self
                .unconfirmed_failures
                .iter()
                .any(|it| it.solver == solver && it.failure.is_wrong_answer());
            if let Some(at) = self
                .unconfirmed_failures
                .iter()
                .position(|it| it.solver == solver && it.failure.kind == FailureKind::Timeout)
                .filter(|_| is_wrong)
            {
                let name = self.job.name(solver);
                let origin = self.unconfirmed_failures.remove(at).origin;
                self.results
                    .warnings
                    .push(Diagnostic::AlsoTimedOut { solver: name.to_owned(), origin: origin.to_string() });
            }
        }
        ended
    }

    /// The solvers that have only timed out, and that are no longer searched. There are none if a judge is broken.
    pub fn timed_out_solvers(&self) -> Vec<usize> {
        let is_settled = !self.job.keep_going
            && self.unconfirmed_failures.iter().all(|unconfirmed| unconfirmed.failure.is_solver_failure());
        let slow = self
            .unconfirmed_failures
            .iter()
            .filter(|unconfirmed| is_settled && unconfirmed.failure.kind == FailureKind::Timeout);
        slow.map(|unconfirmed| unconfirmed.solver).collect()
    }

    fn follow_with(
        &mut self,
        policy: KeepGoingPolicy,
        strategy: &dyn Strategy<S>,
        solvers: &[usize],
    ) -> Result<(), Diagnostic> {
        let job = self.job;
        job.monitor.begin(strategy.activity());
        let failure_set = FailureSet::new(std::mem::take(&mut self.unconfirmed_failures), policy);
        let workers = in_parallel(strategy.jobs(), || {
            let mut worker = Worker::new(job, strategy, solvers, &failure_set);
            while !worker.is_cancelled() {
                let step = strategy.step(&mut worker);
                worker.tell_the_monitor();
                match step {
                    Ok(Step::Took(steps)) => job.monitor.advance(steps),
                    Ok(Step::Finished) | Err(FatalError::Interrupted) => break,
                    Err(FatalError::Error(error)) => failure_set.cancel(*error),
                }
            }
            worker
        });
        for worker in workers {
            self.results.add_counts(worker.tallies, worker.rejected);
            self.slowest_batches.iter_mut().zip(worker.slowest_batches).for_each(|(all, own)| all.merge(own));
        }
        self.results.add_remarks(strategy.conclude());
        let error = failure_set.error();
        self.unconfirmed_failures = failure_set.into_failures();
        error.map_or(Ok(()), Err)
    }

    /// Like [`follow`](Self::follow), but keeps an error in the results, since what was found before it is still worth
    /// reporting.
    pub fn follow_despite_error(&mut self, strategy: &dyn Strategy<S>, solvers: &[usize]) {
        let error = self.follow(strategy, solvers).err();
        self.results.errors.extend(error);
    }

    /// The solvers on which another strategy could find something new. There are none if a judge is broken.
    pub fn open_solvers(&self) -> Vec<usize> {
        let is_open = |&solver: &usize| {
            let closes = |unconfirmed: &UnconfirmedFailure<S>| {
                !unconfirmed.failure.is_solver_failure()
                    || (unconfirmed.solver == solver && !self.job.keep_going)
            };
            !self.unconfirmed_failures.iter().any(closes)
        };
        self.job.all_solvers().into_iter().filter(is_open).collect()
    }

    pub fn time_slowest_cases(&mut self) {
        for solver in self.open_solvers() {
            let tally = &mut self.results.tallies[solver];
            let failure = self.slowest_batches[solver].time_slowest_case(self.job, solver, tally);
            self.unconfirmed_failures.extend(failure);
        }
    }

    /// The first way in which a solver has failed so far.
    pub fn failure_of(&self, solver: usize) -> Option<&Failure> {
        self.unconfirmed_failures
            .iter()
            .find(|unconfirmed| unconfirmed.solver == solver)
            .map(|unconfirmed| &unconfirmed.failure)
    }

    /// If a part of an input that is too large to judge fails, it becomes the solver's only failure.
    pub fn look_for_failing_part(&mut self, solver: usize, cases: &[S::Case], origin: &Origin) {
        let Some((case, failure)) = failing_part(self.job, solver, cases) else { return };
        let cut_from = Some(Extent::of(&Input::new(self.job.space, cases)));
        self.forget_failures_of(solver);
        self.unconfirmed_failures.push(UnconfirmedFailure {
            cut_from,
            ..UnconfirmedFailure::new(solver, vec![case], failure, origin.clone())
        });
    }

    pub fn forget_failures_of(&mut self, solver: usize) {
        self.unconfirmed_failures.retain(|unconfirmed| unconfirmed.solver != solver);
    }

    /// Adds a failure that was seen outside the loop.
    pub fn add_failure(&mut self, solver: usize, cases: Vec<S::Case>, failure: Failure, origin: Origin) {
        self.unconfirmed_failures.push(UnconfirmedFailure::new(solver, cases, failure, origin));
    }

    /// Ends the run with each failure confirmed and shrunk.
    pub fn shrink_only(self) -> Results {
        self.end_with(|job, unconfirmed, results| {
            investigate(job, unconfirmed).into_iter().for_each(|finding| results.add_finding(finding))
        })
    }

    /// Ends the run with each failure as it is.
    pub fn report_as_found(self) -> Results {
        self.end_with(|job, unconfirmed, results| {
            let path = unconfirmed.origin.stored_path().map(String::from);
            let as_found = || Finding { path, ..Finding::of(job, unconfirmed) };
            let finding = recheck_the_judge(job, unconfirmed).unwrap_or_else(as_found);
            match legality::of(job, unconfirmed, &finding) {
                InputLegality::Doubtful(doubt) => results.add_doubt(*doubt),
                _ => results.add_finding(finding),
            }
        })
    }

    /// Ends the run with each failure confirmed, shrunk and stored.
    pub fn shrink_and_save(self) -> Results {
        self.shrink_and_save_unless(&|_| false)
    }

    /// The same, except that a finding which `is_excused` once it is shrunk is dropped.
    pub fn shrink_and_save_unless(self, is_excused: &dyn Fn(&Finding) -> bool) -> Results {
        self.end_with(|job, unconfirmed, results| {
            save::shrink_and_save(job, unconfirmed, is_excused, results)
        })
    }

    fn end_with(mut self, settle: impl Fn(&Job<S>, &UnconfirmedFailure<S>, &mut Results)) -> Results {
        self.results.first_failure =
            self.unconfirmed_failures.iter().map(|unconfirmed| unconfirmed.found_at).min();
        let reserve = self.job.budget.reserve();
        for (done, unconfirmed) in self.unconfirmed_failures.iter().enumerate() {
            let start = reserve.now();
            let job = &Job { budget: reserve.share(self.unconfirmed_failures.len() - done), ..*self.job };
            settle(job, unconfirmed, &mut self.results);
            self.results.shrink_time += reserve.since(start);
        }
        self.results
    }
}
