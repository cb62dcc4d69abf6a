//! Looks for undefined behaviour beside another task: the solvers' checked builds are made and run on a second thread.
//!
//! What the task itself finds comes first, since a wrong answer of the real build says more. So a failure of a checked
//! build waits for the task before it is shrunk.

mod builds;
mod merge;
mod search;

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use self::builds::Builds;
pub use self::search::checked_search;
use crate::diagnostic::Diagnostic;
use crate::execution::{Job, Results, Run};
use crate::space::Space;
use crate::work::{Monitor, both};

/// A failure of a checked build waits this long for a search by the clock, and then ends it.
const GRACE: Duration = Duration::from_secs(5);
/// Building counts toward the time of the search, but leaves at least this much of it.
const LEAST_TIME: Duration = Duration::from_secs(2);

/// What the checked builds are run on.
#[derive(Clone, Copy)]
pub struct CheckedInputs<'a, S: Space> {
    pub try_on: &'a (dyn Fn(&mut Run<S>) + Sync),
    /// Whether a failing input is saved in the corpus.
    pub saves: bool,
}

pub fn beside_checked_builds<S: Space>(
    job: &Job<S>,
    inputs: &CheckedInputs<S>,
    task: impl FnOnce() -> Result<Results, Diagnostic>,
) -> Result<Results, Diagnostic> {
    let owners = builds::owners(job);
    if owners.is_empty() {
        return task();
    }
    let monitor = &Monitor::default();
    let (sender, receiver) = mpsc::channel();
    let owners = &owners;
    // The sender is moved in, so that a panic of the task does not leave the other thread waiting.
    let in_the_foreground = move || {
        let results = task();
        let is_settled = |&solver: &usize| results.as_ref().map_or(true, |it| is_settled(job, it, solver));
        let settled: Vec<usize> = owners.iter().copied().filter(is_settled).collect();
        if settled == *owners {
            monitor.cancel();
        }
        job.monitor.begin("running checked builds");
        _ = sender.send(settled);
        results
    };
    let (results, (builds, checked)) = both(in_the_foreground, move || {
        let start = job.budget.now();
        let builds = Builds::of(job, owners);
        let mut budget = job.budget.left_since(start);
        budget.search = budget.search.max(job.budget.search.map(|time| time.min(LEAST_TIME)));
        let checked = run(&Job { budget, ..*job }, &builds, inputs, monitor, &receiver);
        (builds, checked)
    });
    let mut results = results?;
    merge::merge(job, &builds, checked, &mut results);
    Ok(results)
}

/// Whether nothing that a solver's checked build finds would be reported.
fn is_settled<S: Space>(job: &Job<S>, results: &Results, solver: usize) -> bool {
    let mut findings = results.findings.iter();
    let name = &job.solvers[solver].name;
    !results.errors.iter().all(is_for_lack_of_a_judge)
        || findings.any(|it| !it.failure.is_solver_failure() || (it.solver == *name && !job.keep_going))
}

/// Whether an error says only that nothing was judged. A checked build needs no judge, and may still have a finding.
fn is_for_lack_of_a_judge(error: &Diagnostic) -> bool {
    matches!(error, Diagnostic::NothingJudged { .. })
}

/// Tries the inputs, and tries them again whenever an overflow that ended the search has been excused.
fn run<S: Space>(
    job: &Job<S>,
    builds: &Builds<S>,
    inputs: &CheckedInputs<S>,
    monitor: &Monitor,
    task_ended: &Receiver<Vec<usize>>,
) -> Results {
    let solvers = &builds.solvers(job);
    if solvers.is_empty() {
        return Results::default();
    }
    let checked_job = &Job { solvers, monitor, ..*job };
    let mut settled = None;
    let mut are_overflows_real = false;
    loop {
        let mut run = Run::new(checked_job);
        (inputs.try_on)(&mut run);
        if checked_job.all_solvers().into_iter().all(|copy| run.failure_of(copy).is_none()) {
            return run.results;
        }
        settled = settled.or_else(|| match job.budget.search {
            Some(_) => task_ended.recv_timeout(GRACE).ok(),
            None => task_ended.recv().ok(),
        });
        builds
            .copies_of(settled.as_deref().unwrap_or_default())
            .for_each(|copy| run.forget_failures_of(copy));

        let excused_before = builds.excused();
        let is_excused = &|finding: &_| builds.excuse_if_harmless(job, finding);
        if inputs.saves {
            let results = run.shrink_and_save_unless(is_excused);
            if builds.excused() == excused_before || !results.findings.is_empty() {
                end_the_task_if_all_have_failed(job, &results);
                return results;
            }
        } else if are_overflows_real || !builds.has_an_overflow_in(&run) {
            return run.report_as_found();
        } else {
            // Only its smallest input shows whether an overflow is harmless, but it is the stored one that is reported.
            run.shrink_only().findings.iter().for_each(|finding| _ = is_excused(finding));
            are_overflows_real = builds.excused() == excused_before;
        }
    }
}

fn end_the_task_if_all_have_failed<S: Space>(job: &Job<S>, checked: &Results) {
    let has_failed = |name: &String| checked.findings.iter().any(|finding| finding.solver == *name);
    if !job.keep_going && job.solvers.iter().all(|solver| has_failed(&solver.name)) {
        job.monitor.cancel();
    }
}
