//! Has libFuzzer search in a built-in solver's target. What fails is shrunk and saved.

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::space::Space;
use dissent_exec::{Campaign, LibFuzzer};

/// Returns the results and the number of runs.
pub fn libfuzzer<S: Space>(job: &Job<S>, campaign: Campaign) -> Result<(Results, u64), Diagnostic> {
    let mut run = Run::new(job);
    run.follow(&LibFuzzer::new(job.space, job.oracle, campaign, job.monitor), &job.all_solvers())?;
    let runs = job.monitor.steps();
    let mut results = run.shrink_and_save();
    if job.budget.is_default {
        results = results.requiring_an_end();
    }
    if runs == 0 && results.is_clean() {
        results.errors.push("nothing was judged: libFuzzer made no runs".into());
    }
    Ok((results, runs))
}
