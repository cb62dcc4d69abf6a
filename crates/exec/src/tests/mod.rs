//! The oracles of other people's programs, with fakes and one-line scripts in the roles.

mod majority;
mod outputs;
mod reference;
mod scripts;

use std::sync::Arc;

use dissent_engine::fakes::Numbers;
use dissent_engine::oracle::{Expectation, Expected, Judge, JudgingLevel, Legality, NotPassed, Oracle};
use dissent_engine::runner::{Answers, Limits, Mode};
use dissent_engine::space::Input;

use crate::oracle::{InputFilter, Validator};
use crate::program::Program;

fn script(line: &str) -> Arc<Program> {
    Arc::new(Program::from_command(["sh", "-c", line, "sh"].map(Into::into).into(), Limits::default()))
}

fn open_filter() -> InputFilter<Numbers> {
    InputFilter { validator: None, legality: Legality::STATED, trusted_solvers: Vec::new() }
}

/// Its validator rejects 13.
fn wary_filter() -> InputFilter<Numbers> {
    InputFilter { validator: Some(Validator::of(script("! grep -qx 13"))), ..open_filter() }
}

fn of_stop(not_passed: NotPassed) -> String {
    match not_passed {
        NotPassed::Failed(failure) => format!("{} {}", failure.role, failure.kind),
        NotPassed::Rejected => "rejected".to_owned(),
        NotPassed::Fatal(fatal) => fatal.to_string(),
    }
}

fn in_words(expectation: Expectation<Numbers>) -> String {
    match expectation {
        Ok(Expected::InteractorDecides) => "consent".to_owned(),
        Ok(expected) => expected.text().map_or("unknown".to_owned(), |text| text.trim().replace('\n', " ")),
        Err(not_passed) => of_stop(not_passed),
    }
}

/// The expected output in an isolated run, in words.
fn expected(oracle: &dyn Oracle<Numbers>, cases: &[u32], level: JudgingLevel) -> String {
    let input = &Input::new(&Numbers, cases);
    in_words(oracle.expect(std::slice::from_ref(input), level, Mode::Isolated).remove(0))
}

/// The expected output in speculative runs, for each case as an input of its own.
fn speculated(oracle: &dyn Oracle<Numbers>, cases: &[u32], level: JudgingLevel) -> Vec<String> {
    let inputs: Vec<_> = cases.iter().map(|case| Input::single(&Numbers, case)).collect();
    let mut words = Vec::new();
    while words.len() < inputs.len() {
        let speculative_runs = oracle.expect(&inputs[words.len()..], level, Mode::Speculative);
        assert!(!speculative_runs.is_empty());
        words.extend(speculative_runs.into_iter().map(in_words));
    }
    words
}

/// Whether the oracle rejects this output where 7 is right, in an isolated and in a speculative run.
fn objects(oracle: &dyn Oracle<Numbers>, actual: &str) -> [bool; 2] {
    let input = &Input::new(&Numbers, &[7]);
    let answers = &Answers::Text(actual.to_owned());
    let expected = &Expected::Text("7".to_owned(), Judge::Reference);
    [Mode::Isolated, Mode::Speculative]
        .map(|mode| oracle.objection(input, expected, answers, mode).unwrap().is_some())
}
