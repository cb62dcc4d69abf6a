//! Turns the engine's results into what the user gets: a summary, or a failure with its report.

use dissent_engine::diagnostic::Diagnostic;
use dissent_engine::execution::{CaseVerdict, Finding, Job, Results, judge_case, save_as_it_is};
use dissent_engine::oracle::{NotPassed, Role};
use dissent_engine::runner::RunFailure;
use dissent_engine::space::{Input, Space, read_all};
use dissent_engine::strategy::Origin;
use dissent_engine::verdict::{Doubt, Verdict};
use dissent_engine::work::with_backtraces;

use super::fatal_failure::FatalFailure;
use super::{Callee, Functions, printed_by};
use crate::outcome::{Failure, Outcome, Summary};

impl<S: Space> Functions<'_, S> {
    pub(super) fn judge_once(&self, cases: &[S::Case], source: &str) -> Outcome {
        let mut results = Results::default();
        let input = Input::new(self.space, cases);
        match judge_case(input, source, self.oracle, self.solvers) {
            Ok(CaseVerdict::Passed { is_judged, .. }) => {
                return Ok(Summary {
                    judged: is_judged.into(),
                    unjudged: (!is_judged).into(),
                    ..Summary::default()
                });
            }
            Ok(CaseVerdict::Failed(finding)) => results.findings.push(*finding),
            Err(NotPassed::Failed(failure)) => results.findings.push(self.finding(cases, *failure, source)),
            Err(not_passed) => results.errors.push(not_passed.to_string().into()),
        }
        self.outcome_of(results, false)
    }

    pub(super) fn as_given(&self, fatal: &FatalFailure, cases: &[S::Case], source: &str) -> Failure {
        let failure = fatal.callee.role().blame(RunFailure::new(fatal.reported_kind(), &fatal.detail));
        let (NotPassed::Failed(failure), false) = (failure, fatal.callee == Callee::Generator) else {
            return fatal.as_failure();
        };
        let finding = Finding {
            solver: self.name_of(fatal.callee).to_owned(),
            ..self.finding(cases, *failure, source)
        };
        self.failure_of(Results { findings: vec![finding], ..Results::default() }, false)
    }

    fn finding(&self, cases: &[S::Case], failure: dissent_engine::oracle::Failure, source: &str) -> Finding {
        let origin = Origin::Given(source.to_owned());
        Finding::new(&Input::new(self.space, cases), &self.solvers[0].name, failure, &origin)
    }

    pub(super) fn name_of(&self, callee: Callee) -> &str {
        &self.solvers[if let Callee::Solver(place) = callee { place } else { 0 }].name
    }

    /// The engine saves only a solver's failures. Here the reference is as much the user's own code.
    pub(super) fn with_references_saved(&self, job: &Job<S>, mut results: Results) -> Results {
        for finding in results.findings.iter_mut().filter(|finding| finding.failure.role == Role::Reference) {
            results.warnings.extend(save_as_it_is(job, finding).err());
        }
        results
    }

    pub(super) fn outcome_of(&self, results: Results, may_run_again: bool) -> Outcome {
        if results.verdict() != Verdict::Pass {
            return Err(self.failure_of(results, may_run_again));
        }
        let warnings = results.warnings.iter().map(|warning| self.worded(warning)).collect();
        let mut summary = Summary {
            judged: results.judged(),
            unjudged: results.unjudged(),
            warnings,
            ..Summary::default()
        };
        self.frontend.complete(&mut summary, &results);
        Ok(summary)
    }

    pub(super) fn failure_of(&self, results: Results, may_run_again: bool) -> Failure {
        let verdict = results.verdict();
        let report = |mut finding: Finding| {
            let printed = if may_run_again { self.run_once_more(&mut finding) } else { String::new() };
            self.frontend.report(&finding, &printed)
        };
        let (reports, found): (Vec<_>, Vec<_>) = results.findings.into_iter().map(report).unzip();
        let undecided = |doubt: Doubt| Diagnostic::At {
            place: Verdict::Undecided.name().to_owned(),
            cause: doubt.diagnostic.into(),
        };
        let remarks = [results.errors, results.doubts.into_iter().map(undecided).collect(), results.warnings];
        let remarks: Vec<String> = remarks.iter().flatten().map(|remark| self.worded(remark)).collect();
        let report = reports.join("\n") + &remarks.join("\n");
        Failure { verdict, report, found: found.into_iter().next().map(Box::new) }
    }

    /// Gives a panic its backtrace, and returns what the functions print if that has been hidden so far.
    fn run_once_more(&self, finding: &mut Finding) -> String {
        let Ok(cases) = read_all(self.space, finding.input.as_bytes()) else { return String::new() };
        let at = self.solvers.iter().position(|solver| solver.name == finding.solver).unwrap_or(0);
        let judge = || judge_case(Input::new(self.space, &cases), "", self.oracle, &self.solvers[at..=at]);
        let (verdict, printed) = printed_by(|| with_backtraces(judge));
        let again = match verdict {
            Ok(CaseVerdict::Failed(again)) => again.failure,
            Err(NotPassed::Failed(failure)) => *failure,
            _ => return printed,
        };
        if again.is_same_as(&finding.failure) {
            finding.failure.detail = again.detail;
        }
        printed
    }

    fn worded(&self, diagnostic: &Diagnostic) -> String {
        diagnostic.worded(&|advice| self.frontend.wording(advice))
    }
}
