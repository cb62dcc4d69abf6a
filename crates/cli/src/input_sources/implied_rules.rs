//! A generator may keep a rule that the statement's story only implies. An input from the statement that breaks such a
//! rule is illegal, so a failure on it must not be a finding.

use dissent_engine::execution::Finding;
use dissent_engine::space::SeenRanges;
use dissent_engine::verdict::{Doubt, DoubtKind, Verdict};

use super::InputSource;
use crate::load::{AnySubject, turn_into_doubts};
use crate::report::{InputsFrom, Section};

const MAY_BREAK_A_RULE: &str = "on an input within the generator's ranges, although the generator's own inputs pass. The input \
                                may break a rule that the generator keeps and that was not read from the statement. If it does, \
                                give --input '' to try only the generator's inputs, and delete the saved last.in. If it is legal, \
                                fix the solution; --generator '' makes this a finding";

/// Whether the section's failure would be a doubt, should the generator's inputs pass.
pub fn depends_on(generator: &InputSource, section: &Section) -> bool {
    section.inputs_from == Some(InputsFrom::Statement)
        && section.verdict() == Verdict::Fail
        && section.results.findings.iter().all(|finding| may_break_a_rule_of(generator, finding))
}

/// If none of the generator's inputs has failed, the statement's findings within its ranges become doubts.
pub fn doubt_findings(generator: &InputSource, sections: &mut [Section]) {
    let of_the_generator = || sections.iter().filter(|it| it.inputs_from == Some(InputsFrom::Generator));
    if of_the_generator().next().is_none() || !of_the_generator().all(|it| it.results.is_clean()) {
        return;
    }
    for section in sections.iter_mut().filter(|section| section.inputs_from == Some(InputsFrom::Statement)) {
        let is_in_doubt = |finding: &Finding| may_break_a_rule_of(generator, finding);
        turn_into_doubts(&mut section.results, is_in_doubt, |Finding { solver, failure, .. }| {
            Doubt::new(DoubtKind::Legality, format!("{solver} fails ({}) {MAY_BREAK_A_RULE}", failure.kind))
        });
    }
}

/// Whether a new finding is within the ranges of the generator's outputs, and no validator has accepted it. The generator
/// would most likely make such an input, if it were legal.
fn may_break_a_rule_of(generator: &InputSource, finding: &Finding) -> bool {
    let AnySubject::Opaque(subject) = &generator.subject else { return false };
    finding.failure.is_solver_failure()
        && !finding.is_replayed
        && subject.validator(false).is_ok_and(|validator| validator.is_none())
        && subject.space().beyond(&finding.input).is_none()
}
