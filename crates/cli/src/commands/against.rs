//! `dissent check --against REV`: compares a solver with its earlier version.
//!
//! With nothing else to judge, the earlier version is the reference. A brute force outranks it, so then the solver is first
//! checked as usual. The earlier version reaches further, and is the reference of a second search.

use std::fs;
use std::mem::take;
use std::slice;
use std::time::Duration;

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{CaseVerdict, Finding, Results};
use dissent_engine::runner::Solver;
use dissent_engine::space::Space;
use dissent_engine::strategy::Plan;
use dissent_engine::task::TimeRatio;
use dissent_engine::verdict::{Doubt, DoubtKind, Verdict};
use dissent_engine::work::interrupted;
use dissent_exec::{at_revision, command_line_in};

use super::check::{Check, search};
use crate::earlier_failures::{Fixes, try_the_last_input};
use crate::input_sources::{InputSource, InputSources, SourceSearch};
use crate::load::{Naming, Subject, UserDefined, with_subject};
use crate::report::{Against, Section};
use crate::session::Session;

pub fn check(
    args: &Check,
    revision: &str,
    naming: Naming,
    solvers: &[String],
    plan: Plan,
) -> Result<Vec<Section>, String> {
    let opening = &args.reporting.opening();
    let mut sources = InputSources::open(naming.clone(), opening)?;
    let problem = sources.best_described().user_defined();
    let new = match solvers {
        [] => problem.and_then(UserDefined::solution_name),
        [only] => Some(only.clone()),
        _ => None,
    };
    let new = new
        .filter(|name| command_line_in(name).is_none())
        .ok_or("--against takes one solver, which is a file")?;
    let old = at_revision(revision, &new);
    let role_of_the_old = match problem {
        Some(problem) if !problem.has_a_judge() => RoleOfTheOld::Reference,
        Some(problem) if problem.takes_a_reference() => RoleOfTheOld::SecondReference,
        _ => RoleOfTheOld::None,
    };
    if role_of_the_old == RoleOfTheOld::Reference {
        sources = InputSources::open(naming.with_reference(&old), opening)?;
    }
    // Once a bug is committed, the two versions agree on its input, which is no fix. Only the last input has its answer kept.
    let fixes = Fixes::new(args.replays_all() && role_of_the_old != RoleOfTheOld::Reference);
    let mut change =
        Change { args, revision, old, new, plan, role_of_the_old, fixes, agreed: None, fixed_input: None };
    let mut sections = sources.search(&args.reporting, args.time, args.stop_at(), |search| {
        with_subject!(&search.source.subject, |subject| change.check(search, subject))
    })?;
    if args.replays_all() {
        try_the_last_input(&sources, &mut sections, &args.reporting, change.fixes.has_replayed_a_failure);
    }

    let is_timed = !interrupted() && sections.iter().all(|section| section.verdict() != Verdict::Error);
    let have_agreed = change.fixed_input.is_none() && sections.iter().all(has_no_failure);
    let against = Against {
        revision: revision.to_owned(),
        time_ratio: is_timed.then(|| change.time_ratio(sources.best_described())).flatten(),
        agreed: change.agreed.filter(|_| have_agreed),
        fixed_input: change.fixed_input,
    };
    if let Some(last) = sections.last_mut() {
        last.against = Some(against);
    }
    Ok(sections)
}

fn has_no_failure(section: &Section) -> bool {
    section.results.is_clean() && section.first_failing_input().is_none()
}

/// What the earlier version does for the verdict.
#[derive(Clone, Copy, PartialEq)]
enum RoleOfTheOld {
    Reference,
    /// It is the reference of a second search, which follows the search against the brute force.
    SecondReference,
    /// The problem takes no program as its reference.
    None,
}

struct Change<'a> {
    args: &'a Check,
    revision: &'a str,
    old: String,
    new: String,
    plan: Plan,
    role_of_the_old: RoleOfTheOld,
    fixes: Fixes,
    /// The cases on which the versions have agreed in the second searches so far.
    agreed: Option<u64>,
    fixed_input: Option<String>,
}

impl Change<'_> {
    fn check<S: Space>(
        &mut self,
        SourceSearch { source, reporting, time }: SourceSearch,
        subject: &dyn Subject<S>,
    ) -> Result<Vec<Section>, String> {
        let old = &subject.solver(&self.old, &reporting.options())?;
        let session = &mut Session::new(&source.naming, subject, slice::from_ref(&self.new), reporting)?;
        let searches_again =
            self.role_of_the_old == RoleOfTheOld::SecondReference && self.fixed_input.is_none();
        let time = time.map(|time| if searches_again { time / 2 } else { time });
        let mut first = search(self.args, session, self.plan, time, &mut self.fixes)?;
        let versions = &Versions { revision: self.revision, old, session };
        if self.role_of_the_old != RoleOfTheOld::Reference {
            first.results.findings.iter_mut().for_each(|finding| versions.say_whether_it_is_new(finding));
        }
        if !searches_again || !has_no_failure(&first) {
            return Ok(vec![first]);
        }

        let mut second = self.search_again(&source.naming, time)?;
        self.fixed_input = versions.settle(&mut second.results, &mut first.results);
        *self.agreed.get_or_insert(0) += second.results.judged();
        Ok([first].into_iter().chain(Some(second).filter(Section::has_findings)).collect())
    }

    /// Searches with the earlier version as the reference.
    fn search_again(&self, naming: &Naming, time: Option<Duration>) -> Result<Section, String> {
        let reporting = &self.args.reporting.for_a_second_search();
        // `small` is for the brute force, and the earlier version reaches further.
        let source =
            InputSource::open(naming.with_reference(&self.old).without("small"), &reporting.opening())?;
        with_subject!(&source.subject, |subject| {
            let session = &mut Session::new(&source.naming, subject, slice::from_ref(&self.new), reporting)?;
            search(self.args, session, self.plan, time, &mut Fixes::default())
        })
    }

    /// There is no ratio if the source cannot be set up. Either that source's own search reports the error, or the run
    /// has already failed.
    fn time_ratio(&self, source: &InputSource) -> Option<TimeRatio> {
        let reporting = &self.args.reporting.for_a_second_search();
        with_subject!(&source.subject, |subject| {
            let session =
                Session::new(&source.naming, subject, slice::from_ref(&self.new), reporting).ok()?;
            session.time_ratio_to(&subject.solver(&self.old, &reporting.options()).ok()?, self.plan)
        })
    }
}

/// Both versions, with a session whose judge is neither of them.
struct Versions<'a, S: Space> {
    revision: &'a str,
    old: &'a Solver<'a, S>,
    session: &'a Session<'a, S>,
}

impl<S: Space> Versions<'_, S> {
    /// Nothing is said of a failure that only a checked build shows, since the old version has none.
    fn say_whether_it_is_new(&self, finding: &mut Finding) {
        let revision = self.revision;
        let remark = match (self.of_the_new(&finding.input), self.of_the_old(&finding.input)) {
            (Some(CaseVerdict::Failed(new)), Some(CaseVerdict::Failed(old)))
                if old.failure.kind != new.failure.kind =>
            {
                format!("at {revision} it failed in another way: {}", old.failure.kind)
            }
            (Some(CaseVerdict::Failed(_)), Some(CaseVerdict::Failed(_))) => {
                format!("it failed at {revision} too")
            }
            (Some(CaseVerdict::Failed(_)), Some(CaseVerdict::Passed { .. })) => {
                format!("it passed at {revision}, so the change has broken it")
            }
            _ => return,
        };
        finding.add_remark(remark);
    }

    /// Leaves in the second search's results only the new version's failures. Whatever else has kept that search from a
    /// pass becomes a doubt of the first, except an input that the change has fixed, which is returned.
    fn settle(&self, second: &mut Results, first: &mut Results) -> Option<String> {
        let revision = self.revision;
        let unfinished = |why: String| {
            Doubt::new(
                DoubtKind::Unfinished,
                format!("the comparison with {revision} as the reference has ended early: {why}"),
            )
        };
        let mut fixed = None;
        let mut doubts = Vec::new();
        for mut finding in take(&mut second.findings) {
            match self.of_the_new(&finding.input) {
                Some(CaseVerdict::Failed(by_the_brute_force)) => {
                    second.findings.push(Finding { failure: by_the_brute_force.failure, ..finding });
                }
                _ if self.is_fixed(&finding.input) => fixed = Some(finding.input),
                _ if finding.failure.is_solver_failure() => {
                    if finding.failure.is_wrong_answer() {
                        finding.add_remark(format!(
                            "`expected` is from {revision}; the brute force does not say which is right"
                        ));
                    }
                    second.findings.push(finding);
                }
                _ => doubts
                    .push(Doubt { example: Some(finding.as_example()), ..unfinished(finding.headline()) }),
            }
        }
        for error in take(&mut second.errors) {
            match stored_input_of(&error).filter(|input| self.is_fixed(input)) {
                Some(input) => fixed = Some(input),
                None => doubts.push(unfinished(error.to_string())),
            }
        }
        for doubt in take(&mut second.doubts) {
            match doubt.example.as_ref().filter(|example| self.is_fixed(&example.input)) {
                Some(example) => fixed = Some(example.input.clone()),
                None => doubts.push(doubt),
            }
        }
        // A version that is known to be wrong cannot put the other in doubt.
        doubts.into_iter().filter(|_| fixed.is_none()).for_each(|doubt| first.add_doubt(doubt));
        fixed
    }

    fn is_fixed(&self, input: &str) -> bool {
        matches!(self.of_the_new(input), Some(CaseVerdict::Passed { is_judged: true, .. }))
            && matches!(self.of_the_old(input), Some(CaseVerdict::Failed(_)))
    }

    fn of_the_new(&self, input: &str) -> Option<CaseVerdict> {
        self.session.verdict_of(&self.session.solvers[0], input)
    }

    fn of_the_old(&self, input: &str) -> Option<CaseVerdict> {
        self.session.verdict_of(self.old, input)
    }
}

/// The text of the stored input that an error is about, such as a sample that the reference fails.
fn stored_input_of(error: &Diagnostic) -> Option<String> {
    let Diagnostic::At { place, .. } = error else { return None };
    fs::read_to_string(place).ok()
}
