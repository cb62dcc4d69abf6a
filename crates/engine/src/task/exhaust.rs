//! Goes through every case. What fails is shrunk and saved.

use crate::execution::{Job, Results, Run};
use crate::space::Space;
use crate::strategy::Every;
use crate::text::counted;

/// Tries every case. One that nothing judges leaves a hole in the proof, and is an error.
pub fn exhaust<S: Space>(job: &Job<S>, every: &Every<S>) -> Results {
    let mut run = Run::new(job);
    run.follow_despite_error(every, &job.all_solvers());
    let mut results = run.shrink_and_save().requiring_judged_cases(job);
    let unjudged = results.unjudged();
    if unjudged > 0 && results.is_clean() {
        results
            .errors
            .push(format!("not proved: the reference does not reach {}", counted(unjudged, "input")).into());
    }
    results
}
