//! Replays the corpus, then searches. What fails is shrunk and saved.

use std::time::Instant;

use crate::engine::{Job, Results, Run};
use crate::space::Space;
use crate::strategy::{Plan, Replay, Seeded};

pub fn check<S: Space>(job: &Job<S>, plan: Plan, replays: bool) -> Results {
    let mut run = Run::new(job);
    if replays {
        let replay = Replay::new(job.space, job.oracle, job.corpus, plan.shard, plan.size);
        run.follow_despite_trouble(&replay, &job.everyone());
    }
    let (turns, start) = (turns(job, run.open_solvers()), Instant::now());
    for (taken, solvers) in turns.iter().enumerate() {
        let turns_left = (turns.len() - taken) as u32;
        let time = plan.time.map(|time| time.saturating_sub(start.elapsed()) / turns_left);
        let search = Seeded::new(job.space, job.oracle, &job.runners(solvers), Plan { time, ..plan });
        run.follow_despite_trouble(&search, solvers);
    }
    run.shrink_and_save().insisting_on_judging(job.solvers)
}

/// Solvers share a search in order to share the judging. But where judging is cheap and they are not,
/// each had better have a search of its own, so that a slow one does not hold the others back.
fn turns<S: Space>(job: &Job<S>, solvers: Vec<usize>) -> Vec<Vec<usize>> {
    let is_any_costly = job.runners(&solvers).iter().any(|runner| runner.reads_files());
    if is_any_costly && !job.oracle.reads_files() {
        solvers.into_iter().map(|solver| vec![solver]).collect()
    } else if solvers.is_empty() {
        Vec::new()
    } else {
        vec![solvers]
    }
}
