//! The oracles of other people's programs, with fakes and one-line scripts in the roles.

mod jury;
mod outputs;
mod panel;
mod scripts;

use std::sync::Arc;

use dissent_engine::fakes::Numbers;
use dissent_engine::oracle::{Effort, Expectation, Expected, Judge, Legality, Oracle, Stop};
use dissent_engine::runner::{Answers, Limits, Mode};
use dissent_engine::space::Input;

use crate::oracle::{InputFilter, Validator};
use crate::program::Program;

fn script(line: &str) -> Arc<Program> {
    Arc::new(Program::from_command(["sh", "-c", line, "sh"].map(Into::into).into(), Limits::default()))
}

fn open_filter() -> InputFilter<Numbers> {
    InputFilter { validator: None, legality: Legality::STATED, witnesses: Vec::new() }
}

/// Its validator rejects 13.
fn wary_filter() -> InputFilter<Numbers> {
    InputFilter { validator: Some(Validator::of(script("! grep -qx 13"))), ..open_filter() }
}

fn of_stop(stop: Stop) -> String {
    match stop {
        Stop::Fault(fault) => format!("{} {}", fault.role, fault.kind),
        Stop::Rejected => "rejected".to_owned(),
        Stop::Halt(halt) => halt.to_string(),
    }
}

fn in_words(expectation: Expectation<Numbers>) -> String {
    match expectation {
        Ok(Expected::Consent) => "consent".to_owned(),
        Ok(expected) => expected.text().map_or("unknown".to_owned(), |text| text.trim().replace('\n', " ")),
        Err(stop) => of_stop(stop),
    }
}

/// The expected output in an isolated run, in words.
fn expected(oracle: &dyn Oracle<Numbers>, cases: &[u32], effort: Effort) -> String {
    let input = &Input::new(&Numbers, cases);
    in_words(oracle.expect(std::slice::from_ref(input), effort, Mode::Isolated).remove(0))
}

/// The expected output in speculative runs, for each case as an input of its own.
fn proposed(oracle: &dyn Oracle<Numbers>, cases: &[u32], effort: Effort) -> Vec<String> {
    let inputs: Vec<_> = cases.iter().map(|case| Input::single(&Numbers, case)).collect();
    let mut words = Vec::new();
    while words.len() < inputs.len() {
        let proposals = oracle.expect(&inputs[words.len()..], effort, Mode::Speculative);
        assert!(!proposals.is_empty());
        words.extend(proposals.into_iter().map(in_words));
    }
    words
}

/// Whether the oracle rejects this output where 7 is right, in an isolated and in a speculative run.
fn objects(oracle: &dyn Oracle<Numbers>, actual: &str) -> [bool; 2] {
    let (input, answers) = (&Input::new(&Numbers, &[7]), &Answers::Text(actual.to_owned()));
    let expected = &Expected::Text("7".to_owned(), Judge::Reference);
    [Mode::Isolated, Mode::Speculative]
        .map(|mode| oracle.objection(input, expected, answers, mode).unwrap().is_some())
}
