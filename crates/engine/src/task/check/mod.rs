//! Replays the corpus, then searches and tries the limits. What fails is shrunk and saved.

mod guide;
mod plain;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use guide::Guide;

use self::guide::{GUIDED_SOLVER, Turns};
use self::plain::PlainCases;
use super::evidence::Evidence;
use super::{few_inputs, search_seen_ranges};
use crate::diagnostic::Diagnostic;
use crate::execution::{Job, Results, Run};
use crate::space::{SMALL, Space};
use crate::strategy::{Boundaries, LimitFiles, Phase, Plan, Seeded, Strategy, Wraparound};
use crate::work::{Budget, Deadline, interrupted};

/// This many tiny cases come before the limit files, since what fails on one is quick to find and to shrink.
const OPENING: u64 = 32;
/// Where cases are cheap, this many come first, since a naive reference may take seconds over a limit file.
const LONG_OPENING: u64 = 512;
/// No further boundary in the solver's output is looked for after this time.
const TIME_FOR_BOUNDARIES: Duration = Duration::from_secs(3);
/// No further answer is followed toward the maximum of an integer type after this time.
const TIME_FOR_WRAPAROUND: Duration = Duration::from_secs(3);
/// The largest cases that the reference can judge get this long, also where the search has used up its time.
const TIME_FOR_THE_EDGE_OF_REACH: Duration = Duration::from_secs(10);
/// How often a search that is short of evidence looks at what it has.
const EXTENSION: Duration = Duration::from_secs(1);
/// A search that has met a time-out goes on for at most this long.
const LONGEST_AFTER_A_TIME_OUT: Duration = Duration::from_secs(30);
/// A search that only counts its cases goes on for this long after a time-out.
const USUAL_AFTER_A_TIME_OUT: Duration = Duration::from_secs(3);

pub fn check<S: Space>(job: &Job<S>, plan: Plan, replays: bool) -> Results {
    check_after(job, plan, job.budget, replays, None, |_| {})
}

/// Like [`check`], with a `guide` for the first solver, and a `prelude` between the replay and the search.
/// `budget` is for the search alone.
pub fn check_after<S: Space>(
    job: &Job<S>,
    plan: Plan,
    budget: Budget,
    replays: bool,
    guide: Option<&dyn Guide<S>>,
    prelude: impl FnOnce(&mut Run<S>),
) -> Results {
    let mut run = Run::new(job);
    if replays {
        run.replay(plan.shard, plan.size);
    }
    prelude(&mut run);
    let before_seen_ranges = budget.now();
    let plan = search_seen_ranges(&mut run, plan);
    let budget = budget.left_since(before_seen_ranges);
    let searches = searches(job, [run.open_solvers(), slow_programs(job, &run)].concat());
    let start = budget.now();
    for (taken, solvers) in searches.iter().enumerate() {
        let own = if budget.can_extend() {
            budget.divided_by(searches.len())
        } else {
            budget.left_since(start).divided_by(searches.len() - taken)
        };
        let error =
            search(job, &mut run, solvers, plan, own, guide.filter(|_| solvers.contains(&GUIDED_SOLVER)))
                .err();
        run.results.errors.extend(error);
    }
    run.time_slowest_cases();
    let results = run.shrink_and_save().requiring_judged_cases(job);
    if plan.cases == Some(0) { results.warning_of_silence(job) } else { results.requiring_output(job) }
}

fn search<S: Space>(
    job: &Job<S>,
    run: &mut Run<S>,
    solvers: &[usize],
    plan: Plan,
    budget: Budget,
    guide: Option<&dyn Guide<S>>,
) -> Result<(), Diagnostic> {
    let search = &Seeded::new(job.space, job.oracle, &job.runners(solvers), plan, budget);
    let all_time = budget.longest_time();
    let end = budget.deadline(all_time);
    let phase = |until, pause| Phase { search, until, pause, end };
    let end_of_limit_files = budget.deadline(all_time.map(|time| time / 3 * 2));
    let limits = &LimitFiles::new(job.space, job.oracle, plan, end_of_limit_files);
    let start = budget.now();
    let evidence = Evidence { job, plan, variety: &search.variety, limits, start };

    // Where the user has not set the time, the limit files and time-outs leave at least half of it to the search.
    let rest = || {
        let least = |time: Duration| if budget.can_extend() { time / 2 } else { Duration::ZERO };
        budget.left_since(start).search.max(budget.search.map(least))
    };
    let earlier = &run.results.tallies.clone();
    follow(run, &phase(OPENING, budget.deadline(all_time.map(|time| time / 3))), solvers)?;
    follow(
        run,
        &phase(LONG_OPENING, budget.deadline(budget.search.map(|time| EXTENSION.min(time / 3)))),
        solvers,
    )?;
    let end_of_few_inputs = budget.deadline(all_time.map(|time| time / 3));
    if few_inputs::run_each(run, &open(run, solvers), plan, earlier, &search.variety, end_of_few_inputs)? {
        return Ok(());
    }
    let guide = guide.filter(|_| !open(run, solvers).is_empty()).inspect(|guide| guide.prepare());
    search.at_full_size(|| follow(run, limits, solvers))?;
    // How far these go depends on the clock, which decides nothing in a search for a number of cases.
    if let (None, Some(&solver)) = (plan.cases, open(run, solvers).first()) {
        let end = budget.deadline(all_time.map(|time| TIME_FOR_BOUNDARIES.min(time / 3)));
        let boundaries = Boundaries::new(job.space, job.oracle, &*job.solvers[solver].runner, plan.seed, end);
        boundaries.map_or(Ok(()), |boundaries| follow(run, &boundaries, solvers))?;
    }
    let plain = &PlainCases { search, solvers, budget, end };
    let lacks_evidence = &|run: &Run<S>| evidence.would_grow(run, &open(run, solvers));
    match (
        guide.map(|guide| Turns { guide, plain, lacks_evidence, variety: &search.variety, budget }),
        rest(),
    ) {
        (Some(turns), Some(time)) if budget.can_extend() => turns.guide_after_evidence(run, time, end)?,
        (Some(turns), Some(time)) if plan.cases.is_none() => turns.alternate(run, time)?,
        (Some(turns), time) => turns.share_a_number_of_cases(run, time)?,
        (None, time) => plain.run_until(run, budget.deadline(time))?,
    }
    if let Some((cases, time)) = budget.overtime {
        follow(run, &phase(cases, budget.deadline(time)), solvers)?;
    }
    if budget.can_extend() {
        plain.run_while(run, lacks_evidence, EXTENSION, end)?;
        try_the_edge_of_reach(run, solvers, plan, budget.deadline(TIME_FOR_THE_EDGE_OF_REACH))?;
    }
    if plan.cases.is_none() {
        let end = budget.deadline(all_time.map(|time| TIME_FOR_WRAPAROUND.min(time / 6)));
        look_for_wraparound(run, solvers, plan, end)?;
    }

    let slow: Vec<usize> =
        slow_programs(job, run).into_iter().filter(|solver| solvers.contains(solver)).collect();
    if !slow.is_empty() && !interrupted() {
        let end = budget.deadline(rest().unwrap_or(USUAL_AFTER_A_TIME_OUT).min(LONGEST_AFTER_A_TIME_OUT));
        run.look_for_wrong_answers(&Phase { search, until: Phase::<S>::ENDLESS, pause: end, end }, &slow)?;
    }
    let remarks = evidence.remarks(run, solvers);
    run.results.add_remarks(remarks);
    Ok(())
}

/// The limit files come before a reference is known to reach them, and the search has few cases as large as it can judge. A
/// sum that overflows within its reach does so on the largest of them, with the highest values or along the longest path.
fn try_the_edge_of_reach<S: Space>(
    run: &mut Run<S>,
    solvers: &[usize],
    plan: Plan,
    end: Deadline,
) -> Result<(), Diagnostic> {
    let job = run.job();
    let reach = solvers.iter().map(|&solver| run.results.tallies[solver].largest_judged).max().unwrap_or(0);
    if !job.oracle.reads_files() || reach <= SMALL {
        return Ok(());
    }
    follow(
        run,
        &LimitFiles::new(
            job.space,
            job.oracle,
            Plan { size: Some(reach.min(plan.largest_size())), ..plan },
            end,
        )
        .only_the_largest(),
        solvers,
    )
}

fn look_for_wraparound<S: Space>(
    run: &mut Run<S>,
    solvers: &[usize],
    plan: Plan,
    end: Deadline,
) -> Result<(), Diagnostic> {
    let job = run.job();
    for solver in open(run, solvers) {
        let reach = run.results.tallies[solver].largest_judged;
        let runner = &*job.solvers[solver].runner;
        if let Some(wraparound) = Wraparound::new(job.space, job.oracle, runner, plan, reach, end) {
            follow(run, &wraparound, &[solver])?;
            run.results.tallies[solver].wrapped_answer = wraparound.into_found();
        }
    }
    Ok(())
}

fn follow<S: Space>(
    run: &mut Run<S>,
    strategy: &dyn Strategy<S>,
    solvers: &[usize],
) -> Result<(), Diagnostic> {
    run.follow(strategy, &open(run, solvers))
}

/// The programs that have timed out. Functions are left out, since their runs cannot be cut short.
fn slow_programs<S: Space>(job: &Job<S>, run: &Run<S>) -> Vec<usize> {
    run.timed_out_solvers().into_iter().filter(|&solver| job.solvers[solver].runner.reads_files()).collect()
}

fn open<S: Space>(run: &Run<S>, solvers: &[usize]) -> Vec<usize> {
    run.open_solvers().into_iter().filter(|solver| solvers.contains(solver)).collect()
}

/// Solvers share a search in order to share the judging. But where judging is cheap and they are not,
/// each had better have a search of its own, so that a slow one does not hold the others back.
fn searches<S: Space>(job: &Job<S>, solvers: Vec<usize>) -> Vec<Vec<usize>> {
    let is_any_costly = job.runners(&solvers).iter().any(|runner| runner.reads_files());
    if is_any_costly && !job.oracle.reads_files() {
        solvers.into_iter().map(|solver| vec![solver]).collect()
    } else if solvers.is_empty() {
        Vec::new()
    } else {
        vec![solvers]
    }
}
