//! Asks a judge again before a solver is blamed for disagreeing with it.

use std::time::Duration;

use crate::execution::Job;
use crate::execution::trial::Trial;
use crate::oracle::{Expected, Failure, Judge, JudgingLevel, NotPassed, Role};
use crate::runner::{Answers, FailureKind, Mode};
use crate::space::Space;
use crate::text::same_tokens;
use crate::work::Budget;

/// A judge is asked this many times. One that is wrong one time in four then goes unnoticed once in 65,536 times.
/// A slow judge is asked half as often. Once the budget is spent, it is asked only for a short time more.
pub const JUDGE_REPEATS: usize = 8;
const JUDGE_REPEAT_TIME: Duration = Duration::from_secs(3);
const TIME_BEYOND_THE_BUDGET: Duration = Duration::from_secs(1);

/// The judge's own failure, if it now gives another result for `cases`. Speculation is enough to tell whether shrinking
/// is worth the time.
pub fn contradiction<S: Space>(
    job: &Job<S>,
    cases: &[S::Case],
    failure: &Failure,
    mode: Mode,
) -> Option<Failure> {
    let ask = || job.trial(cases, JudgingLevel::Thorough, mode);
    let said = failure.expected.as_deref()?;
    if !failure.is_solver_failure() || !matches!(failure.judge, Some(Judge::Reference | Judge::Certificate)) {
        return None;
    }
    let rejected_output = failure.actual.as_deref().filter(|_| failure.is_wrong_answer());
    let keeps_to_it = |trial: &Trial<S>| {
        let Some(now) = trial.expected.text() else { return Ok(()) };
        let accepts = |output: &str| trial.accepts(&Answers::Text(output.to_owned()));
        // As text, two values that differ may be the same, and two that are equal may differ.
        let has_values = matches!(trial.expected, Expected::Each(_));
        let now_accepts = rejected_output
            .is_some_and(|actual| !(has_values && same_tokens(said, actual)) && accepts(actual));
        if now_accepts || !(has_values || same_tokens(said, &now) || accepts(said)) {
            return Err(unsteady_judge(said, &now).into());
        }
        Ok(())
    };
    // Speculative runs stay on one thread, since starting another warm process costs more than it saves.
    let threads = if mode == Mode::Isolated { job.runs_at_once.min(JUDGE_REPEATS / 2) } else { 1 };
    let shares = vec![JUDGE_REPEATS.div_ceil(threads); threads];
    let asked = job.side_by_side(&shares, |&repeats| ask_repeatedly(job.budget, repeats, ask, keeps_to_it));
    asked.into_iter().find_map(|result| match result {
        // A time-out of a judge that was close to its limit is not a different answer.
        Err(NotPassed::Failed(failure)) if failure.kind != FailureKind::Timeout => Some(*failure),
        _ => None,
    })
}

/// Whether the judge would reject the expected output too. If the input cannot be judged again, as after a signal, nothing
/// shows that it would.
pub fn rejects_its_own<S: Space>(job: &Job<S>, cases: &[S::Case], failure: &Failure) -> bool {
    let Some(said) =
        failure.expected.as_deref().filter(|said| failure.is_wrong_answer() && !said.trim().is_empty())
    else {
        return false;
    };
    let Ok(trial) = job.trial(cases, JudgingLevel::Thorough, Mode::Isolated) else { return false };
    // Values are compared with values, since a set may print in another order each time.
    let own = match trial.expected {
        Expected::Each(_) => job
            .trial(cases, JudgingLevel::Thorough, Mode::Isolated)
            .ok()
            .and_then(|again| again.expected.into_answers()),
        _ => None,
    };
    matches!(
        trial.objection(&own.unwrap_or_else(|| Answers::Text(said.to_owned()))),
        Ok(Some(_)) | Err(NotPassed::Failed(_))
    )
}

pub fn is_accepted<S: Space>(job: &Job<S>, cases: &[S::Case], output: &str) -> bool {
    job.trial(cases, JudgingLevel::Thorough, Mode::Isolated)
        .is_ok_and(|trial| trial.accepts(&Answers::Text(output.to_owned())))
}

/// The right output, if the judge knows it and says the same each time.
pub fn steady_answer<S: Space>(job: &Job<S>, cases: &[S::Case]) -> Result<Option<String>, NotPassed> {
    ask_repeatedly(
        job.budget,
        JUDGE_REPEATS,
        || job.trial(cases, JudgingLevel::Thorough, Mode::Isolated),
        |_| Ok(()),
    )
}

fn ask_repeatedly<'t, S: Space + 't>(
    budget: Budget,
    repeats: usize,
    ask: impl Fn() -> Result<Trial<'t, S>, NotPassed>,
    check: impl Fn(&Trial<S>) -> Result<(), NotPassed>,
) -> Result<Option<String>, NotPassed> {
    let start = budget.now();
    let first = ask()?;
    let Some(said) = first.expected.text() else { return Ok(None) };
    check(&first)?;
    let is_due = |&asked: &usize| match budget.is_spent() {
        true => budget.since(start) < TIME_BEYOND_THE_BUDGET,
        false => budget.since(start) < JUDGE_REPEAT_TIME || asked < repeats / 2,
    };
    for _ in (1..repeats).take_while(is_due) {
        let again = ask()?;
        check(&again)?;
        let Some(answers) = again.expected.into_answers() else { continue };
        // A problem may have several right answers.
        if !same_tokens(&said, &answers.text()) && !first.accepts(&answers) {
            return Err(unsteady_judge(&said, &answers.text()).into());
        }
    }
    Ok(Some(said.into_owned()))
}

fn unsteady_judge(said: &str, now: &str) -> Failure {
    let (role, detail) = match same_tokens(said, now) {
        true => (Role::Checker, "it rejects an output in one run, and accepts it in another"),
        false => (Role::Reference, "it answers the same input differently from run to run"),
    };
    let actual = (role == Role::Reference).then(|| now.to_owned());
    Failure {
        role,
        expected: Some(said.to_owned()),
        actual,
        ..Failure::new(FailureKind::WrongAnswer, detail)
    }
}
