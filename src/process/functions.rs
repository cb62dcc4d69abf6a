//! A user's functions as a job for the engine. `Harness`, `Comparison` and `Model` all come down to this.

use std::sync::atomic::Ordering::Relaxed;

use dissent_engine::diagnostic::{Advice, Diagnostic};
use dissent_engine::execution::{CaseVerdict, Finding, Job, Results, judge_case, save_as_it_is};
use dissent_engine::oracle::{NotPassed, Role, SharedOracle};
use dissent_engine::runner::{RunFailure, Solver};
use dissent_engine::space::{Input, Space, read_all};
use dissent_engine::store::Corpus;
use dissent_engine::strategy::{Given, Origin};
use dissent_engine::task;
use dissent_engine::verdict::{Doubt, Verdict};
use dissent_engine::work::{FatalError, STACK, on_stack, with_backtraces};

use super::child::{self, Task};
use super::death::Death;
use super::printing::{self, OutputLocks};
use super::{Guard, fuzzing};
use crate::api::{Failure, Found, Outcome, Summary};
use crate::judging::Culprit;

/// What differs between a problem with a format of its own and a comparison.
pub trait Frontend<S: Space>: Sync {
    fn corpus(&self) -> Corpus;

    /// The case that a fuzzer's bytes stand for, if any.
    fn case_from_bytes(&self, bytes: &[u8]) -> Result<Option<S::Case>, FatalError>;

    /// Calls one function on one case, without watching it.
    fn call_alone(&self, input: &Input<S>, culprit: Culprit);

    fn wording(&self, advice: Advice) -> Option<String>;

    /// `printed` is what the functions print on the finding's input.
    fn report(&self, finding: &Finding, printed: &str) -> (String, Found);

    /// Adds what the engine does not know to the summary of a pass.
    fn complete(&self, summary: &mut Summary, results: &Results);
}

pub struct Functions<'a, S: Space> {
    pub space: &'a S,
    pub oracle: SharedOracle<'a, S>,
    pub solvers: &'a [Solver<'a, S>],
    pub guard: &'a Guard,
    pub frontend: &'a dyn Frontend<S>,
}

type Work<'w, S> = &'w dyn Fn(&Job<S>) -> Result<Results, Diagnostic>;

impl<S: Space> Functions<'_, S> {
    pub fn run(&self, work: Work<S>) -> Outcome {
        self.in_turn(work, || self.run_quietly(work))
    }

    /// Like [`run`](Self::run), but `dissent fuzz --test` has libFuzzer go on from a pass.
    pub fn search(&self, work: Work<S>) -> Outcome {
        self.in_turn(work, || fuzzing::go_on_from(self.run_quietly(work), self.guard.call(), self.frontend))
    }

    /// Runs the case that `bytes` stand for on this thread. If it fails, it is shrunk and saved.
    pub fn fuzz(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.in_turn(&|_| Err("a fuzz target has no search".into()), || self.fuzz_here(bytes)).map(drop)
    }

    /// Runs an input once on this thread, and neither shrinks nor saves it. `source` says where it is from.
    pub fn judge(&self, cases: &[S::Case], source: &str) -> Outcome {
        self.guard.keeps_the_input.store(true, Relaxed);
        let judged = with_backtraces(|| self.judge_once(cases, source));
        let outcome = match self.guard.take_death() {
            Some(death) => Err(self.as_given(&death, cases, source)),
            None => judged,
        };
        self.guard.keeps_the_input.store(false, Relaxed);
        outcome
    }

    /// A child takes the outcomes of earlier calls from its parent, and ends with the call that is its task.
    fn in_turn(&self, work: Work<S>, usual: impl FnOnce() -> Outcome) -> Outcome {
        let call = self.guard.call();
        let outcome = child::earlier_outcome(call).unwrap_or_else(|| match child::task_of(call) {
            None => usual(),
            Some(Task::Run) => self.run_here(work),
            Some(Task::Shrink(death)) => self.examine(&death),
            Some(Task::Fuzz(campaign)) => campaign.run(call, &|bytes| self.fuzz_here(bytes)),
        });
        child::finish_if_it_is_the_task(call, &outcome);
        call.remember(&outcome);
        outcome
    }

    /// The test runner would show all that is printed in a search, so that is left to a child.
    fn run_quietly(&self, work: Work<S>) -> Outcome {
        let in_a_child = printing::is_likely(self).then(|| child::outcome_of(self.guard.call(), &Task::Run));
        in_a_child.flatten().unwrap_or_else(|| self.run_here(work))
    }

    fn run_here(&self, work: Work<S>) -> Outcome {
        let output_locks = OutputLocks::new();
        loop {
            let corpus = &self.frontend.corpus();
            let outcome = on_stack(STACK, || {
                let job = &self.job(corpus);
                let results =
                    work(job).unwrap_or_else(|error| Results { errors: vec![error], ..Results::default() });
                self.outcome_of(self.with_references_saved(job, results), true)
            });
            let Some(death) = self.guard.take_death() else { return outcome };
            match self.after(&death) {
                Err(failure) if output_locks.are_free() => return Err(failure),
                Err(failure) => self.guard.end_the_program(failure),
                Ok(_) => self.guard.ignores_memory.store(true, Relaxed),
            }
        }
    }

    fn fuzz_here(&self, bytes: &[u8]) -> Outcome {
        let case = self.frontend.case_from_bytes(bytes);
        let judged = match &case {
            Ok(Some(case)) => self.judge_once(std::slice::from_ref(case), "a fuzzer's bytes"),
            Ok(None) => Ok(Summary::default()),
            Err(fatal) => Err(Failure::error(fatal)),
        };
        match (self.guard.take_death(), judged, case) {
            (Some(death), ..) => self.after(&death),
            (None, Err(unshrunk), Ok(Some(case))) => {
                let given = &Given::new(vec![case], Origin::Given("a fuzzer's bytes".to_owned()));
                Err(self.run_here(&|job| task::shrink(job, given)).err().unwrap_or(unshrunk))
            }
            (None, judged, _) => judged,
        }
    }

    /// Has the input of a dead call shrunk. It is a pass if the call was not to blame for the memory.
    fn after(&self, death: &Death) -> Outcome {
        if !self.guard.may_shrink(death) {
            return Err(death.as_failure());
        }
        child::outcome_of(self.guard.call(), &Task::Shrink(death.clone()))
            .unwrap_or_else(|| self.examine(death))
    }

    #[cfg(not(unix))]
    fn examine(&self, death: &Death) -> Outcome {
        Err(death.as_failure())
    }

    pub(super) fn job<'j>(&'j self, corpus: &'j Corpus) -> Job<'j, S> {
        let of_the_first = Job::of_one(self.space, self.oracle, &self.solvers[0], corpus);
        Job { solvers: self.solvers, monitor: &self.guard.monitor, ..of_the_first }
    }

    fn judge_once(&self, cases: &[S::Case], source: &str) -> Outcome {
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

    fn as_given(&self, death: &Death, cases: &[S::Case], source: &str) -> Failure {
        let failure = death.culprit.role().blame(RunFailure::new(death.reported_kind(), &death.detail));
        let (NotPassed::Failed(failure), false) = (failure, death.culprit == Culprit::Generator) else {
            return death.as_failure();
        };
        let finding = Finding {
            solver: self.name_of(death.culprit).to_owned(),
            ..self.finding(cases, *failure, source)
        };
        self.failure_of(Results { findings: vec![finding], ..Results::default() }, false)
    }

    fn finding(&self, cases: &[S::Case], failure: dissent_engine::oracle::Failure, source: &str) -> Finding {
        let origin = Origin::Given(source.to_owned());
        Finding::new(&Input::new(self.space, cases), &self.solvers[0].name, failure, &origin)
    }

    pub(super) fn name_of(&self, culprit: Culprit) -> &str {
        &self.solvers[if let Culprit::Solver(place) = culprit { place } else { 0 }].name
    }

    /// The engine saves only a solver's failures. Here the reference is as much the user's own code.
    fn with_references_saved(&self, job: &Job<S>, mut results: Results) -> Results {
        for finding in results.findings.iter_mut().filter(|finding| finding.failure.role == Role::Reference) {
            results.warnings.extend(save_as_it_is(job, finding).err());
        }
        results
    }

    fn outcome_of(&self, results: Results, may_run_again: bool) -> Outcome {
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
        let (verdict, printed) = printing::printed_by(|| with_backtraces(judge));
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
