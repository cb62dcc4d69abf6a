//! Looks for any lighter case that fails, once the moves have stalled: the tiniest first, then samples.

use std::collections::VecDeque;
use std::time::Duration;

use super::InterestingnessTest;
use super::runs::CandidateRuns;
use crate::space::{CaseIndex, Input, Shrinker, Space};
use crate::work::Deadline;

const SEARCH_TIME: Duration = Duration::from_secs(3);
/// The number of samples to run if the case is tiny already.
const FEW_SAMPLES: u64 = 60;
const MANY_SAMPLES: u64 = 2_000;
/// Large samples are slow to judge, so there are only as many as make up this much text.
const SAMPLE_BYTES: usize = 250_000;
/// Many samples are no lighter or were tried before, and take no run.
const SAMPLES_PER_RUN: u64 = 4;
/// The number of samples in one speculative call.
const ROUND: u64 = 64;
/// Any seed would do. A fixed one makes shrinking repeatable.
const SEED: u64 = 0;

/// Tries lighter cases. The budget is divided between `sharers`, the cases of one input.
pub fn search<S: Space>(test: &InterestingnessTest<S>, shrinker: &mut Shrinker<S::Case>, sharers: usize) {
    let space = test.space();
    let deadline = test.budget().deadline(SEARCH_TIME / sharers as u32);
    let tiniest = space.tiniest();
    let is_among_tiniest =
        tiniest.last().is_some_and(|last| space.weight(last) >= space.weight(shrinker.best()));
    for tiny in tiniest {
        if deadline.has_passed() || shrinker.offer(|_| Some(tiny)) {
            return;
        }
    }
    let is_tiny =
        is_among_tiniest || space.capabilities().values.is_some_and(|it| it.is_tiny(shrinker.best()));
    let runs = if is_tiny { FEW_SAMPLES } else { affordable_runs(space, shrinker.best()) / sharers as u64 };
    sample(test, shrinker, runs, deadline, sharers == 1 && runs > FEW_SAMPLES && test.has_rounds());
}

fn affordable_runs<S: Space>(space: &S, case: &S::Case) -> u64 {
    let bytes = Input::single(space, case).text().len().max(1);
    MANY_SAMPLES.min((SAMPLE_BYTES / bytes) as u64)
}

fn sample<S: Space>(
    test: &InterestingnessTest<S>,
    shrinker: &mut Shrinker<S::Case>,
    runs: u64,
    deadline: Deadline,
    looks_ahead: bool,
) {
    let space = test.space();
    let size = space.size(shrinker.best());
    let first_run = test.runs();
    let drawn = |index| {
        let mut cases = Vec::new();
        space
            .generate_at(case_index_below(size, space.max_size(), index), SEED, &mut cases)
            .ok()
            .map(|()| cases)
    };
    // Until a smaller size turns up, there may be none.
    let mut allowed = runs.min(FEW_SAMPLES);
    let mut coming = VecDeque::new();
    for index in 0.. {
        let is_used_up = index >= SAMPLES_PER_RUN * allowed || test.runs() >= first_run + allowed;
        if is_used_up || deadline.has_passed() || test.is_spent() {
            return;
        }
        if coming.is_empty() {
            let indices = index..index + if looks_ahead { ROUND } else { 1 };
            coming.extend(indices.take_while(|_| !deadline.has_passed()).map_while(drawn));
            if looks_ahead {
                run_lighter_ahead(test, shrinker.best(), coming.iter().flatten());
            }
        }
        let Some(cases) = coming.pop_front() else { return };
        if cases.iter().any(|case| space.size(case) < size) {
            allowed = runs;
        }
        if cases.into_iter().any(|case| shrinker.offer(|_| Some(case))) {
            return;
        }
    }
}

/// Runs ahead only the lighter candidates, since the shrinker runs no others.
fn run_lighter_ahead<'c, S: Space<Case: 'c>>(
    test: &InterestingnessTest<S>,
    best: &S::Case,
    coming: impl Iterator<Item = &'c S::Case>,
) {
    let space = test.space();
    let bound = space.weight(best);
    let lighter = coming.filter(|case| space.weight(case) < bound);
    test.run_ahead(lighter.map(std::slice::from_ref), CandidateRuns::passes_in_rounds);
}

/// Half of the samples are one size smaller, since those are the likeliest to fail among those that gain much.
fn case_index_below(size: usize, largest: usize, index: u64) -> CaseIndex {
    if index.is_multiple_of(2) {
        CaseIndex::new(index, size.saturating_sub(1).clamp(1, largest))
    } else {
        CaseIndex::mixed(SEED, index, size.clamp(1, largest))
    }
}
