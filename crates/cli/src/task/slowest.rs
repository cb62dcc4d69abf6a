//! Looks for a time-out of the one solver. If there is none, its slowest input is saved.

use std::time::Duration;

use dissent_engine::diagnostic::{Advice, Diagnostic};
use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::runner::Tracer;
use dissent_engine::space::{Space, write_all};
use dissent_engine::strategy::Plan;
use dissent_engine::work::interrupted;
use dissent_format::{PatternSearch, Structure};

pub struct SlowestSearch {
    /// The number of patterns whose steps were counted at a cheap size.
    pub estimated: u64,
    /// The number of patterns that were run at full size.
    pub timed: u64,
    pub slowest: Option<Worst>,
    /// The time on a random input of full size, if one was legal.
    pub random: Option<Duration>,
}

pub struct Worst {
    pub shape: String,
    pub cpu: Duration,
    pub size: usize,
    pub cases: usize,
    pub path: Option<String>,
}

pub fn slowest<S: Space>(
    job: &Job<S>,
    plan: Plan,
    structure: &dyn Structure<S>,
    tracer: Option<&dyn Tracer>,
) -> (Results, SlowestSearch) {
    let mut run = Run::new(job);
    let search = PatternSearch::new(job.space, structure, job.oracle, tracer, plan, job.budget);
    run.follow_despite_error(&search, &[0]);
    let mut results = run.shrink_and_save().requiring_output(job);
    if job.budget.is_default {
        results = results.requiring_an_end();
    }
    let climbed = search.into_climbed();
    let mut slowest_search = SlowestSearch {
        estimated: climbed.estimated,
        timed: climbed.timed,
        slowest: None,
        random: climbed.random,
    };
    // A failure on an input that may be illegal ends the search too.
    if !results.is_clean() || results.doubts.iter().any(|doubt| doubt.example.is_some()) {
        return (results, slowest_search);
    }
    let Some(timed) = climbed.slowest else {
        if interrupted() {
            return (results.requiring_an_end(), slowest_search);
        }
        results.errors.push(Diagnostic::Advised(
            "no legal input of full size could be made".to_owned(),
            Advice::StateRulesAsRanges,
        ));
        return (results, slowest_search);
    };
    let saved =
        dissent_format::save_slowest(job.corpus, &job.solvers[0].name, &write_all(job.space, &timed.cases));
    let folder = job.corpus.folder.display();
    results.warnings.extend(
        saved
            .as_ref()
            .err()
            .map(|error| format!("the slowest input could not be saved in {folder}: {error}").into()),
    );
    slowest_search.slowest = Some(Worst {
        shape: timed.name,
        cpu: timed.cpu,
        size: job.space.size(&timed.cases[0]),
        cases: timed.cases.len(),
        path: saved.ok().map(|path| path.display().to_string()),
    });
    (results, slowest_search)
}
