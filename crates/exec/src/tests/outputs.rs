//! Which outputs agree, and what is said of those that do not.

use dissent_engine::fakes::Numbers;
use dissent_engine::oracle::compare::{Comparer, Outputs, Tokens};
use dissent_engine::oracle::{ByFunction, Judge, JudgingLevel, Oracle};
use dissent_engine::runner::{Action, Answers, Mode, Watched};
use dissent_engine::space::Input;

use crate::compare::KattisDefault;

fn objection(comparer: impl Comparer, expected: &str, actual: &str) -> Option<String> {
    comparer
        .objection(&Outputs { input: "", expected, judge: Judge::Reference, actual }, Mode::Isolated)
        .unwrap()
}

#[test]
fn a_difference_is_pointed_at_unless_it_is_plain_to_see() {
    let long = "a".repeat(120);
    let longer = "a".repeat(121);
    let table = [
        ("1 2 3", "1 2 4", ""),
        ("1 2 3 4", "1 2 3 5", "token 4, at line 1 column 7, is `5`, not `4`"),
        (&long, "b", ""),
        (
            &longer,
            "b",
            "token 1, at line 1 column 1, is `b`, not `aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa…`",
        ),
        ("1 2", "1", "output is missing: 1 of 2 tokens"),
        ("1", "1 2", "there is extra output: 2 tokens for 1"),
    ];
    for (expected, actual, reason) in table {
        assert_eq!(objection(Tokens::default(), expected, actual).unwrap(), reason);
    }
    assert_eq!(objection(KattisDefault::default(), "1", "2").unwrap(), "");
    for (expected, actual) in [("1 2", "3"), ("1", "1 2")] {
        assert!(objection(KattisDefault::default(), expected, actual).unwrap().starts_with("token"));
    }
}

#[test]
fn the_rule_that_a_judge_may_lack_is_named() {
    let strict = Tokens::default();
    let lenient = Tokens { tolerance: Some(0.1), ignore_case: true };
    let table = [
        (strict, "YES", "yes", "only the letter case differs"),
        (lenient, "100", "101", "two integers must match exactly"),
        (lenient, "1", "2.0", "the tolerance is 1e-1"),
    ];
    for (tokens, expected, actual, rule) in table {
        assert!(objection(tokens, expected, actual).unwrap().ends_with(rule), "{rule}");
    }
    assert_eq!(objection(lenient, "YES 1.0", "yes 1.1"), None);
}

#[test]
fn nothing_finite_is_close_to_infinity() {
    let lenient = Tokens { tolerance: Some(0.1), ignore_case: false };
    assert!(objection(lenient, "inf", "1.0").is_some() && objection(lenient, "1.0", "inf").is_some());
}

#[test]
fn a_users_agreement_decides_between_two_functions() {
    let reference = Watched {
        function: &|_, _| Some((4, Judge::Reference)),
        stack: None,
        on_stall: &|_, _| Action::Wait,
    };
    let oracle = ByFunction::<Numbers> { reference, agree: &|_, _, fast, naive| fast % 2 == naive % 2 };
    let input = &Input::new(&Numbers, &[1]);
    let expected =
        oracle.expect(&[Input::new(&Numbers, &[1])], JudgingLevel::Quick, Mode::Isolated).remove(0).unwrap();
    let objects = |answer| {
        oracle.objection(input, &expected, &Answers::Values(vec![answer]), Mode::Isolated).unwrap().is_some()
    };
    assert_eq!([6, 7].map(objects), [false, true]);
    assert!(oracle.within_reach(&Numbers, &1) && !oracle.turns_out_illegal(input) && !oracle.reads_files());
}
