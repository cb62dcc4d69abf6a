//! Weighs a wrong answer that looks like another right one, where there is no checker to tell.

use dissent_engine::execution::{Finding, Results};
use dissent_exec::may_be_another_answer;

use super::keys::Settings;

const ADVICE: &str = "if several answers are right, give a --checker, which `dissent check --help` describes";

/// Whether a finding looks like another right answer, and nothing says that there is only one.
pub fn suggest_several_answers(settings: &Settings, results: &Results) -> bool {
    is_open(settings)
        && !settings.has_a_file_or_statement
        && results.findings.iter().any(looks_like_another_answer)
}

/// A problem file or a statement that does not mention several answers is taken at its word, so the finding stands.
pub fn advise_a_checker(settings: &Settings, results: &mut Results) {
    let findings =
        results.findings.iter_mut().filter(|_| is_open(settings) && settings.has_a_file_or_statement);
    findings.filter(|it| looks_like_another_answer(it)).for_each(|it| it.add_remark(ADVICE.to_owned()));
}

fn is_open(settings: &Settings) -> bool {
    settings.checker.is_none() && settings.interactor.is_none() && settings.several_answers.is_none()
}

fn looks_like_another_answer(Finding { failure, state_leak, .. }: &Finding) -> bool {
    let outputs = failure.expected.as_deref().zip(failure.actual.as_deref());
    failure.is_wrong_answer()
        && !state_leak
        && outputs.is_some_and(|(expected, actual)| may_be_another_answer(expected, actual))
}
