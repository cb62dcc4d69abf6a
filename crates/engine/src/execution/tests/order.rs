//! The lowest number wins, whichever failure is met first.

use std::sync::Barrier;

use super::test_job::{TestJob, found};
use crate::execution::failure_set::{FailureSet, KeepGoingPolicy, UnconfirmedFailure};
use crate::execution::run::Run;
use crate::fakes::{Fake, Numbers, Scripted};
use crate::oracle::Failure;
use crate::runner::FailureKind;
use crate::strategy::Origin;

#[test]
fn a_lower_failure_that_is_met_later_wins() {
    let results = TestJob::new(&[&Fake::wrong_on(|_| true)]).search(&[&[9], &[4]]);
    assert_eq!(found(&results), ["a: wrong-answer on 4"]);
}

#[test]
fn the_lowest_wins_wherever_it_stands_in_its_batch() {
    let results = TestJob::new(&[&Fake::wrong_on(|case| case > 3)]).search(&[&[9, 1, 8, 4, 2]]);
    assert_eq!(found(&results), ["a: wrong-answer on 4"]);
}

#[test]
fn the_lowest_wins_whatever_its_kind() {
    let solver = Fake::wrong_on(|case| case == 4).but(FailureKind::Crash, |cases| cases.contains(&9));
    assert_eq!(found(&TestJob::new(&[&solver]).search(&[&[4, 9]])), ["a: wrong-answer on 4"]);
}

#[test]
fn the_lowest_wins_among_threads_that_fail_at_once() {
    let all_running = Barrier::new(4);
    let solver = Fake::right().but(FailureKind::Crash, move |_| {
        all_running.wait();
        true
    });
    let mut script = Scripted::new(&[&[7], &[5], &[3], &[9]]);
    script.jobs = 4;
    assert_eq!(found(&TestJob::new(&[&solver]).follow(&script)), ["a: crash on 3"]);
}

#[test]
fn a_solver_that_has_failed_is_not_run_on_higher_numbers_and_the_others_are() {
    let early = Fake::wrong_on(|case| case == 1);
    let late = Fake::wrong_on(|case| case == 3);
    let results = TestJob::new(&[&early, &late]).search(&[&[1], &[2], &[3], &[4]]);
    assert_eq!(found(&results), ["a: wrong-answer on 1", "b: wrong-answer on 3"]);
    assert_eq!(early.inputs(), [[1]]);
    assert_eq!(late.inputs(), [[1], [2], [3]]);
}

#[test]
fn keeping_going_gives_the_lowest_of_each_kind() {
    let solver = Fake::wrong_on(|case| case > 5).but(FailureKind::Crash, |cases| cases[0] < 5);
    let mut setup = TestJob::new(&[&solver]);
    setup.keep_going = true;
    assert_eq!(found(&setup.search(&[&[9], &[3], &[7], &[2]])), ["a: crash on 2", "a: wrong-answer on 7"]);
}

#[test]
fn what_an_earlier_strategy_found_comes_before_any_number() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|_| true)]);
    setup.keep_going = true;
    let job = setup.job();
    let mut run = Run::new(&job);
    run.follow(&Scripted::new(&[&[9]]), &[0]).unwrap();
    run.follow(&Scripted::new(&[&[0]]), &[0]).unwrap();
    assert_eq!(found(&run.report_as_found()), ["a: wrong-answer on 9"]);
}

#[test]
fn nothing_above_a_broken_judge_is_run() {
    let solver = Fake::wrong_on(|_| true);
    let mut setup = TestJob::new(&[&solver]);
    setup.oracle.reference = Fake::right().but(FailureKind::Crash, |cases| cases == [5]);
    assert_eq!(found(&setup.search(&[&[5], &[9]])), ["the reference is broken: crash on 5"]);
    assert!(solver.inputs().is_empty());
}

#[test]
fn a_failure_that_comes_in_after_the_judge_broke_counts_only_if_it_is_lower() {
    let failure_set: FailureSet<Numbers> = FailureSet::new(Vec::new(), KeepGoingPolicy::None);
    let time_out = |solver| {
        UnconfirmedFailure::new(
            solver,
            vec![1],
            Failure::new(FailureKind::Timeout, String::new()),
            Origin::Given(String::new()),
        )
    };
    failure_set.close_from(5);
    failure_set.record(4, time_out(0));
    failure_set.record(6, time_out(1));
    assert_eq!(Vec::from_iter(failure_set.into_failures().iter().map(|unconfirmed| unconfirmed.solver)), [0]);
}
