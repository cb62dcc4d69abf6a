//! Looks for a time-out of the one solver. If there is none, its slowest input is saved.

use dissent_engine::diagnostic::{Advice, Diagnostic};
use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::runner::Tracer;
use dissent_engine::space::Space;
use dissent_engine::strategy::Plan;
use dissent_engine::text::counted;
use dissent_engine::work::interrupted;
use dissent_format::{PatternSearch, PatternTimes, Structure, save_slowest};

pub struct SlowestSearch {
    pub times: PatternTimes,
    /// Where the slowest input was saved.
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
    let mut times = search.into_times();
    // A failure on an input that may be illegal ends the search too.
    if !results.is_clean() || results.doubts.iter().any(|doubt| doubt.example.is_some()) {
        times.slowest = None;
    } else if times.slowest.is_none() && interrupted() {
        results = results.requiring_an_end();
    } else if times.slowest.is_none() {
        results.errors.push(no_legal_input(job, times.rejected));
    }
    let path = times.slowest.as_ref().and_then(|slowest| save(job, &slowest.text, &mut results));
    (results, SlowestSearch { times, path })
}

fn no_legal_input<S: Space>(job: &Job<S>, rejected: u64) -> Diagnostic {
    let fact = "no legal input of full size could be made";
    if rejected == 0 {
        return Diagnostic::Advised(fact.to_owned(), Advice::StateRulesAsRanges);
    }
    let rejecter = job.oracle.legality().rejecter_name();
    let fact = format!("{fact}: the {rejecter} rejected {}", counted(rejected, "input"));
    Diagnostic::Advised(fact, Advice::StateMoreRules)
}

fn save<S: Space>(job: &Job<S>, input: &str, results: &mut Results) -> Option<String> {
    match save_slowest(job.corpus, &job.solvers[0].name, input) {
        Ok(path) => Some(path.display().to_string()),
        Err(error) => {
            let folder = job.corpus.folder.display();
            results
                .warnings
                .push(format!("the slowest input could not be saved in {folder}: {error}").into());
            None
        }
    }
}
