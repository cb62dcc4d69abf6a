//! Asks a judge again before a solver is blamed for disagreeing with it.

use std::time::Duration;

use crate::execution::Job;
use crate::execution::trial::Trial;
use crate::oracle::{Effort, Expected, Fault, Judge, Role, Stop};
use crate::runner::{Answers, Kind, Mode};
use crate::space::Space;
use crate::text::same_tokens;
use crate::work::Budget;

/// A reference that is wrong one time in four gives one wrong answer so often in a row once in 260,000
/// times. A slow one is asked at least half as often, unless that would outlast the budget.
const ASKINGS: usize = 8;
const ASKING_TIME: Duration = Duration::from_secs(3);

/// The judge's own failure, if it now gives another result for `cases`. Speculation is enough to tell whether shrinking
/// is worth the time.
pub fn contradiction<S: Space>(job: &Job<S>, cases: &[S::Case], fault: &Fault, mode: Mode) -> Option<Fault> {
    let ask = || job.trial(cases, Effort::Thorough, mode);
    let said = fault.expected.as_deref()?;
    if !fault.is_solvers() || !matches!(fault.judge, Some(Judge::Reference | Judge::Certificate)) {
        return None;
    }
    let condemned = fault.actual.as_deref().filter(|_| fault.is_wrong_answer());
    let acquits = |trial: &Trial<S>| {
        let (Some(actual), Some(now)) = (condemned, trial.expected.text()) else { return Ok(()) };
        // As text, two values that differ may be the same.
        let is_lost_in_text = matches!(trial.expected, Expected::Each(_)) && same_tokens(said, actual);
        if !is_lost_in_text && trial.accepts(&Answers::Text(actual.to_owned())) {
            return Err(change_of_mind(said, &now).into());
        }
        Ok(())
    };
    match ask_repeatedly(job.budget, ask, acquits) {
        // A time-out of a judge that was close to its limit is not a different answer.
        Err(Stop::Fault(fault)) if fault.kind != Kind::Timeout => Some(*fault),
        _ => None,
    }
}

/// Whether the judge would reject the expected output too.
pub fn rejects_its_own<S: Space>(job: &Job<S>, cases: &[S::Case], fault: &Fault) -> bool {
    let Some(said) =
        fault.expected.as_deref().filter(|said| fault.is_wrong_answer() && !said.trim().is_empty())
    else {
        return false;
    };
    let Ok(trial) = job.trial(cases, Effort::Thorough, Mode::Isolated) else { return true };
    // Values are compared with values, since a set may print in another order each time.
    let own = match trial.expected {
        Expected::Each(_) => job
            .trial(cases, Effort::Thorough, Mode::Isolated)
            .ok()
            .and_then(|again| again.expected.into_answers()),
        _ => None,
    };
    !trial.accepts(&own.unwrap_or_else(|| Answers::Text(said.to_owned())))
}

pub fn is_accepted<S: Space>(job: &Job<S>, cases: &[S::Case], output: &str) -> bool {
    job.trial(cases, Effort::Thorough, Mode::Isolated)
        .is_ok_and(|trial| trial.accepts(&Answers::Text(output.to_owned())))
}

/// The right output, if the judge knows it and says the same each time.
pub fn steady_answer<S: Space>(job: &Job<S>, cases: &[S::Case]) -> Result<Option<String>, Stop> {
    ask_repeatedly(job.budget, || job.trial(cases, Effort::Thorough, Mode::Isolated), |_| Ok(()))
}

fn ask_repeatedly<'t, S: Space + 't>(
    budget: Budget,
    ask: impl Fn() -> Result<Trial<'t, S>, Stop>,
    check: impl Fn(&Trial<S>) -> Result<(), Stop>,
) -> Result<Option<String>, Stop> {
    let deadline = budget.deadline(ASKING_TIME);
    let first = ask()?;
    let Some(said) = first.expected.text() else { return Ok(None) };
    check(&first)?;
    let is_due = |&asked: &usize| !deadline.has_passed() || (asked < ASKINGS / 2 && !budget.is_spent());
    for _ in (1..ASKINGS).take_while(is_due) {
        let again = ask()?;
        check(&again)?;
        let Some(answers) = again.expected.into_answers() else { continue };
        // A problem may have several right answers.
        if !same_tokens(&said, &answers.text()) && !first.accepts(&answers) {
            return Err(change_of_mind(&said, &answers.text()).into());
        }
    }
    Ok(Some(said.into_owned()))
}

fn change_of_mind(said: &str, now: &str) -> Fault {
    let (role, detail) = match same_tokens(said, now) {
        true => (Role::Checker, "it rejects an output in one run, and accepts it in another"),
        false => (Role::Reference, "it answers the same input differently from run to run"),
    };
    let actual = (role == Role::Reference).then(|| now.to_owned());
    Fault { role, expected: Some(said.to_owned()), actual, ..Fault::new(Kind::WrongAnswer, detail) }
}
