//! What a failure carries, which failures are alike, and what the results make of them.

use super::test_job::{TestJob, facts};
use crate::execution::Results;
use crate::execution::failure_set::{FailureSet, KeepGoingPolicy, UnconfirmedFailure};
use crate::fakes::{Fake, Numbers};
use crate::oracle::{Failure, Judge, NotPassed, Role};
use crate::runner::{Answers, FailureKind, Output, RunFailure};
use crate::strategy::{Origin, Remarks};

#[test]
fn a_failure_keeps_its_evidence() {
    let printed = Some("1".to_owned());
    let cause = "why".to_owned();
    let dialogue = "> 1".to_owned();
    let run_failure = RunFailure { printed, cause, dialogue, ..RunFailure::new(FailureKind::Crash, "") };
    let NotPassed::Failed(crash) = Role::Solver.blame(run_failure) else { panic!("a crash is a fault") };
    assert_eq!([&crash.actual.unwrap(), &crash.cause, &crash.dialogue], ["1", "why", "> 1"]);
    let output = Output {
        stderr: "note".to_owned(),
        dialogue: "> 2".to_owned(),
        ..Output::of(Answers::Values(vec![2]))
    };
    let wrong = Failure::of_wrong(output, String::new());
    assert_eq!([wrong.stderr, wrong.dialogue], ["note", "> 2"]);
}

#[test]
fn failures_are_the_same_only_in_kind_and_cause() {
    let failure = |kind, cause: &str| Failure { cause: cause.to_owned(), ..Failure::new(kind, "") };
    let others = [
        failure(FailureKind::Crash, "a"),
        failure(FailureKind::Crash, "b"),
        failure(FailureKind::Memory, "a"),
    ];
    assert_eq!(others.map(|other| failure(FailureKind::Crash, "a").is_same_as(&other)), [true, false, false]);
}

#[test]
fn only_a_wrong_answer_needs_a_judge_that_can_follow_it_down() {
    let by_a_file = |kind| Failure { judge: Some(Judge::Stored), ..Failure::new(kind, "") };
    let failures = [by_a_file(FailureKind::WrongAnswer), by_a_file(FailureKind::Crash)];
    assert_eq!(
        failures.map(|failure| [failure.needs_judging(), failure.can_be_shrunk()]),
        [[true, false], [false, true]]
    );
}

#[test]
fn a_later_failure_is_kept_only_if_it_is_new() {
    let is_kept = |policy, solver, role, kind| {
        let unconfirmed = |solver, failure| {
            UnconfirmedFailure::<Numbers>::new(solver, vec![1], failure, Origin::Given(String::new()))
        };
        let failure_set = FailureSet::new(Vec::new(), policy);
        failure_set.record(1, unconfirmed(0, Failure::new(FailureKind::Timeout, "")));
        failure_set.record(
            2,
            unconfirmed(0, Failure { role: Role::Checker, ..Failure::new(FailureKind::Crash, "") }),
        );
        failure_set.record(3, unconfirmed(solver, Failure { role, ..Failure::new(kind, "") }));
        failure_set.into_failures().len() == 3
    };
    let appetites = [KeepGoingPolicy::None, KeepGoingPolicy::WrongAnswer, KeepGoingPolicy::EachKind];
    let table = [
        (0, Role::Solver, FailureKind::Timeout, [false, false, false]),
        (0, Role::Solver, FailureKind::Crash, [false, false, true]),
        (0, Role::Solver, FailureKind::WrongAnswer, [false, true, true]),
        (1, Role::Solver, FailureKind::Timeout, [true; 3]),
        (1, Role::Checker, FailureKind::Timeout, [false; 3]),
        (0, Role::Reference, FailureKind::Crash, [true; 3]),
    ];
    for (solver, role, kind, due) in table {
        assert_eq!(appetites.map(|policy| is_kept(policy, solver, role, kind)), due, "{role} {kind}");
    }
}

#[test]
fn a_finding_or_a_strategys_error_is_no_clean_run() {
    assert!(!TestJob::new(&[&Fake::wrong_on(|_| true)]).search(&[&[7]]).is_clean());
    let mut results = Results::default();
    results.add_remarks(Remarks { errors: vec!["lost".into()], ..Remarks::default() });
    assert!(!results.is_clean());
}

#[test]
fn one_solvers_finding_does_not_excuse_anothers_empty_pass() {
    let crashing = || Fake::right().but(FailureKind::Crash, |_| true);
    let errors =
        |setup: &TestJob| facts(&setup.search(&[&[8], &[9]]).requiring_judged_cases(&setup.job()).errors);
    let mut setup = TestJob::new(&[&crashing(), &Fake::right()]);
    setup.oracle.reach = 0;
    assert!(errors(&setup)[0].starts_with("nothing was judged for b"));
    assert_eq!(setup.search(&[&[8], &[9]]).unjudged(), 3);
    setup.oracle.reach = 9;
    setup.oracle.reference = crashing();
    assert_eq!(errors(&setup), [""; 0]);
}
