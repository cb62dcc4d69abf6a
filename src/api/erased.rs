//! The tasks that a comparison or a model can be given. Nothing here knows the types of its inputs or answers.

use std::time::Duration;

use dissent_engine::diagnostic::{Advice, Diagnostic, EvidenceGap};
use dissent_engine::execution::{Finding, Job, Results, Run};
use dissent_engine::runner::Solver;
use dissent_engine::space::Input;
use dissent_engine::store::Corpus;
use dissent_engine::strategy::{Every, Given, Once, Origin};
use dissent_engine::task;
use dissent_engine::text::counted;
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_engine::work::FatalError;

use super::folder;
use super::options::Options;
use crate::judging::{BatchJudge, SolverRunner};
use crate::outcome::advice::for_a_comparison;
use crate::outcome::{Failure, Found, Outcome, Summary, tell};
use crate::process::{Call, Callee, Frontend, Functions, Guard, restart_of};
use crate::recorded::{Kind, Recorded, Recording, Subject};
use crate::report::{Report, Repro, Request};
use crate::settings::{SearchPlan, variable};

/// The CPU time of each job. A test suite has many comparisons, and a cheap one gets through some hundred thousand cases in this.
const USUAL_TIME: Duration = Duration::from_millis(400);
/// Real code in a debug build gets through few cases in that time, and its rarer bugs take some thousands.
const OVERTIME: (u64, Duration) = (10_000, Duration::from_secs(1));

pub struct Erased<'a> {
    pub subject: &'a dyn Subject,
    pub options: &'a Options,
}

impl Erased<'_> {
    pub fn check(&self) -> Outcome {
        let summary = self.unless_a_case_is_named(|functions, judge| {
            functions.search(&|job| self.search(job, judge, functions.guard.call()))
        })?;
        for warning in &summary.warnings {
            tell(&format!("warning in {}: {warning}", self.test()));
        }
        Ok(summary)
    }

    pub fn fuzz(&self, bytes: &[u8]) -> Result<(), Failure> {
        self.with_functions(Call::any(self.options.site.function), |functions, _| functions.fuzz(bytes))
    }

    pub fn prove(&self, most: u64) -> Result<u64, Failure> {
        let mut is_proved = false;
        let summary = self.unless_a_case_is_named(|functions, judge| {
            is_proved = true;
            judge.reach.lift_limits();
            functions.run(&|job| {
                let mut run = Run::new(job);
                self.try_examples(&mut run);
                let of_examples = run.shrink_and_save();
                if !of_examples.is_clean() {
                    return Ok(of_examples);
                }
                Ok(task::exhaust(
                    job,
                    &Every::new(job.space.every_case(), most, self.options.settings.jobs()),
                ))
            })
        })?;
        if is_proved {
            tell(&format!("{} is proved on all {}", self.test(), counted(summary.judged, "input")));
        }
        Ok(summary.judged)
    }

    fn search(&self, job: &Job<Recorded>, judge: &BatchJudge, call: &Call) -> Result<Results, Diagnostic> {
        let mut settings = self.options.settings;
        if restart_of(call).is_some_and(|restart| restart.has_one_job) {
            settings.jobs = Some(1);
        }
        let SearchPlan { plan, mut budget, cpu_clock } = settings.search(USUAL_TIME)?;
        budget.overtime = budget.is_default.then_some(OVERTIME);
        job.space.long_cases.begin(plan);
        judge.reach.give_time_back_to(cpu_clock);
        let mut results =
            task::check_after(&Job { budget, ..*job }, plan, budget, true, |run| self.try_examples(run));
        // The engine sees the answers only of batches that were judged whole.
        let is_refuted = |warning: &Diagnostic| {
            matches!(warning, Diagnostic::LittleEvidence { gap: EvidenceGap::SameAnswers { .. }, .. })
                && judge.has_different_answers()
        };
        results.warnings.retain(|warning| !is_refuted(warning));
        if plan.cases != Some(0) && results.is_clean() {
            for gap in self.gaps(job.space, judge) {
                match budget.is_default {
                    true => results.add_doubt(Doubt::new(DoubtKind::Evidence, gap)),
                    false => results.warnings.push(gap.into()),
                }
            }
        }
        Ok(results)
    }

    /// What a search has left untried that the engine does not know of.
    fn gaps(&self, space: &Recorded, judge: &BatchJudge) -> Vec<String> {
        let operations = if self.subject.kind() == Kind::Model { self.subject.labels() } else { Vec::new() };
        let unused = space.statistics.unused(&operations).into_iter();
        let only_panics =
            (!judge.has_an_answer()).then(|| "both sides panic on every input that was tried".to_owned());
        unused
            .map(|name| format!("no step was `{name}`; can its precondition hold?"))
            .chain(only_panics)
            .collect()
    }

    fn try_examples(&self, run: &mut Run<Recorded>) {
        let Job { space, oracle, .. } = *run.job();
        for number in 0..self.subject.examples() {
            let origin = Origin::Given(format!("example {}", number + 1));
            let given = &Given::new(vec![Recording::Example(number)], origin);
            run.follow_despite_error(&Once { space, given, oracle }, &run.open_solvers());
        }
    }

    /// Does `work`, or what `DISSENT_CASE` asks for in its place.
    fn unless_a_case_is_named(
        &self,
        work: impl FnOnce(&Functions<Recorded>, &BatchJudge) -> Outcome,
    ) -> Outcome {
        self.options.corpus.get_or_init(|| folder::next_of_the_test(self.options.site));
        let call = Call::next(self.options.site.function);
        let repro = variable("DISSENT_CASE", Repro::parse).map_err(Failure::error)?;
        let request = repro.map_or(Ok(Request::None), |repro| repro.request_to(&self.test(), &call));
        self.with_functions(call, |functions, judge| match request.map_err(Failure::error)? {
            Request::None => work(functions, judge),
            Request::Repeat { cases, needs_an_answer } => self.repeat(functions, &cases, needs_an_answer),
            Request::Skip => Ok(Summary::default()),
        })
    }

    fn repeat(&self, functions: &Functions<Recorded>, cases: &[Recording], needs_an_answer: bool) -> Outcome {
        let summary = functions.judge(cases, "DISSENT_CASE")?;
        let input = crate::recorded::input_in(Input::new(functions.space, cases).text());
        if summary.judged == 0 && needs_an_answer {
            return Err(Failure::error(format!(
                "the reference does not reach the input of DISSENT_CASE, {input}"
            )));
        }
        let result = if summary.judged == 0 { "no longer crashes or hangs" } else { "passes" };
        tell(&format!(
            "{} {result} on the input of DISSENT_CASE, and has not searched: {input}",
            self.test()
        ));
        Ok(summary)
    }

    fn test(&self) -> String {
        folder::test(self.options.site)
    }

    fn with_functions<R>(&self, call: Call, work: impl FnOnce(&Functions<Recorded>, &BatchJudge) -> R) -> R {
        let Options { settings, solvers, rules, .. } = self.options;
        let guard = &Guard::new(call, settings);
        let space = &Recorded::new(self.subject, guard);
        let judge = &BatchJudge::new(self.subject, guard, settings.time_limit, *rules);
        judge.reach.restart_with(restart_of(guard.call()).map_or(&[], |restart| &restart.slow_inputs), space);
        let solver = |(place, name): (usize, &String)| {
            Solver::new(if name.is_empty() { "solver" } else { name }, SolverRunner { judge, place })
        };
        let solvers: Vec<_> = solvers.iter().enumerate().map(solver).collect();
        let frontend = &ComparisonFrontend { erased: self, space, judge, call: guard.call() };
        work(&Functions { space, oracle: judge, solvers: &solvers, guard, frontend }, judge)
    }
}

struct ComparisonFrontend<'p, 'a> {
    erased: &'p Erased<'p>,
    space: &'p Recorded<'a>,
    judge: &'p BatchJudge<'a>,
    call: &'p Call,
}

impl<'a> Frontend<Recorded<'a>> for ComparisonFrontend<'_, 'a> {
    fn corpus(&self) -> Corpus {
        let Options { corpus, site, .. } = self.erased.options;
        // A fuzz target makes its comparison anew for each input, and they all share the test's first folder.
        let folder = corpus.get().cloned().unwrap_or_else(|| folder::first_of_the_test(*site));
        // An answer's `Debug` text cannot be read back, or held to a tolerance.
        Corpus { keeps_answers: false, ..Corpus::at(folder) }
    }

    fn case_from_bytes(&self, bytes: &[u8]) -> Result<Option<Recording>, FatalError> {
        self.space.case_from_bytes(bytes)
    }

    fn call_alone(&self, input: &Input<Recorded<'a>>, callee: Callee) -> Option<String> {
        self.judge.call_alone(input, callee)
    }

    fn wording(&self, advice: Advice) -> Option<String> {
        for_a_comparison(advice)
    }

    fn report(&self, finding: &Finding, printed: &str) -> (String, Found) {
        let options = self.erased.options;
        let finding = &Finding {
            cut_short: finding.cut_short || self.space.shrink_budget.has_run_out(),
            ..finding.clone()
        };
        Report {
            finding,
            printed,
            reference: &options.reference,
            tolerance: options.rules.tolerance,
            as_an_example: &|input| self.erased.subject.as_an_example(input),
            repro: Repro::of(&self.erased.test(), self.call, finding),
            file: options.site.place.file().as_ref(),
        }
        .written()
    }

    fn complete(&self, summary: &mut Summary, results: &Results) {
        // Every solver is run on the same inputs.
        summary.unjudged = results.tallies.iter().map(|tally| tally.total().unjudged).max().unwrap_or(0);
        self.space.statistics.add_to(summary, &self.erased.subject.labels());
        summary.warnings.extend(self.judge.reach.warning());
    }
}
