//! A user's two functions as a job for the engine. `Harness` and `Comparison` both come down to this.

use std::time::Duration;

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{CaseVerdict, Job, Results, judge_case};
use dissent_engine::oracle::{Agreement, ByFunction, Known, Role};
use dissent_engine::runner::{OnCase, RunFailure, Solver, Watched};
use dissent_engine::space::{Input, Space};
use dissent_engine::store::Corpus;
use dissent_engine::work::on_large_stack;

use super::restart::{self, Call, Death};
use super::{Failure, Summary};
use crate::api::advice::with_advice;

pub struct FunctionPair<'a, S: Space> {
    pub space: &'a S,
    /// The name of a type that the user has written, which identifies the pair after a restart.
    pub name: &'static str,
    pub solver: OnCase<'a, S, S::Answer>,
    pub reference: OnCase<'a, S, Known<S>>,
    pub agree: Agreement<'a, S>,
    /// Makes the corpus only when it is needed, since a fuzz target makes a pair for each input.
    pub corpus: &'a (dyn Fn() -> Corpus + Sync),
    pub time_limit: Duration,
    pub is_reference_timed: bool,
}

/// What becomes of the process when a function dies. The handler has to end the process.
type OnDeath<'a> = &'a (dyn Fn(Death) + Sync);

impl<S: Space> FunctionPair<'_, S> {
    pub fn run(
        &self,
        task: impl FnOnce(&Job<S>) -> Result<Results, Diagnostic> + Send,
    ) -> Result<Summary, Failure> {
        let call = Call::next(self.name);
        self.pick_up_after_restart(&call)?;
        let results = on_large_stack(|| {
            self.with_functions(&|death| restart::restart(&call, death), |oracle, solver| {
                task(&Job::of_one(self.space, oracle, solver, &(self.corpus)()))
            })
        });
        Summary::of(results.map_err(Failure::error)?)
    }

    /// Runs one case on this thread. Only if a function dies of it is it shrunk and saved.
    pub fn fuzz(&self, case: &S::Case) -> Result<bool, Failure> {
        let call = Call::next(self.name);
        self.pick_up_after_restart(&call)?;
        self.judge_with(case, &|death| restart::restart(&call, death))
    }

    /// Runs one case on this thread. If a function dies of it, it is shown as it is.
    pub fn judge(&self, case: &S::Case) -> Result<bool, Failure> {
        self.judge_with(case, &|death| restart::give_up(&death))
    }

    fn judge_with(&self, case: &S::Case, on_death: OnDeath) -> Result<bool, Failure> {
        match self.with_functions(on_death, |oracle, solver| {
            judge_case(Input::single(self.space, case), "the given case", oracle, solver)
        }) {
            Ok(CaseVerdict::Passed { is_judged, .. }) => Ok(is_judged),
            Ok(CaseVerdict::Failed(finding)) => Err(Failure::new(Some(*finding), Vec::new())),
            Err(stop) => Err(Failure::error(stop.to_string())),
        }
    }

    fn pick_up_after_restart(&self, call: &Call) -> Result<(), Failure> {
        let failure =
            restart::death_in(call).and_then(|death| on_large_stack(|| restart::examine(self, call, &death)));
        failure.map_or(Ok(()), |failure| Err(failure.into_final()))
    }

    fn with_functions<T>(&self, on_death: OnDeath, work: impl FnOnce(&ByFunction<S>, &Solver<S>) -> T) -> T {
        let death_of = |role| {
            move |case: &S::Case, run_failure: RunFailure| {
                on_death(Death::new(
                    role,
                    Input::single(self.space, case).text(),
                    with_advice(run_failure),
                    &(self.corpus)(),
                ))
            }
        };
        let solver_died = death_of(Role::Solver);
        let reference_died = death_of(Role::Reference);
        let time_limit = Some(self.time_limit);
        let solver = Watched { function: self.solver, time_limit, on_death: &solver_died };
        let time_limit = time_limit.filter(|_| self.is_reference_timed);
        let reference = Watched { function: self.reference, time_limit, on_death: &reference_died };
        work(&ByFunction { reference, agree: self.agree }, &Solver::new("solver", solver))
    }
}
