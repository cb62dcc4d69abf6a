//! `dissent check --against REV`: holds a change to the version before it.
//!
//! With nothing else to judge, the earlier version is the reference. A brute force outranks it, so then the solver is first
//! checked as usual. The earlier version reaches further, and is the reference of a second search.

use std::time::Duration;

use dissent_engine::execution::{CaseVerdict, Finding};
use dissent_engine::space::Space;
use dissent_engine::strategy::Plan;
use dissent_engine::verdict::{Doubt, Verdict};
use dissent_exec::{at_revision, command_line_in};

use super::check::{Check, search};
use crate::load::{AnySubject, Naming, Subject, with_subject};
use crate::report::{Against, Section};
use crate::session::Session;

pub fn check(
    args: &Check,
    revision: &str,
    naming: &Naming,
    solvers: &[String],
    plan: Plan,
) -> Result<Vec<Section>, String> {
    let open = |naming: &Naming| AnySubject::open(naming, &args.reporting.opening());
    let any = open(naming)?;
    let (solution, has_a_judge, takes_a_reference) =
        with_subject!(&any, |subject| match subject.user_defined() {
            Some(problem) => (problem.solution_name(), problem.has_a_judge(), problem.takes_a_reference()),
            None => (None, true, false),
        });
    let new = match solvers {
        [] => solution,
        [only] => Some(only.clone()),
        _ => None,
    };
    let new = new
        .filter(|name| command_line_in(name).is_none())
        .ok_or("--against takes one solver, which is a file")?;
    let change = &Change { args, revision, old: at_revision(revision, &new), new, plan };
    let with_old = &naming.with_reference(&change.old);
    match (has_a_judge, takes_a_reference) {
        (false, _) => with_subject!(&open(with_old)?, |subject| change.check(with_old, subject, None)),
        (true, false) => with_subject!(&any, |subject| change.check(naming, subject, None)),
        (true, true) => {
            let second = open(with_old)?;
            let compare = &|time| with_subject!(&second, |subject| change.compare(with_old, subject, time));
            with_subject!(&any, |subject| change.check(naming, subject, Some(compare)))
        }
    }
}

struct Change<'a> {
    args: &'a Check,
    revision: &'a str,
    old: String,
    new: String,
    plan: Plan,
}

/// Makes the second search, for some time.
type SecondSearch<'a> = &'a dyn Fn(Option<Duration>) -> Result<Section, String>;

impl Change<'_> {
    fn check<S: Space>(
        &self,
        naming: &Naming,
        subject: &dyn Subject<S>,
        second_search: Option<SecondSearch>,
    ) -> Result<Vec<Section>, String> {
        let Self { args, revision, plan, .. } = *self;
        let old = subject.solver(&self.old, &args.reporting.options())?;
        let mut session = Session::new(naming, subject, std::slice::from_ref(&self.new), &args.reporting)?;
        let time = args.time.map(|time| if second_search.is_some() { time / 2 } else { time });
        let mut first = search(args, &mut session, plan, time, true)?;
        let mut against =
            Against { revision: revision.to_owned(), time_ratio: None, agreed: None, fixed_input: None };

        let is_old_the_reference = naming.reference() == Some(&self.old);
        for finding in first.results.findings.iter_mut().filter(|it| it.failure.is_solver_failure()) {
            match session.verdict_of(&old, &finding.input) {
                Some(CaseVerdict::Failed(_)) => finding.add_remark(format!("it failed at {revision} too")),
                Some(CaseVerdict::Passed { .. })
                    if !is_old_the_reference || !finding.failure.is_wrong_answer() =>
                {
                    finding.add_remark(format!("it passed at {revision}, so the change has broken it"));
                }
                _ => {}
            }
        }
        let second =
            second_search.filter(|_| first.results.is_clean()).map(|search| search(time)).transpose()?;
        let second = second.and_then(|second| self.settle(second, &session, &mut first, &mut against));
        if first.verdict() != Verdict::Error {
            against.time_ratio = session.time_ratio_to(&old, plan);
        }
        first.against = Some(against);
        Ok([first].into_iter().chain(second).collect())
    }

    /// The first search has run the checked build on such inputs already.
    fn compare<S: Space>(
        &self,
        naming: &Naming,
        subject: &dyn Subject<S>,
        time: Option<Duration>,
    ) -> Result<Section, String> {
        let reporting = &self.args.reporting.for_a_second_search();
        let mut session = Session::new(naming, subject, std::slice::from_ref(&self.new), reporting)?;
        search(self.args, &mut session, self.plan, time, false)
    }

    /// Asks the first search's judge about what the second has found. The second's section is kept only for a finding.
    fn settle<S: Space>(
        &self,
        mut second: Section,
        judge: &Session<S>,
        first: &mut Section,
        against: &mut Against,
    ) -> Option<Section> {
        let revision = self.revision;
        let mut findings: Vec<Finding> = Vec::new();
        for mut finding in std::mem::take(&mut second.results.findings) {
            let is_the_new_ones = finding.failure.is_solver_failure();
            match judge.verdict_of(&judge.solvers[0], &finding.input) {
                Some(CaseVerdict::Passed { is_judged: true, .. }) => {
                    against.fixed_input = Some(finding.input)
                }
                _ if !is_the_new_ones => second.results.errors.push(finding.headline().into()),
                Some(CaseVerdict::Failed(_)) => findings.push(finding),
                _ => {
                    finding.add_remark(format!(
                        "`expected` is from {revision}; the brute force is too slow to say which is right"
                    ));
                    findings.push(finding);
                }
            }
        }
        let is_whole =
            against.fixed_input.is_none() && second.results.errors.is_empty() && findings.is_empty();
        against.agreed = is_whole.then(|| second.results.judged());
        let not_compared =
            |why: String| format!("the comparison with {revision} has ended early: {why}").into();
        first
            .results
            .warnings
            .extend(second.results.errors.drain(..).map(|error| not_compared(error.to_string())));
        // A difference that may be on an illegal input is in doubt, whichever search has met it.
        let has_a_new_input = |doubt: &Doubt| {
            doubt.example.as_ref().is_some_and(|example| {
                !matches!(
                    judge.verdict_of(&judge.solvers[0], &example.input),
                    Some(CaseVerdict::Passed { is_judged: true, .. })
                )
            })
        };
        second
            .results
            .doubts
            .drain(..)
            .filter(has_a_new_input)
            .for_each(|doubt| first.results.add_doubt(doubt));
        second.results.findings = findings;
        second.has_findings().then_some(second)
    }
}
