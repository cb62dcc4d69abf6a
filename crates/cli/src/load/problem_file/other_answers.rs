//! Weighs a wrong answer that looks like another right one, where there is no checker to tell.

use dissent_engine::execution::{Finding, Results};
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_exec::may_be_another_answer;

use super::keys::Settings;

const ADVICE: &str = "if several answers are right, give a --checker, which `dissent check --help` describes";

/// Such a finding stands only if a problem file, a statement or a flag says how outputs are judged. Otherwise it becomes a
/// doubt. Its input stays in the corpus, since that is legal either way.
pub fn weigh_other_answers(settings: &Settings, results: &mut Results) {
    if settings.checker.is_some() || settings.interactor.is_some() || settings.several_answers.is_some() {
        return;
    }
    if settings.is_judging_stated {
        for finding in results.findings.iter_mut().filter(|finding| looks_like_another_answer(finding)) {
            finding.add_remark(ADVICE.to_owned());
        }
        return;
    }
    for finding in Vec::from_iter(results.findings.extract_if(.., |it| looks_like_another_answer(it))) {
        let message = format!(
            "{} gives another output than expected, which is a bug if only one answer is right; \
             --several-answers=false says so, and {ADVICE}",
            finding.solver
        );
        results
            .add_doubt(Doubt { example: Some(finding.as_example()), ..Doubt::new(DoubtKind::Form, message) });
    }
}

fn looks_like_another_answer(Finding { failure, state_leak, .. }: &Finding) -> bool {
    let outputs = failure.expected.as_deref().zip(failure.actual.as_deref());
    failure.is_solver_failure()
        && failure.is_wrong_answer()
        && !state_leak
        && outputs.is_some_and(|(expected, actual)| may_be_another_answer(expected, actual))
}
