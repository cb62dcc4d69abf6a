//! What a search runs on checked builds: the stored inputs, some hundreds of cases or all of a few, and the limit files.

use crate::diagnostic::Diagnostic;
use crate::execution::Run;
use crate::space::{Capacity, Space, read_all};
use crate::strategy::{ENOUGH_CASES, LimitFiles, Listed, Origin, Phase, Plan, Seeded, Variety};
use crate::task::{add_gap, few_inputs, search_seen_ranges};

/// The examples and the cases each get at most one part in this many of the time, and the limit files the rest.
const SHARE: u32 = 3;
/// If time ends the cases before this many, the search is short of evidence.
const FEWEST_CASES: u64 = 100;

/// `examples` are stored inputs besides those of the corpus, such as a package's tests.
pub fn checked_search<S: Space>(run: &mut Run<S>, plan: Plan, replays: bool, examples: &[String]) {
    let job = run.job();
    let budget = job.budget;
    let all_time = budget.longest_time();
    let end = budget.deadline(all_time);
    let after_a_share = || budget.deadline(all_time.map(|time| time / SHARE));
    if replays {
        run.replay(plan.shard, plan.size);
        let inputs = examples.iter().flat_map(|text| read_all(job.space, text.as_bytes()));
        let origin = Origin::Given("a stored test".to_owned());
        run.follow_despite_error(
            &Listed::new(job.space, inputs, origin, after_a_share(), 1),
            &run.open_solvers(),
        );
    }
    let earlier = &run.results.tallies.clone();
    let each =
        few_inputs::run_each(run, &run.open_solvers(), plan, earlier, &Variety::default(), after_a_share());
    run.results.errors.extend(each.err());
    // A program that uses chance gets its further runs on the ordinary build, where they are cheap.
    if run.results.exhausted.is_some() && Capacity::new(job.space).cases() == 1 {
        return;
    }
    let cases = plan.cases.unwrap_or(u64::MAX).min(ENOUGH_CASES * plan.shard.count);
    let plan = search_seen_ranges(run, Plan { cases: Some(cases), jobs: 1, ..plan });
    let search = &Seeded::new(job.space, job.oracle, &job.runners(&job.all_solvers()), plan, budget);
    let pause = after_a_share();
    run.follow_despite_error(&Phase { search, until: Phase::<S>::ENDLESS, pause, end }, &run.open_solvers());
    let has_few_cases = |&copy: &usize| run.results.tallies[copy].total().all() < FEWEST_CASES;
    let lacks_cases = pause.has_passed() && run.open_solvers().iter().any(has_few_cases);

    let limits = &LimitFiles::new(job.space, job.oracle, plan, end);
    run.follow_despite_error(limits, &run.open_solvers());
    if (lacks_cases || limits.left() > 0) && !run.open_solvers().is_empty() {
        let fact = "there was no time to try some inputs with run-time checks".to_owned();
        add_gap(job, &mut run.results, Diagnostic::Advised(fact, limits.more_time(budget)));
    }
}
