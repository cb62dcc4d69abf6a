//! What a search runs on checked builds: the corpus, some hundreds of cases, and the limit files.

use crate::diagnostic::{Advice, Diagnostic};
use crate::execution::Run;
use crate::space::Space;
use crate::strategy::{ENOUGH_CASES, LimitFiles, Phase, Plan, Seeded};
use crate::task::{needs_evidence, search_seen_ranges};
use crate::verdict::{Doubt, DoubtKind};

/// The cases get one part in this many of the time, and the limit files the rest.
const SHARE_OF_CASES: u32 = 3;

pub fn checked_search<S: Space>(run: &mut Run<S>, plan: Plan, replays: bool) {
    let job = run.job();
    let budget = job.budget;
    let all_time = budget.longest_search.or(budget.search);
    let end = budget.deadline(all_time);
    if replays {
        run.replay(plan.shard, plan.size);
    }
    let cases = plan.cases.unwrap_or(u64::MAX).min(ENOUGH_CASES * plan.shard.count);
    let plan = search_seen_ranges(run, Plan { cases: Some(cases), jobs: 1, ..plan });
    let search = &Seeded::new(job.space, job.oracle, &job.runners(&job.all_solvers()), plan, budget);
    let pause = budget.deadline(all_time.map(|time| time / SHARE_OF_CASES));
    let limits = &LimitFiles::new(job.space, job.oracle, plan, end);
    let error =
        run.follow_in_turn(&[&Phase { search, until: Phase::<S>::ENDLESS, pause, end }, limits]).err();
    run.results.errors.extend(error);
    if limits.left() > 0 && !run.open_solvers().is_empty() && needs_evidence(job) {
        let fact = "the checked build has not been run on all limit files".to_owned();
        run.results.add_doubt(Doubt::new(
            DoubtKind::Evidence,
            Diagnostic::Advised(fact, Advice::MoreTimeForTheRest),
        ));
    }
}
