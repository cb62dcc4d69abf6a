//! From a batch that fails to the case, or the sequence, that fails.

use std::thread;
use std::time::Duration;

use super::test_job::{NOTHING, TestJob, found};
use crate::fakes::{Fake, Scripted, first_runs};
use crate::runner::{FailureKind, TimeoutPolicy};
use crate::work::Budget;

fn up_to(last: u32) -> Vec<u32> {
    (1..=last).collect()
}

#[test]
fn a_batch_that_passes_is_one_run() {
    let solver = Fake::right();
    TestJob::new(&[&solver]).search(&[&up_to(64)]);
    assert_eq!(solver.inputs(), [up_to(64)]);
}

#[test]
fn a_failed_batch_is_split_down_to_its_case_and_no_further_part_is_run() {
    let solver = Fake::wrong_on(|case| case == 11);
    let results = TestJob::new(&[&solver]).search(&[&up_to(64)]);
    assert_eq!(found(&results), ["a: wrong-answer on 11"]);
    let lengths: Vec<usize> = solver.inputs().iter().map(Vec::len).collect();
    assert_eq!(lengths, [64, 8, 8, 1, 1, 1]);
}

#[test]
fn a_case_is_counted_once_however_often_splitting_runs_it() {
    let results = TestJob::new(&[&Fake::wrong_on(|case| case == 11)]).search(&[&up_to(64)]);
    assert_eq!(results.judged(), 11);
}

#[test]
fn only_the_solver_that_failed_runs_the_parts() {
    let right = Fake::right();
    TestJob::new(&[&Fake::wrong_on(|case| case == 11), &right]).search(&[&up_to(64)]);
    assert_eq!(right.inputs(), [up_to(64)]);
}

#[test]
fn a_batch_none_of_whose_parts_fails_is_itself_the_failure() {
    let solver = Fake::right().but(FailureKind::Crash, |cases| cases.contains(&1) && cases.contains(&3));
    assert_eq!(found(&TestJob::new(&[&solver]).search(&[&[1, 2, 3]])), ["a: crash on 1 2 3"]);
}

#[test]
fn a_batch_gets_less_time_than_a_case() {
    let solver = Fake::right();
    TestJob::new(&[&solver]).search(&[&[1, 2], &[3]]);
    assert_eq!(solver.timeouts(), [TimeoutPolicy::Brief, TimeoutPolicy::PerCase]);
}

#[test]
fn a_batch_that_only_outlasted_its_shorter_limit_is_no_time_out() {
    let solver = Fake::right().but(FailureKind::Timeout, first_runs(1));
    assert_eq!(found(&TestJob::new(&[&solver]).search(&[&[1, 2, 3]])), NOTHING);
    assert_eq!(solver.timeouts().last(), Some(&TimeoutPolicy::PerCase));
}

#[test]
fn a_hang_on_a_sequence_of_quick_cases_is_a_time_out() {
    let solver = Fake::right().but(FailureKind::Timeout, |cases| cases.len() > 1);
    assert_eq!(found(&TestJob::new(&[&solver]).search(&[&[1, 2, 3]])), ["a: timeout on 1 2 3"]);
}

#[test]
fn memory_that_runs_out_only_over_many_cases_is_no_finding() {
    let leaks_after = |most: usize| Fake::right().but(FailureKind::Memory, move |cases| cases.len() > most);
    assert_eq!(found(&TestJob::new(&[&leaks_after(16)]).search(&[&up_to(17)])), NOTHING);
    assert_eq!(found(&TestJob::new(&[&leaks_after(2)]).search(&[&up_to(3)])), ["a: memory on 1 2 3"]);
}

#[test]
fn a_reference_that_runs_out_of_memory_on_cases_that_it_answers_alone_is_broken() {
    let mut setup = TestJob::new(&[&Fake::right()]);
    setup.oracle.reference = Fake::right().but(FailureKind::Memory, |cases| cases.len() > 1);
    assert_eq!(found(&setup.search(&[&[1, 2]])), ["the reference is broken: memory on 1 2"]);
}

#[test]
fn too_much_output_from_a_batch_counts_only_if_the_right_amount_is_known() {
    let mut setup = TestJob::new(&[&Fake::right().but(FailureKind::OutputLimit, |cases| cases.len() > 1)]);
    assert_eq!(found(&setup.search(&[&[1, 2]])), ["a: output-limit on 1 2"]);
    setup.oracle.reach = 0;
    assert_eq!(found(&setup.search(&[&[1, 2]])), NOTHING);
}

#[test]
fn a_sure_failure_is_narrowed_down_even_after_the_deadline() {
    let mut script = Scripted::new(&[&up_to(64)]);
    script.pacing.deadline = Budget::default().deadline(Duration::ZERO);
    let results = TestJob::new(&[&Fake::wrong_on(|case| case == 11)]).follow(&script);
    assert_eq!(found(&results), ["a: wrong-answer on 11"]);
}

#[test]
fn a_solver_that_is_known_to_be_slow_is_hurried_in_the_search_for_other_kinds() {
    let solver = Fake::wrong_on(|case| case == 3).but(FailureKind::Timeout, |cases| cases == [1]);
    let mut setup = TestJob::new(&[&solver]);
    setup.keep_going = true;
    assert_eq!(found(&setup.search(&[&[1], &[3]])), ["a: timeout on 1", "a: wrong-answer on 3"]);
    assert_eq!(solver.timeouts(), [TimeoutPolicy::PerCase, TimeoutPolicy::Minimal]);
}

#[test]
fn a_wrong_answer_that_is_old_news_is_not_split_again() {
    let solver = Fake::wrong_on(|_| true);
    let mut setup = TestJob::new(&[&solver]);
    setup.keep_going = true;
    setup.search(&[&[1], &[2, 3]]);
    assert_eq!(solver.inputs(), [vec![1], vec![2, 3]]);
}

#[test]
fn a_crash_that_is_old_news_is_split_for_what_it_hides() {
    let solver = Fake::wrong_on(|case| case == 3).but(FailureKind::Crash, |cases| cases[0] < 3);
    let mut setup = TestJob::new(&[&solver]);
    setup.keep_going = true;
    assert_eq!(found(&setup.search(&[&[1], &[2, 3]])), ["a: crash on 1", "a: wrong-answer on 3"]);
}

#[test]
fn a_batch_whose_parts_are_slow_too_is_not_taken_for_a_hang() {
    let solver = Fake::right().but(FailureKind::Timeout, |cases| {
        thread::sleep(Duration::from_millis(80));
        cases.len() > 1
    });
    let mut script = Scripted::new(&[&[1, 2]]);
    script.pacing.startup = Duration::ZERO;
    assert_eq!(found(&TestJob::new(&[&solver]).follow(&script)), NOTHING);
}

#[test]
fn the_slowest_case_is_found_by_halving_the_slowest_batch() {
    let mut solver = Fake::right();
    solver.is_timed = true;
    let results = TestJob::new(&[&solver]).search(&[&[1, 2], &[3, 90, 4, 5], &[6]]);
    assert_eq!(results.tallies[0].slowest.as_ref().unwrap().cpu, Duration::from_millis(90));
}
