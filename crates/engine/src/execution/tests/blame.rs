//! Confirming a failure, shrinking it, and saying whose it is.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::test_job::{TestJob, found};
use crate::fakes::{Fake, first_runs};
use crate::runner::FailureKind;

/// Each answer is 1 too high for each case before it.
fn leaky() -> Fake {
    Fake::new(|cases| Ok(cases.iter().zip(0..).map(|(case, earlier)| case + earlier).collect()))
}

fn entry(input: &str, answer: Option<&str>) -> (String, Option<String>) {
    (input.to_owned(), answer.map(String::from))
}

#[test]
fn a_steady_failure_is_shrunk_and_saved_with_the_right_answer() {
    let setup = TestJob::new(&[&Fake::wrong_on(|case| case >= 40)]);
    assert_eq!(found(&setup.pursue(&[&[900]])), ["a: wrong-answer on 40"]);
    assert_eq!(setup.saved(), [entry("40\n", Some("40\n"))]);
}

#[test]
fn shrinking_keeps_to_the_kind_of_failure_and_a_crash_still_gets_its_answer() {
    let setup = TestJob::new(&[&Fake::wrong_on(|_| true).but(FailureKind::Crash, |cases| cases[0] >= 40)]);
    assert_eq!(found(&setup.pursue(&[&[900]])), ["a: crash on 40"]);
    assert_eq!(setup.saved(), [entry("40\n", Some("40\n"))]);
}

#[test]
fn shrinking_runs_no_input_that_the_validator_rejects() {
    let solver = Fake::wrong_on(|_| true);
    let mut setup = TestJob::new(&[&solver]);
    setup.oracle.is_illegal = |case| case < 40;
    assert_eq!(found(&setup.pursue(&[&[900]])), ["a: wrong-answer on 40"]);
    assert_eq!(solver.inputs().concat().iter().min(), Some(&40));
}

#[test]
fn a_failure_that_does_not_come_again_is_flaky_and_is_left_as_it_is() {
    let setup = TestJob::new(&[&Fake::right().but(FailureKind::Crash, first_runs(1))]);
    assert_eq!(found(&setup.pursue(&[&[900]])), ["a: crash (flaky) on 900"]);
}

#[test]
fn a_failure_that_comes_again_only_once_is_flaky_too() {
    let setup = TestJob::new(&[&Fake::right().but(FailureKind::Crash, first_runs(2))]);
    assert_eq!(found(&setup.pursue(&[&[900]])), ["a: crash (flaky) on 900"]);
}

#[test]
fn a_broken_reference_is_blamed_once_and_nothing_is_saved() {
    let mut setup = TestJob::new(&[&Fake::right(), &Fake::right()]);
    setup.oracle.reference =
        Fake::right().but(FailureKind::Crash, |cases| cases.iter().any(|&case| case >= 40));
    assert_eq!(found(&setup.pursue(&[&[1, 900]])), ["the reference is broken: crash on 40"]);
    assert_eq!(setup.saved(), []);
}

#[test]
fn cases_that_fail_only_together_are_a_leak_in_the_solver() {
    let results = TestJob::new(&[&leaky()]).pursue(&[&[5, 6, 7]]);
    assert_eq!(found(&results), ["a: wrong-answer on 0 0"]);
    assert!(results.findings[0].state_leak);
}

#[test]
fn a_leak_in_the_reference_is_not_the_solvers_failure() {
    let mut setup = TestJob::new(&[&Fake::right()]);
    setup.oracle.reference = leaky();
    assert_eq!(found(&setup.pursue(&[&[5, 6, 7]])), ["the reference is broken: wrong-answer on 0 0"]);
    assert_eq!(setup.saved(), []);
}

#[test]
fn the_reference_settles_a_dispute_once_the_input_is_small_enough() {
    let wrong = Fake::wrong_on(|case| case >= 40);
    let right = Fake::right();
    for (solvers, culprit) in [([&wrong, &right], "a"), ([&right, &wrong], "b")] {
        let mut setup = TestJob::new(&solvers);
        setup.oracle.reach = 100;
        let results = setup.pursue(&[&[900]]);
        assert_eq!(found(&results), [format!("{culprit}: wrong-answer on 40")]);
        assert_eq!(results.findings[0].peer, None);
    }
}

#[test]
fn a_third_solver_settles_a_dispute_that_the_reference_cannot() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|case| case >= 400), &Fake::right(), &Fake::right()]);
    setup.oracle.reach = 100;
    assert_eq!(found(&setup.pursue(&[&[900]])), ["a: wrong-answer on 400"]);
}

#[test]
fn an_unsettled_dispute_names_both_and_saves_no_answer() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|case| case >= 400), &Fake::right()]);
    setup.oracle.reach = 100;
    let results = setup.pursue(&[&[900]]);
    assert_eq!(found(&results), ["b: wrong-answer on 400"]);
    assert_eq!(results.findings[0].peer.as_deref(), Some("a"));
    assert_eq!(setup.saved(), [entry("400\n", None)]);
}

#[test]
fn a_reference_that_was_wrong_once_is_blamed_and_nothing_is_saved() {
    let mut setup = TestJob::new(&[&Fake::right()]);
    let is_first = first_runs(1);
    setup.oracle.reference =
        Fake::new(move |cases| Ok(if is_first(cases) { vec![0] } else { cases.to_vec() }));
    assert_eq!(found(&setup.pursue(&[&[900]])), ["the reference is broken: wrong-answer (flaky) on 900"]);
    assert_eq!(setup.saved(), []);
}

#[test]
fn a_crash_stands_beside_a_reference_that_contradicts_itself_and_is_saved_without_an_answer() {
    let mut setup = TestJob::new(&[&Fake::right().but(FailureKind::Crash, |_| true)]);
    let runs = AtomicU32::new(0);
    setup.oracle.reference = Fake::new(move |_| Ok(vec![runs.fetch_add(1, Relaxed)]));
    assert_eq!(
        found(&setup.pursue(&[&[9]])),
        ["a: crash on 0", "the reference is broken: wrong-answer (flaky) on 0"]
    );
    assert_eq!(setup.saved(), [entry("0\n", None)]);
}

#[test]
fn a_failure_that_needs_many_cases_takes_few_runs_to_shrink() {
    let solver = Fake::right().but(FailureKind::Crash, |cases| cases.len() > 300);
    let results = TestJob::new(&[&solver]).pursue(&[&(1..=999).collect::<Vec<_>>()]);
    assert_eq!(results.findings[0].input, "0\n".repeat(301));
    assert!(results.findings[0].shrink_runs < 250, "{}", results.findings[0].shrink_runs);
}
