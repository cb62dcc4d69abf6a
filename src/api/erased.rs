//! The tasks that a comparison or a model can be given. Nothing here knows the types of its inputs or answers.

use std::time::{Duration, Instant};

use dissent_engine::diagnostic::{Diagnostic, EvidenceGap};
use dissent_engine::execution::{Job, Results, Run};
use dissent_engine::runner::Solver;
use dissent_engine::space::Input;
use dissent_engine::strategy::{Every, Given, Once, Origin};
use dissent_engine::task;
use dissent_engine::text::counted;
use dissent_engine::verdict::{Doubt, DoubtKind};

use super::folder;
use super::frontend::ComparisonFrontend;
use super::options::Options;
use crate::judging::{BatchJudge, SolverRunner};
use crate::outcome::{Failure, Outcome, Summary, tell};
use crate::process::{Call, FailedInput, Functions, Guard, restart_of};
use crate::recorded::{Kind, Recorded, Recording, Subject};
use crate::report::{Repro, Request, shown_inputs};
use crate::settings::{SearchPlan, variable};

/// The CPU time of each job. A test suite has many comparisons, and a cheap one gets through some hundred thousand cases in this.
const USUAL_TIME: Duration = Duration::from_millis(400);
/// Real code in a debug build gets through few cases in that time, and its rarer bugs take some thousands.
const OVERTIME: (u64, Duration) = (10_000, Duration::from_secs(1));
/// The repro of a flaky finding runs its input up to this many more times, and for this long.
const MOST_REPEATS: u32 = 10_000;
const TIME_FOR_REPEATS: Duration = Duration::from_secs(2);

pub struct Erased<'a> {
    pub subject: &'a dyn Subject,
    pub options: &'a Options,
}

impl Erased<'_> {
    pub fn check(&self) -> Outcome {
        let summary = self.unless_a_case_is_named(|functions, judge| {
            functions.search(&|job| match functions.replay_sequences()? {
                Some(failed) => Ok(failed),
                None => self.search(job, judge, functions.guard.call()),
            })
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
        // Replaying reports an entry that cannot be read.
        let entries = job.corpus.entries().unwrap_or_default();
        entries
            .iter()
            .flat_map(FailedInput::in_entry)
            .for_each(|failed| judge.reach.shorten_limit_if_no_answer_is_needed(&failed));
        let mut results = task::check_after(&Job { budget, ..*job }, plan, budget, true, None, |run| {
            self.try_examples(run)
        });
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
            Request::Repeat(repro) => self.repeat(functions, judge, &repro),
            Request::Skip => Ok(Summary::default()),
        })
    }

    fn repeat(&self, functions: &Functions<Recorded>, judge: &BatchJudge, repro: &Repro) -> Outcome {
        let cases = &repro.cases();
        if repro.is_unjudged {
            judge.reach.need_no_answers_to(cases);
        }
        let start = Instant::now();
        let summary = functions.judge(cases, "DISSENT_CASE")?;
        for _ in (0..MOST_REPEATS).take_while(|_| repro.is_flaky && start.elapsed() < TIME_FOR_REPEATS) {
            functions.judge(cases, "DISSENT_CASE")?;
        }
        let input = shown_inputs(Input::new(functions.space, cases).text());
        if summary.judged == 0 && !repro.is_unjudged {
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

    pub(super) fn test(&self) -> String {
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
