//! `check` and `replay` on a package: the stored tests first, and then the search.

use std::time::{Duration, Instant};

use dissent_engine::execution::Results;
use dissent_engine::strategy::Plan;
use dissent_engine::work::{Budget, Shard, interrupted};
use dissent_packages::Field;

use super::options::Reporting;
use super::progress::{self, Goal};
use super::publish::publish;
use super::session::Session;
use super::status::Done;
use super::{signals, terminal};
use crate::load::{self, AnyPackage, Contest, Naming, Packaged, Subject, UserSpace};
use crate::report::{Section, Standings};
use crate::task;

pub struct Errand<'a> {
    pub naming: &'a Naming,
    /// The solvers to check in place of the package's submissions.
    pub solvers: &'a [String],
    pub reporting: &'a Reporting,
    pub keep_going: bool,
    pub search: Search,
    /// Warnings about the options.
    pub slips: &'a [String],
}

#[derive(Clone, Copy)]
pub enum Search {
    Corpus(Shard),
    Hunt { plan: Plan, time: Option<Duration>, replays: bool, writes_tests: bool },
}

enum Searched {
    Done(Box<Section>),
    /// Every program has failed already, or there is no corpus to replay.
    Needless,
    /// No new input can be made or judged, for this reason.
    Hindered(String),
}

pub fn run(contest: Contest, errand: &Errand, start: Instant) -> Done {
    signals::catch();
    let name = errand.naming.problem.as_deref().unwrap_or_default();
    let standings = match errand.search {
        Search::Hunt { replays: false, .. } => None,
        _ => Some(on_stored_tests(&contest, name, errand)?),
    };
    // A finding has to happen again under the same limit, and should not wait for it to be derived again.
    let mut reporting = errand.reporting.clone();
    let field = contest.field(&reporting.options())?;
    reporting.running.time_limit = reporting.running.time_limit.or(field.basis.map(|_| field.time_limit));
    let errand = &Errand { reporting: &reporting, ..*errand };

    let unsearched = |results| Section::of_stored_tests(name, errand.naming, results);
    let mut section = match (searched(contest, errand)?, errand.search) {
        (Searched::Done(section), _) => *section,
        (Searched::Needless, _) => unsearched(Results::default()),
        (Searched::Hindered(why), Search::Hunt { replays: true, .. }) => {
            unsearched(Results { warnings: vec![why.into()], ..Results::default() })
        }
        (Searched::Hindered(why), _) => {
            unsearched(Results { troubles: vec![why.into()], ..Results::default() })
        }
    };
    section.add_standings(standings, start);
    section.results.warnings.splice(..0, errand.slips.iter().map(Into::into));
    let seed = if let Search::Hunt { plan, .. } = errand.search { Some(plan.seed) } else { None };
    publish(vec![section], seed, &reporting)
}

/// The table is shown at once, since the search may take minutes.
fn on_stored_tests(contest: &Contest, name: &str, errand: &Errand) -> Result<Standings, String> {
    let Errand { solvers, reporting, .. } = errand;
    let field = progress::shown(name, Goal { unit: Some("run"), ..Goal::default() }, |monitor| {
        contest.try_out(solvers, &reporting.options(), reporting.jobs(), monitor)
    })?;
    let standings = Standings::new(&contest.package, field);
    if standings.rows.is_empty() {
        return Err(standings.why_nobody_ran(name));
    }
    if !reporting.json {
        terminal::print(&standings.to_text(name))?;
    }
    Ok(standings)
}

fn searched(contest: Contest, errand: &Errand) -> Result<Searched, String> {
    let Errand { solvers, reporting, .. } = errand;
    let field = contest.field(&reporting.options())?;
    let open: Vec<String> = solvers.iter().filter(|name| !field.has_failed_guest(name)).cloned().collect();
    let has_no_corpus =
        || contest.corpus(reporting.corpus.as_deref()).entries().is_ok_and(|it| it.is_empty());
    if (open.is_empty() && !solvers.is_empty())
        || (matches!(errand.search, Search::Corpus(_)) && has_no_corpus())
    {
        return Ok(Searched::Needless);
    }
    let errand = &Errand { solvers: &open, ..*errand };
    let section = match contest
        .can_judge_new_inputs(field)
        .and_then(|()| load::with_inputs(contest, &reporting.opening()))
    {
        Ok(AnyPackage::Described(subject)) => search(&subject, errand)?,
        Ok(AnyPackage::Opaque(subject)) => search(&subject, errand)?,
        Err(why) => return Ok(Searched::Hindered(why)),
    };
    Ok(Searched::Done(section.into()))
}

fn search<S: UserSpace>(subject: &Packaged<S>, errand: &Errand) -> Result<Section, String> {
    let mut session = Session::new(errand.naming, subject, errand.solvers, errand.reporting)?;
    session.keep_going = errand.keep_going;
    let (plan, time, replays, writes_tests) = match errand.search {
        Search::Corpus(shard) => return session.run(Goal::default(), |job| Ok(task::replay(job, shard))),
        Search::Hunt { plan, time, replays, writes_tests } => (plan, time, replays, writes_tests),
    };
    let structure = subject.structure();
    let examples = &task::Examples {
        structure: structure.as_deref().ok(),
        cases: (subject as &dyn Subject<S>).examples(),
    };
    let field = subject.contest.field(&errand.reporting.options())?;
    session.budget = session.budget_for(plan, time);
    let mut section =
        session.run(Goal::of(plan, session.budget), |job| Ok(task::hunt(job, plan, examples, replays)))?;
    if replays {
        session.keep_going = false;
        session.budget = Budget::new(time);
        kill_survivors(&mut session, field, plan, examples, &mut section.results)?;
    }
    if replays || writes_tests {
        subject.contest.offer_tests(field, &mut section.results, writes_tests.then_some(&session.corpus));
    }
    Ok(section)
}

fn kill_survivors<S: UserSpace>(
    session: &mut Session<S>,
    field: &Field,
    plan: Plan,
    examples: &task::Examples<S>,
    results: &mut Results,
) -> Result<(), String> {
    for survivor in field.survivors().take_while(|_| !interrupted()) {
        let wanted = survivor.claim.required_kinds();
        if wanted.is_empty() {
            continue;
        }
        session.turn_to(&survivor.name())?;
        let killing = session
            .run(Goal::of(plan, session.budget), |job| Ok(task::kill(job, plan, examples, &wanted)))?
            .results;
        // A surviving submission is a finding in any case, so no error of this search can make a false pass.
        results.warnings.extend(killing.troubles);
        if !killing.findings.is_empty() {
            results.warnings.extend(killing.warnings);
        }
        results.findings.extend(killing.findings);
    }
    Ok(())
}
