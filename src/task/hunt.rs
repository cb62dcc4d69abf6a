//! A check that also varies the examples which came with the problem.

use super::check::check_after;
use crate::engine::{Job, Results};
use crate::space::{Space, Structure};
use crate::strategy::{Feedback, Guided, Plan};
use crate::work::Deadline;

/// The variations get one part in so many of the search.
const SHARE: u32 = 3;

pub struct Examples<'a, S: Space> {
    /// Without one, no case can be varied.
    pub structure: Option<&'a dyn Structure<S>>,
    pub cases: Vec<S::Case>,
}

pub fn hunt<S: Space>(job: &Job<S>, plan: Plan, examples: &Examples<S>, replays: bool) -> Results {
    let Some(structure) = examples.structure else { return check_after(job, plan, replays, |_| {}) };
    let [share, rest] = plan.split(SHARE);
    check_after(job, rest, replays, |run| {
        let variations =
            Guided::new(job.space, Some(structure), Feedback::Legality, share, examples.cases.clone());
        run.follow_despite_trouble(&variations.until(Deadline::after(share.time)), &run.open_solvers());
    })
}
