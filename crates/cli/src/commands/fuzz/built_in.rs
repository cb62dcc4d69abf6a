//! A built-in solver is fuzzed by libFuzzer, in a target that it is compiled into.

use dissent_engine::runner::Limits;
use dissent_engine::strategy::Plan;
use dissent_engine::text::suggestion;
use dissent_engine::work::Budget;
use dissent_exec::{Campaign, Target};
use dissent_problems::BuiltIn;

use super::{Fuzz, USUAL_TIME, isolated_session};
use crate::load::{Naming, Subject};
use crate::progress::Goal;
use crate::report::{Evidence, Section};
use crate::{task, terminal};

pub fn fuzz<P: BuiltIn + 'static>(
    args: &Fuzz,
    naming: &Naming,
    solver: Option<&str>,
    subject: &P,
    plan: Plan,
) -> Result<Section, String> {
    if let Some(name) = solver {
        require_built_in(&P::names(), name)?;
    }
    if plan.size.is_some() {
        return Err("--size is for a program; libFuzzer chooses the sizes for a built-in solver".to_owned());
    }
    let target = &Target::find(&subject.corpus_name().replace('-', "_"))?;
    terminal::status("building the fuzz target, which takes a minute or two the first time");
    target.build()?;

    let budget = Budget::new(args.time).or_fixed(USUAL_TIME, args.cases);
    let session = isolated_session(naming, subject, solver, &args.reporting, budget)?;
    let campaign = Campaign {
        target,
        solver,
        seed: plan.seed,
        jobs: plan.jobs,
        time: session.budget.search,
        runs: plan.cases,
        limits: args.reporting.running.options().limits(Limits::default()),
        uses_seeds: !args.no_replay,
    };
    let goal = Goal { steps: campaign.runs, time: campaign.time, unit: Some("run") };
    let mut runs = 0;
    let mut section = session.run(goal, |job| {
        let (results, made) = task::libfuzzer(job, campaign)?;
        runs = made;
        Ok(results)
    })?;
    section.evidence = Evidence::FuzzRuns(runs);
    Ok(section)
}

fn require_built_in(names: &[String], solver: &str) -> Result<(), String> {
    match names.iter().any(|name| name == solver) {
        true => Ok(()),
        false => {
            Err(format!("`{solver}` is neither a built-in solver nor a file{}", suggestion(solver, names)))
        }
    }
}
