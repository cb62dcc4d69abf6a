//! After the restart: confirms, shrinks and saves the input that a function died of.

use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::oracle::{self, NoJudge};
use dissent_engine::runner::{
    FailureKind, RunOptions, Solver, TimeoutPolicy, disable_memory_limit, ignore_alarms, run_isolated,
};
use dissent_engine::space::{Input, Space, read_all};
use dissent_engine::strategy::Origin;

use super::{Call, Death, handover};
use crate::api::Failure;
use crate::api::function_pair::FunctionPair;
use crate::forked::Forked;

/// The failure, or `None` if the function was not to blame and the search may go on.
pub fn examine<S: Space>(function_pair: &FunctionPair<S>, call: &Call, death: &Death) -> Option<Failure> {
    if cfg!(fuzzing) {
        ignore_alarms();
    }
    let cases = match read_all(function_pair.space, death.input.as_bytes()) {
        Ok(cases) => cases,
        Err(error) => {
            return Some(Failure::error(format!(
                "{}\nThat input does not read back: {error}",
                death.report()
            )));
        }
    };
    let function = &|input: &Input<S>| match death.is_in_reference {
        true => drop((function_pair.reference)(input, 0)),
        false => drop((function_pair.solver)(input, 0)),
    };
    let forked = Forked { function, time_limit: function_pair.time_limit };
    let alone = || {
        run_isolated(
            &forked,
            &Input::new(function_pair.space, &cases),
            RunOptions::without_expected_output(TimeoutPolicy::PerCase),
        )
    };
    if death.is_by_memory && alone().is_ok() {
        disable_memory_limit();
        return None;
    }
    // A call that hangs is also stuck when another test's thread crashes.
    let is_hang = death.is_hang || alone().is_err_and(|error| error.is(FailureKind::Timeout));
    let death = &Death { is_hang, ..death.clone() };
    let mut results = shrink(function_pair, death, &Solver::new("solver", forked), cases);
    let mut finding = results.findings.pop();
    if let Some(finding) = &mut finding {
        finding.failure.role = death.role();
        finding.source = None;
        handover::note(call, Death { input: finding.input.clone(), is_stored: true, ..death.clone() });
        // Another test's restart may have cut an earlier try short, after it had saved the input as it was.
        if !death.is_stored && finding.path.is_some() && finding.input != death.input {
            let corpus = (function_pair.corpus)();
            corpus.withdraw(&corpus.path_of(&death.input));
        }
    }
    Some(Failure::new(finding, [results.errors, results.warnings].concat()))
}

/// Whichever function died stands in as the solver, since only a solver's runs can be cut short. A reference's
/// input is still no entry of the corpus.
fn shrink<S: Space>(
    function_pair: &FunctionPair<S>,
    death: &Death,
    solver: &Solver<S>,
    cases: Vec<S::Case>,
) -> Results {
    let corpus = (function_pair.corpus)();
    let job = Job::of_one(function_pair.space, &NoJudge, solver, &corpus);
    let mut run = Run::new(&job);
    run.add_failure(
        0,
        cases,
        oracle::Failure::new(death.kind(), &death.detail),
        Origin::Given(String::new()),
    );
    if death.is_in_reference { run.shrink_only() } else { run.shrink_and_save() }
}
