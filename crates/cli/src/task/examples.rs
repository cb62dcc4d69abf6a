//! A check that also varies the examples which came with the problem.

use dissent_engine::execution::{Job, Results};
use dissent_engine::space::Space;
use dissent_engine::strategy::Plan;
use dissent_engine::task::{check, check_after};
use dissent_format::{Structure, Variations};

/// The variations get one part in this many of the search.
const SHARE: u32 = 3;

pub struct Examples<'a, S: Space> {
    /// Without a structure, no case can be varied.
    pub structure: Option<&'a dyn Structure<S>>,
    pub cases: Vec<S::Case>,
}

pub fn check_with_examples<S: Space>(
    job: &Job<S>,
    plan: Plan,
    examples: &Examples<S>,
    replays: bool,
) -> Results {
    let Some(structure) = examples.structure else {
        return check(job, plan, replays);
    };
    let [share, rest] = plan.split(SHARE);
    let [for_variations, for_the_rest] = job.budget.split(SHARE);
    check_after(job, rest, for_the_rest, replays, None, |run| {
        let end = for_variations.deadline(for_variations.search);
        let variations = &Variations::new(job.space, structure, share, end, &examples.cases);
        run.follow_despite_error(variations, &run.open_solvers());
    })
}
