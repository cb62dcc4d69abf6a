//! What the exit status of a validator or a checker means.

use dissent_engine::oracle::Judge;
use dissent_engine::oracle::compare::{Comparer, Outputs};
use dissent_engine::runner::Mode;

use super::{of_stop, script};
use crate::compare::Checker;
use crate::oracle::{Call, Validator};
use crate::program::Convention;

fn call(line: &str, convention: Option<Convention>) -> Call {
    Call { program: script(line), arguments: Vec::new(), working_files: Vec::new(), convention }
}

#[test]
fn a_validator_accepts_by_its_conventions_status_alone() {
    let verdicts = |convention| {
        ["exit 0", "exit 42", "exit 1", "kill -SEGV $$"].map(|line| {
            let validator = Validator::with_groups(vec![vec![call(line, convention)]]);
            validator.admit("").map_or_else(of_stop, |()| "legal".to_owned())
        })
    };
    assert_eq!(verdicts(None), ["legal", "legal", "rejected", "validator crash"]);
    assert_eq!(verdicts(Some(Convention::Testlib)), ["legal", "rejected", "rejected", "rejected"]);
    assert_eq!(verdicts(Some(Convention::Kattis)), ["rejected", "legal", "rejected", "rejected"]);
}

#[test]
fn an_input_is_legal_if_all_validators_of_some_group_accept_it() {
    let group = |lines: &[&str]| lines.iter().map(|line| call(line, None)).collect();
    let validator = Validator::with_groups(vec![
        group(&["grep -q a || { echo no a >&2; exit 1; }", "grep -q b"]),
        group(&["grep -q c || { echo no c >&2; exit 1; }"]),
    ]);
    for (input, group) in [("ab", Some(0)), ("abc", Some(0)), ("ac", Some(1)), ("a", None)] {
        let speculated = validator.verdicts(&[input, "z"], Mode::Speculative).remove(0).ok();
        assert_eq!((speculated, validator.admit(input).is_ok()), (group, group.is_some()), "{input}");
    }
    let with_a_status = |status: &str| Call { arguments: vec![status.into()], ..call("exit $1", None) };
    assert_eq!(
        ["0", "1"].map(|it| Validator::with_groups(vec![vec![with_a_status(it)]]).admit("").is_ok()),
        [true, false]
    );
    assert_eq!(validator.objection("b").unwrap().as_deref(), Some("no a"));
}

/// The checker's verdict where the right output is 5.
fn verdict(line: &str, convention: Convention, judge: Judge, actual: &str) -> String {
    let checker = Checker::new(script(line), convention, Vec::new());
    let outputs = &Outputs { input: "", expected: "5", judge, actual };
    let [fresh, speculated] = [Mode::Isolated, Mode::Speculative]
        .map(|mode| checker.objection(outputs, mode))
        .map(|verdict| verdict.map_or_else(of_stop, |objection| objection.unwrap_or("right".to_owned())));
    assert_eq!(fresh, speculated);
    fresh
}

#[test]
fn a_checker_accepts_rejects_or_is_broken() {
    let by_status = |actual| verdict("exit $(cat $2)", Convention::Testlib, Judge::Reference, actual);
    assert_eq!(["0", "1", "3"].map(by_status), ["right", "the checker rejects it", "checker crash"]);
    let by_status = |actual| verdict("exit $(cat)", Convention::Kattis, Judge::Reference, actual);
    assert_eq!(["42", "43", "0"].map(by_status), ["right", "the checker rejects it", "checker crash"]);
}

#[test]
fn a_checker_that_gives_up_on_a_peers_output_only_objects() {
    assert!(verdict("exit 3", Convention::Testlib, Judge::Peer, "6").contains("gives up"));
}

#[test]
fn points_have_to_be_those_of_the_right_output() {
    let scored = |actual| {
        verdict("echo points $(($(cat $2) / 2)) >&2; exit 7", Convention::Testlib, Judge::Reference, actual)
    };
    assert_eq!(
        ["4", "6"].map(scored),
        ["right", "the checker does not score it like the expected output: points 3"]
    );
}
