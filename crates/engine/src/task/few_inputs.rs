//! A problem with few inputs has every one of them run.

use crate::diagnostic::Diagnostic;
use crate::execution::{Exhausted, Run, Tally};
use crate::space::{Capacity, Choices, Space};
use crate::strategy::{Listed, Observed, Origin, Plan, Variety, streams};
use crate::work::Deadline;

/// Runs each case, if there are few and the user has not set a number. Returns whether that leaves nothing to search
/// for. It leaves files of several cases, and other hash seeds and salts for a solver that may depend on them.
///
/// The count starts again from the `earlier` tallies, since the cases that were drawn since then all come once more.
pub fn run_each<S: Space>(
    run: &mut Run<S>,
    solvers: &[usize],
    plan: Plan,
    earlier: &[Tally],
    variety: &Variety,
    deadline: Deadline,
) -> Result<bool, Diagnostic> {
    let job = run.job();
    let counting = job.space.capabilities().counting.filter(|_| plan.cases.is_none() && !solvers.is_empty());
    let Some(mut cases) = counting.and_then(|it| it.all_cases(plan.largest_size())) else { return Ok(false) };
    let count = cases.len() as u64;
    solvers.iter().for_each(|&solver| run.results.tallies[solver] = earlier[solver].clone());
    // If time runs out, those that were run are then a fair sample.
    Choices::seeded(plan.seed, streams::FEW_INPUTS).shuffle(&mut cases);
    let inputs = cases.into_iter().map(|case| vec![case]);
    let origin = Origin::Edited("the run of every input".into());
    let listed = &Listed::new(job.space, inputs, origin, deadline, plan.jobs);
    run.follow(&Observed { strategy: listed, observer: &|it| variety.learn(it) }, solvers)?;
    if listed.done() < count || solvers.iter().any(|&solver| run.failure_of(solver).is_some()) {
        return Ok(false);
    }
    let up_to = plan.size.filter(|&size| size < job.space.max_size());
    run.results.exhausted = Some(Exhausted { cases: count, up_to });
    let may_vary = job.runners(solvers).iter().any(|it| it.program().is_some_and(|it| it.may_use_chance()));
    Ok(Capacity::new(job.space).cases() == 1 && !may_vary)
}
