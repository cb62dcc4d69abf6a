//! Looks for a time-out of the one solver. If there is none, its slowest input is saved.

use std::time::Duration;

use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::runner::Tracer;
use dissent_engine::space::{Space, write_all};
use dissent_engine::strategy::Plan;
use dissent_format::{PatternSearch, Structure};

pub struct Race {
    /// The number of patterns whose steps were counted at a cheap size.
    pub gauged: u64,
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
) -> (Results, Race) {
    let (mut run, search) =
        (Run::new(job), PatternSearch::new(job.space, structure, job.oracle, tracer, plan, job.budget));
    run.follow_despite_trouble(&search, &[0]);
    let (mut results, climbed) = (run.shrink_and_save().insisting_on_output(job), search.climbed());
    let mut race =
        Race { gauged: climbed.gauged, timed: climbed.timed, slowest: None, random: climbed.random };
    if !results.is_clean() {
        return (results, race);
    }
    let Some(timed) = climbed.slowest else {
        results.troubles.push(
            "no legal input of full size turned up; state more of the rules as ranges in `input`".into(),
        );
        return (results, race);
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
    race.slowest = Some(Worst {
        shape: timed.name,
        cpu: timed.cpu,
        size: job.space.size(&timed.cases[0]),
        cases: timed.cases.len(),
        path: saved.ok().map(|path| path.display().to_string()),
    });
    (results, race)
}
