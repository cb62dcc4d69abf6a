//! Where legality is guessed, the search starts within what the examples show, since only a failure there is a finding.

use crate::execution::Run;
use crate::oracle::Basis;
use crate::space::{CaseIndex, Space};
use crate::strategy::{Listed, Origin, Plan};

/// These cases get one part in this many of the search.
const SHARE: u32 = 3;

/// Makes that first search, if there is call for one, and returns what it leaves of the plan.
pub fn search_seen_ranges<S: Space>(run: &mut Run<S>, plan: Plan) -> Plan {
    let job = run.job();
    let is_guessed = job.oracle.legality().generated == Basis::Guessed;
    let Some(seen) = job.space.capabilities().seen_ranges.filter(|_| is_guessed) else { return plan };
    let [share, rest] = plan.split(SHARE);
    let largest = plan.largest_size().min(job.space.max_size());
    let inputs = (0..share.own_cases()).map_while(move |position| {
        seen.input_within(CaseIndex::opening(plan.seed, plan.shard.index_at(position), largest), plan.seed)
    });
    let origin = Origin::Edited("a case like the examples".into());
    let deadline = job.budget.deadline(job.budget.search.map(|time| time / SHARE));
    run.follow_despite_error(
        &Listed::new(job.space, inputs, origin, deadline, plan.jobs),
        &run.open_solvers(),
    );
    rest
}
