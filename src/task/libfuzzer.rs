//! Has libFuzzer search in a built-in solver's target. What fails is shrunk and saved.

use crate::diagnostic::Diagnostic;
use crate::engine::{Job, Results, Run};
use crate::space::Space;
use crate::strategy::libfuzzer::{Campaign, LibFuzzer};

/// Also gives the number of runs.
pub fn libfuzzer<S: Space>(job: &Job<S>, campaign: Campaign) -> Result<(Results, u64), Diagnostic> {
    let mut run = Run::new(job);
    run.follow(&LibFuzzer::new(job.space, job.oracle, campaign, job.monitor), &job.everyone())?;
    let runs = job.monitor.steps();
    let mut results = run.shrink_and_save();
    if runs == 0 && results.is_clean() {
        results.troubles.push("nothing was judged: libFuzzer made no runs".into());
    }
    Ok((results, runs))
}
