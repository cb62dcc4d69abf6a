//! Goes on with a proof from its record. What fails is shrunk and saved.

use std::path::Path;
use std::time::Duration;

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::space::Space;
use dissent_engine::work::{Deadline, Shard};

use crate::record::ProofRecord;
use crate::{Method, Proof, ProofPlan, RepeatedProof};

/// The pace is measured on this much of the proof.
const SAMPLE: Duration = Duration::from_secs(2);

/// A solver that may use chance goes through a finished proof this many more times, as far as this time allows.
const MORE_SEEDS: usize = 32;
const TIME_FOR_MORE_SEEDS: Duration = Duration::from_secs(5);

/// A callback that is told, early in a long proof, how many inputs are proved and how many more a second.
pub type Forecast<'a> = &'a dyn Fn(u64, f64);

pub fn prove<S: Space>(
    job: &Job<S>,
    method: &dyn Method<S>,
    plan: ProofPlan,
    record: &mut ProofRecord,
    forecast: Option<Forecast>,
) -> Results {
    let mut run = Run::new(job);
    let budget = job.budget;
    let start = budget.now();
    let advance = |run: &mut Run<S>, record: &mut ProofRecord, time: Option<Duration>| {
        run.follow_despite_error(
            &Proof::new(method, plan, budget.deadline(time), record),
            &run.open_solvers(),
        );
    };
    let mut goes_on = true;
    if let Some(forecast) = forecast.filter(|_| budget.search.is_none_or(|time| time > 2 * SAMPLE)) {
        advance(&mut run, record, Some(SAMPLE));
        goes_on = !record.is_complete()
            && !run.open_solvers().is_empty()
            && run.results.is_clean()
            && !job.is_cancelled();
        if goes_on {
            forecast(record.inputs(), run.results.judged() as f64 / budget.since(start).as_secs_f64());
        }
    }
    if goes_on {
        advance(&mut run, record, budget.left_since(start).search);
    }
    if record.is_complete() && run.results.is_clean() {
        let time =
            budget.left_since(start).search.map_or(TIME_FOR_MORE_SEEDS, |left| left.min(TIME_FOR_MORE_SEEDS));
        repeat_with_other_seeds(&mut run, method, record.shard, budget.deadline(time));
    }
    let mut results = run.shrink_and_save();
    if record.rests_on_silence() && results.findings.is_empty() {
        weigh_silence(&mut results, record, plan.path);
    }
    results
}

fn repeat_with_other_seeds<S: Space>(
    run: &mut Run<S>,
    method: &dyn Method<S>,
    shard: Shard,
    deadline: Deadline,
) {
    let job = run.job();
    let program_of = |solver: usize| job.solvers[solver].runner.program();
    let mut solvers = run.open_solvers();
    solvers.retain(|&solver| program_of(solver).is_some_and(|program| program.may_use_chance()));
    // An input that is run twice is not two inputs.
    let tallies = run.results.tallies.clone();
    for _ in (0..MORE_SEEDS).take_while(|_| !deadline.has_passed() && !job.is_cancelled()) {
        solvers.retain(|&solver| run.failure_of(solver).is_none());
        if solvers.is_empty() || !run.results.is_clean() {
            break;
        }
        solvers.iter().filter_map(|&solver| program_of(solver)).for_each(|program| program.restart());
        run.follow_despite_error(&RepeatedProof::new(method, shard, deadline), &solvers);
    }
    run.results.tallies = tallies;
}

/// Deals with a solver that has printed nothing. Another shard, or the rest of the proof, may yet print. So only a
/// whole proof without output is withdrawn.
fn weigh_silence(results: &mut Results, record: &mut ProofRecord, path: &Path) {
    let silence = Diagnostic::Silent { solver: record.solver().to_owned() };
    if record.shard != Shard::WHOLE {
        return results.warnings.push(silence);
    }
    results.errors.push(silence);
    if record.is_complete() {
        results.errors.extend(record.take_back(path).err().map(Into::into));
    }
}
