//! Where legality is guessed, the search starts within what the examples show, since only a failure there is a finding.

use std::collections::HashSet;

use crate::execution::Run;
use crate::oracle::Basis;
use crate::space::{CaseIndex, Space, write_all};
use crate::strategy::{Listed, Origin, Plan};

/// These cases get one part in this many of the search.
const SHARE: u32 = 3;
/// After this many repeats in a row, the ranges are taken to hold nothing new.
const MOST_REPEATS: usize = 1000;

/// Makes that first search, if there is call for one, and returns what it leaves of the plan.
pub fn search_seen_ranges<S: Space>(run: &mut Run<S>, plan: Plan) -> Plan {
    let job = run.job();
    let is_guessed = job.oracle.legality().generated == Basis::Guessed;
    let Some(seen) = job.space.capabilities().seen_ranges.filter(|_| is_guessed) else { return plan };
    let [share, rest] = plan.split(SHARE);
    let largest = plan.largest_in(job.space);
    let inputs = (0..share.own_cases()).map_while(move |position| {
        seen.input_within(CaseIndex::opening(plan.seed, plan.shard.index_at(position), largest), plan.seed)
    });
    // Narrow ranges hold few inputs, and an input that is run twice is no more evidence.
    let mut known = HashSet::new();
    let mut repeats_in_a_row = 0;
    let inputs = inputs.map_while(move |cases| {
        let is_new = known.insert(blake3::hash(write_all(job.space, &cases).as_bytes()));
        repeats_in_a_row = if is_new { 0 } else { repeats_in_a_row + 1 };
        (repeats_in_a_row < MOST_REPEATS).then(|| if is_new { cases } else { Vec::new() })
    });
    let origin = Origin::Edited("a case like the examples".into());
    let deadline = job.budget.deadline(job.budget.search.map(|time| time / SHARE));
    run.follow_despite_error(
        &Listed::new(job.space, inputs, origin, deadline, plan.jobs),
        &run.open_solvers(),
    );
    rest
}
