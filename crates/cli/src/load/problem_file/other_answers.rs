//! Weighs a wrong answer that looks like another right one, where there is no checker to tell.

use dissent_engine::execution::{Finding, Results};
use dissent_exec::may_be_another_answer;

use super::keys::Settings;

pub const GIVE_A_CHECKER: &str = "give a --checker: a program that is run as `CHECKER INPUT OUTPUT EXPECTED`, with three \
                                  files, and exits with 0 to accept or 1 to reject";

/// The first finding, if all look like other right answers and nothing says that there is only one.
pub fn sign_of_several_answers<'r>(settings: &Settings, results: &'r Results) -> Option<&'r Finding> {
    let is_a_sign = is_open(settings)
        && !is_taken_at_its_word(settings)
        && results.findings.iter().all(looks_like_another_answer);
    results.findings.first().filter(|_| is_a_sign)
}

/// Adds the advice to those findings that stand although they look like other right answers.
pub fn advise_a_checker(settings: &Settings, results: &mut Results) {
    let findings =
        results.findings.iter_mut().filter(|it| is_open(settings) && looks_like_another_answer(it));
    findings.for_each(|it| it.add_remark(format!("if several answers are right, {GIVE_A_CHECKER}")));
}

/// A problem file or a statement would have said so if there were several answers. Unread rules come from a statement.
fn is_taken_at_its_word(settings: &Settings) -> bool {
    settings.has_a_file_or_statement || !settings.unread.is_empty()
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
