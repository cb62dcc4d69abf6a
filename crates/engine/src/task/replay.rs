//! Runs the corpus alone. What fails is reported as it is stored.

use crate::execution::{Job, Results, Run};
use crate::space::Space;
use crate::work::Shard;

pub fn replay<S: Space>(job: &Job<S>, shard: Shard) -> Results {
    let mut run = Run::new(job);
    run.replay(shard, None);
    run.report_as_found().requiring_an_end().requiring_judged_cases(job).warning_of_silence(job)
}
