//! Holds a package's validators and its stored tests to the limits of its input.

mod too_strict;
mod unreached;
mod violations;

use dissent_engine::execution::{Finding, Results};
use dissent_engine::oracle::{NotPassed, Role};
use dissent_engine::space::read_all;
use dissent_engine::verdict::{Doubt, DoubtKind, Example};
use dissent_engine::work::FatalError;
use dissent_exec::Validator;
use dissent_format::Described;
use dissent_infer::GUESS_MARK;
use dissent_packages::JudgeFinding;

pub use unreached::{unreached_by_the_statement, unreached_by_the_validators};

use super::OpenPackage;
use super::statement::{Contradiction, StatedInputs, StatementReading};
use crate::load::doubted::turn_into_doubts;

/// The first input that the statement forbids and the validators accept. It is a doubt instead of a finding if a sentence
/// that was not understood may allow it, or if it is a stored test and there is no validator to blame. Validators that
/// are stricter than the statement are a doubt too.
pub fn validator_finding(
    open_package: &OpenPackage,
) -> Result<(Option<JudgeFinding>, Option<Doubt>), FatalError> {
    let validators = open_package.judges.validators().map_err(FatalError::new)?;
    let (stated, accepted) = match (open_package.statement(), validators.complete()) {
        (StatementReading::Kept(stated), Some(validator)) => {
            (stated, first_accepted(validator, violations::of(stated))?.map(|found| (found, None)))
        }
        (StatementReading::Contradicted(stated, Contradiction { test, sentence }), Some(validator)) => {
            let (package, test) = (&open_package.package, &open_package.package.tests[*test]);
            let input = package.text_of(&test.input).map_err(FatalError::new)?;
            let objection = format!(
                "{sentence}\n{}, {}",
                test.name,
                objection_of(&stated.space, &input).unwrap_or_default()
            );
            (
                stated,
                first_accepted(validator, [(input, objection)])?.map(|found| (found, package.path_of(test))),
            )
        }
        _ => {
            return Ok((
                None,
                forbidden_test(open_package).map(|note| Doubt::new(DoubtKind::Legality, note)),
            ));
        }
    };
    let Some(((input, objection), path)) = accepted else {
        let doubt = validators.complete().map(|it| too_strict::doubt(stated, it, &validators.names()));
        return Ok((None, doubt.transpose()?.flatten()));
    };
    let detail = format!("it accepts what {} forbids: {objection}", stated.file.display());
    let (program, example) = (validators.names(), Example { input, detail, ..Example::default() });
    let Some(sentence) = stated.unread.first() else {
        let kind = JudgeFinding::ACCEPTS_INVALID;
        return Ok((Some(JudgeFinding { role: Role::Validator, program, kind, example, path }), None));
    };
    let message = format!(
        "{program} may accept an illegal input, unless this sentence allows it, which was not understood: {sentence}"
    );
    Ok((None, Some(Doubt { example: Some(example), ..Doubt::new(DoubtKind::Legality, message) })))
}

/// Each input comes with what the statement has against it.
fn first_accepted(
    validator: &Validator,
    forbidden: impl IntoIterator<Item = (String, String)>,
) -> Result<Option<(String, String)>, FatalError> {
    for (input, objection) in forbidden {
        if is_accepted(validator, &input)? {
            return Ok(Some((input, objection)));
        }
    }
    Ok(None)
}

fn is_accepted(validator: &Validator, input: &str) -> Result<bool, FatalError> {
    match validator.admit(input) {
        Err(NotPassed::Fatal(fatal)) => Err(fatal),
        admitted => Ok(admitted.is_ok()),
    }
}

pub fn forbidden_test(open_package: &OpenPackage) -> Option<String> {
    let StatementReading::Contradicted(stated, Contradiction { test, sentence }) = open_package.statement()
    else {
        return None;
    };
    let (test, file) = (&open_package.package.tests[*test].name, stated.file.display());
    Some(format!("{test} does not keep to this sentence of {file}: {sentence}"))
}

pub fn unchecked_rules(open_package: &OpenPackage) -> Option<String> {
    match open_package.statement() {
        StatementReading::Unusable(why) => {
            Some(format!("the tests and the validators were not checked against {why}"))
        }
        StatementReading::Kept(stated) if !stated.unread.is_empty() => Some(format!(
            "the tests and the validators were not checked against these parts of the statement:\n{}",
            stated.unread.join("\n")
        )),
        _ => None,
    }
}

/// Makes a doubt of each finding on an input that the validators accept and the statement forbids.
pub fn doubt_forbidden_inputs(stated: &StatedInputs, results: &mut Results) {
    // A guessed limit must not excuse a submission.
    if stated.text.contains(GUESS_MARK) {
        return;
    }
    let objection = |finding: &Finding| {
        objection_of(&stated.space, &finding.input).filter(|_| finding.failure.is_solver_failure())
    };
    turn_into_doubts(
        results,
        |finding| objection(finding).is_some(),
        |finding| {
            let (solver, kind, file) = (&finding.solver, finding.failure.kind, stated.file.display());
            let objection = objection(finding).unwrap_or_default();
            let fact = format!(
                "{solver} fails ({kind}) on an input that the validators accept and {file} forbids: {objection}"
            );
            Doubt::new(
                DoubtKind::Legality,
                format!("{fact}\nTo settle it, fix the validator or the statement"),
            )
        },
    );
}

fn objection_of(space: &Described, input: &str) -> Option<String> {
    read_all(space, input.as_bytes())
        .err()
        .map(|error| format!("line {}: {}", error.place().line, error.message()))
}
