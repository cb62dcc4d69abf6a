//! `check` and `replay` on a package: the stored tests first, and then the search.

use std::time::{Duration, Instant};

use dissent_engine::execution::Results;
use dissent_engine::strategy::Plan;
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_engine::work::{Budget, FatalError, Shard, interrupted, is_out_of_time};
use dissent_packages::{Submission, SubmissionResults};

use super::options::Reporting;
use super::progress::{self, Goal};
use super::publish::{add_unless_found, print_report, publish};
use super::session::Session;
use super::status::Done;
use super::{signals, terminal};
use crate::load::{self, AnyPackage, Naming, OpenPackage, Packaged, Subject, UserSpace};
use crate::report::{Section, VerdictTable};
use crate::task;

/// The time of the search for a test that a wrong submission fails, unless the user sets it.
const TIME_FOR_A_SURVIVOR: Duration = Duration::from_secs(30);
const NOTHING_TO_RUN: &str =
    "the problem has no input to search, so only its stored tests can be run; leave out --no-replay";
const CLAIMS_UNCHECKED: &str =
    "--no-replay leaves out the stored tests, so only the accepted submissions were checked";
const NO_TIME_TO_SEARCH: &str =
    "the stored tests and the set-up used up all the time, so no new input was tried";

pub struct PackageCommand<'a> {
    pub naming: &'a Naming,
    /// The solvers to check in place of the package's submissions.
    pub solvers: &'a [String],
    pub reporting: &'a Reporting,
    pub keep_going: bool,
    pub search: PackageSearch,
    /// Warnings about the options.
    pub warnings: &'a [String],
    /// What is wrong with the corpus that was named.
    pub corpus_error: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub enum PackageSearch {
    Corpus(Shard),
    Generated { plan: Plan, time: Option<Duration>, replays: bool, writes_tests: bool },
}

enum Searched {
    Done(Box<Section>),
    /// Every program has failed already, there is no corpus to replay, the problem has no input, or the run has been
    /// stopped.
    Needless,
    /// No new input can be made or judged, for this reason.
    Impossible(String),
}

pub fn run(open_package: OpenPackage, command: &PackageCommand, start: Instant) -> Done {
    signals::catch();
    let name = command.naming.problem.as_deref().unwrap_or_default();
    let mut verdict_table = match command.search {
        PackageSearch::Generated { replays: false, .. } => None,
        _ => Some(on_stored_tests(&open_package, name, command)?),
    };
    // A finding has to happen again under the same limit, and should not wait for it to be derived again.
    let mut reporting = command.reporting.clone();
    let submission_results = open_package.submission_results(&reporting.options())?;
    reporting.running.time_limit =
        reporting.running.time_limit.or(submission_results.basis.map(|_| submission_results.time_limit));
    let command = &PackageCommand { reporting: &reporting, ..*command };

    let is_a_check = matches!(command.search, PackageSearch::Generated { .. });
    if let Some(verdict_table) = verdict_table.as_mut().filter(|_| is_a_check) {
        check_the_judges(&open_package, command.solvers, verdict_table)?;
    }
    let own_table = verdict_table.as_mut().filter(|_| is_a_check && command.solvers.is_empty());
    let unsearched = |results| Section::of_stored_tests(name, command.naming, results);
    // The results on the stored tests stand, also if the set-up of the search is stopped.
    let searched = searched(open_package, command, own_table)
        .or_else(|error| interrupted().then_some(Searched::Needless).ok_or(error))?;
    let mut section = match (searched, command.search) {
        (Searched::Done(section), _) => *section,
        _ if interrupted() => {
            let warnings = Vec::from_iter(is_out_of_time().then(|| NO_TIME_TO_SEARCH.into()));
            unsearched(Results { warnings, ..Results::default() }.requiring_an_end())
        }
        (Searched::Needless, PackageSearch::Generated { replays: false, .. }) => {
            unsearched(Results { errors: vec![NOTHING_TO_RUN.into()], ..Results::default() })
        }
        (Searched::Needless, _) => unsearched(Results::default()),
        (Searched::Impossible(why), PackageSearch::Generated { replays: true, .. }) => {
            let doubt =
                Doubt::new(DoubtKind::Unfinished, format!("{why}; `replay` asks only for the stored tests"));
            unsearched(Results { doubts: vec![doubt], ..Results::default() })
        }
        (Searched::Impossible(why), _) => {
            unsearched(Results { errors: vec![why.into()], ..Results::default() })
        }
    };
    if verdict_table.is_none() && command.solvers.is_empty() && section.results.is_clean() {
        section.results.warnings.push(CLAIMS_UNCHECKED.into());
    }
    section.add_verdict_table(verdict_table, start);
    section.results.warnings.splice(..0, command.warnings.iter().map(Into::into));
    let seed =
        if let PackageSearch::Generated { plan, .. } = command.search { Some(plan.seed) } else { None };
    let mut sections = vec![section];
    add_unless_found(&mut sections, command.corpus_error.map(String::from));
    match command.search {
        PackageSearch::Generated { .. } => publish(sections, seed, &reporting),
        PackageSearch::Corpus(_) => print_report(sections, seed, &reporting),
    }
}

/// The table is shown at once, since the search may take minutes.
fn on_stored_tests(
    open_package: &OpenPackage,
    name: &str,
    command: &PackageCommand,
) -> Result<VerdictTable, String> {
    let PackageCommand { solvers, reporting, .. } = command;
    let submission_results =
        progress::shown(name, Goal { unit: Some("run"), ..Goal::default() }, |monitor| {
            open_package.run_submissions(solvers, &reporting.options(), reporting.jobs(), monitor)
        })?;
    let mut verdict_table = VerdictTable::new(&open_package.package, submission_results);
    verdict_table
        .notes
        .extend((solvers.is_empty() && !interrupted()).then(|| open_package.note_on_the_tests()).flatten());
    if verdict_table.rows.is_empty() {
        return Err(verdict_table.why_empty(name));
    }
    if !reporting.json {
        terminal::print(&verdict_table.to_text(name))?;
    }
    Ok(verdict_table)
}

/// For a program of the user's only the interactor is checked, since the search tests the checker as it goes.
fn check_the_judges(
    open_package: &OpenPackage,
    solvers: &[String],
    verdict_table: &mut VerdictTable,
) -> Result<(), String> {
    let found = match solvers {
        [] => open_package.judge_findings(),
        _ => open_package.interactor_finding().map(|finding| (Vec::from_iter(finding), None)),
    };
    let (findings, doubt) = match found {
        Err(FatalError::Interrupted) => return Ok(()),
        found => found.map_err(|error| error.to_string())?,
    };
    verdict_table.judge_findings.extend(findings);
    verdict_table.doubts.extend(doubt);
    verdict_table
        .later_notes
        .extend(solvers.is_empty().then(|| open_package.note_on_the_statement()).flatten());
    Ok(())
}

/// `own_table` is there if the package itself is being checked.
fn searched(
    open_package: OpenPackage,
    command: &PackageCommand,
    own_table: Option<&mut VerdictTable>,
) -> Result<Searched, String> {
    let PackageCommand { solvers, reporting, .. } = command;
    let submission_results = open_package.submission_results(&reporting.options())?;
    let open: Vec<String> = solvers
        .iter()
        .filter(|name| !submission_results.has_failed_users_submission(name))
        .cloned()
        .collect();

    if interrupted()
        || (open.is_empty() && !solvers.is_empty())
        || open_package.has_no_input()
        || !open_package.is_searched
    {
        return Ok(Searched::Needless);
    }
    let command = &PackageCommand { solvers: &open, ..*command };
    let section = match open_package
        .can_judge_new_inputs(submission_results)
        .and_then(|()| load::with_inputs(open_package, &reporting.opening()))
    {
        Ok(AnyPackage::Described(subject)) => {
            if let Some(verdict_table) = own_table {
                verdict_table.later_notes.extend(subject.unreached_limits());
            }
            search(&subject, command)?
        }
        Ok(AnyPackage::Opaque(subject)) => search(&subject, command)?,
        Err(why) => return Ok(Searched::Impossible(why)),
    };
    Ok(Searched::Done(section.into()))
}

fn search<S: UserSpace>(subject: &Packaged<S>, command: &PackageCommand) -> Result<Section, String> {
    let mut session = Session::new(command.naming, subject, command.solvers, command.reporting)?;
    session.keep_going = command.keep_going;
    let (plan, time, replays, writes_tests) = match command.search {
        PackageSearch::Corpus(shard) => return session.replay(shard),
        PackageSearch::Generated { plan, time, replays, writes_tests } => (plan, time, replays, writes_tests),
    };
    let structure = subject.structure();
    let examples = &task::Examples {
        structure: structure.as_deref().ok(),
        cases: (subject as &dyn Subject<S>).examples(),
    };
    let submission_results = subject.open_package.submission_results(&command.reporting.options())?;
    // A time that the user has set is for all the searches, and the surviving submissions share half of it.
    let survivors = if replays { killable(submission_results).count() } else { 0 };
    let half = Budget::new(time).divided_by(2);
    session.budget = if time.is_some() && survivors > 0 { half } else { session.budget_for(plan, time) };
    let mut section =
        session.search(plan, replays, |job| task::check_with_examples(job, plan, examples, replays))?;
    if survivors > 0 {
        session.keep_going = false;
        session.budget = half.divided_by(survivors).or_fixed(TIME_FOR_A_SURVIVOR, plan.cases);
        kill_survivors(&mut session, submission_results, plan, examples, &mut section.results)?;
    }
    let unsought =
        submission_results.survivors().filter(|it| replays && it.claim.required_kinds().is_empty());
    section.results.warnings.extend(unsought.map(|survivor| {
        format!("no test was sought for {}, since its claim is about certain tests, which a new one might not join", survivor.name()).into()
    }));
    if replays || writes_tests {
        subject.open_package.offer_tests(
            submission_results,
            &mut section.results,
            writes_tests.then_some(&session.corpus),
        );
    }
    Ok(section)
}

/// The submissions that pass the stored tests, and say in which way they should fail.
fn killable(submission_results: &SubmissionResults) -> impl Iterator<Item = &Submission> {
    submission_results.survivors().filter(|survivor| !survivor.claim.required_kinds().is_empty())
}

fn kill_survivors<S: UserSpace>(
    session: &mut Session<S>,
    submission_results: &SubmissionResults,
    plan: Plan,
    examples: &task::Examples<S>,
    results: &mut Results,
) -> Result<(), String> {
    for survivor in killable(submission_results).take_while(|_| !interrupted()) {
        let wanted = survivor.claim.required_kinds();
        session.turn_to(&survivor.name())?;
        let killing = session
            .run(Goal::of(plan, session.budget), |job| Ok(task::kill(job, plan, examples, &wanted)))?
            .results;
        // A surviving submission is a finding in any case, so no error of this search can make a false pass.
        results.warnings.extend(killing.errors);
        if !killing.findings.is_empty() {
            results.warnings.extend(killing.warnings);
        }
        results.findings.extend(killing.findings);
        results.doubts.extend(killing.doubts.into_iter().filter(|doubt| doubt.example.is_some()));
    }
    Ok(())
}
