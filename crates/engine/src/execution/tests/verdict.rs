//! What is right, wrong or unknown, and what counts as judged.

use super::test_job::{NOTHING, TestJob, facts, found};
use crate::execution::Counts;
use crate::fakes::{Fake, Scripted};
use crate::oracle::{Basis, JudgingLevel};
use crate::runner::{FailureKind, RunError};
use crate::strategy::{InputResult, Origin};

#[test]
fn an_answer_that_the_reference_shares_is_a_judged_pass() {
    let results = TestJob::new(&[&Fake::right()]).search(&[&[1, 2, 3]]);
    assert!(results.is_clean());
    assert_eq!(results.tallies[0].total(), Counts { reference: 3, ..Counts::default() });
}

#[test]
fn a_wrong_answer_comes_with_both_outputs() {
    let results = TestJob::new(&[&Fake::wrong_on(|_| true)]).search(&[&[7]]);
    assert_eq!(found(&results), ["a: wrong-answer on 7"]);
    let failure = &results.findings[0].failure;
    assert_eq!((failure.expected.as_deref(), failure.actual.as_deref()), (Some("7\n"), Some("8\n")));
}

#[test]
fn missing_and_extra_answers_are_wrong() {
    for answers in [vec![], vec![7, 7]] {
        let solver = Fake::new(move |_| Ok(answers.clone()));
        assert_eq!(found(&TestJob::new(&[&solver]).search(&[&[7]])), ["a: wrong-answer on 7"]);
    }
}

#[test]
fn each_run_failure_is_a_finding_of_its_kind_whether_or_not_anything_judges() {
    for kind in [FailureKind::Crash, FailureKind::Timeout, FailureKind::Memory, FailureKind::OutputLimit] {
        for reach in [0, 7] {
            let mut setup = TestJob::new(&[&Fake::right().but(kind, |_| true)]);
            setup.oracle.reach = reach;
            assert_eq!(found(&setup.search(&[&[7]])), [format!("a: {kind} on 7")]);
        }
    }
}

#[test]
fn a_case_that_nothing_judged_is_not_counted_as_judged() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|case| case > 5)]);
    setup.oracle.reach = 5;
    let results = setup.search(&[&[1], &[8, 9]]);
    assert_eq!(found(&results), NOTHING);
    assert_eq!(results.tallies[0].total(), Counts { reference: 1, unjudged: 2, ..Counts::default() });
}

#[test]
fn a_pass_with_nothing_judged_is_an_error() {
    let mut setup = TestJob::new(&[&Fake::right()]);
    setup.oracle.reach = 5;
    setup.oracle.is_illegal = |case| case == 2;
    let errors =
        |batches: &[&[u32]]| facts(&setup.search(batches).requiring_judged_cases(&setup.job()).errors);
    assert_eq!(errors(&[]), ["nothing was judged for a: no case was run"]);
    assert_eq!(errors(&[&[2]]), ["nothing was judged for a: the validator rejected every input"]);
    assert_eq!(errors(&[&[9]]), ["nothing was judged for a: every case was beyond the reference's reach"]);
    assert_eq!(errors(&[&[2], &[9], &[1]]), NOTHING);
}

#[test]
fn agreeing_with_a_peer_is_not_being_judged() {
    let mut setup = TestJob::new(&[&Fake::right(), &Fake::right()]);
    setup.oracle.reach = 0;
    let results = setup.search(&[&[8, 9]]);
    assert_eq!(results.judged(), 0);
    assert_eq!(results.tallies[1].total().compared, 2);
}

#[test]
fn a_peer_has_no_say_where_the_reference_reaches() {
    let setup = TestJob::new(&[&Fake::wrong_on(|_| true), &Fake::right()]);
    assert_eq!(found(&setup.search(&[&[7]])), ["a: wrong-answer on 7"]);
}

#[test]
fn the_reference_runs_once_for_all_solvers() {
    let setup = TestJob::new(&[&Fake::right(), &Fake::right(), &Fake::right()]);
    setup.search(&[&[1, 2]]);
    assert_eq!(setup.oracle.reference.inputs(), [[1, 2]]);
}

#[test]
fn an_answer_file_that_the_reference_contradicts_is_an_error() {
    let solver = Fake::wrong_on(|_| true);
    let error = TestJob::new(&[&solver]).once(&[7], Some("8")).unwrap_err();
    assert_eq!(
        error,
        "the file: its answer file disagrees with the reference: the file has `8`, and the reference gives `7`"
    );
}

#[test]
fn an_answer_file_judges_beyond_the_references_reach() {
    let mut setup = TestJob::new(&[&Fake::right(), &Fake::wrong_on(|_| true)]);
    setup.oracle.reach = 0;
    let results = setup.once(&[7], Some("7")).unwrap();
    assert_eq!(found(&results), ["b: wrong-answer on 7"]);
    assert_eq!(results.tallies[0].total(), Counts { stored: 1, ..Counts::default() });
}

#[test]
fn nothing_is_run_on_an_input_that_the_validator_rejects() {
    let solver = Fake::right();
    let mut setup = TestJob::new(&[&solver]);
    setup.oracle.is_illegal = |case| case == 2;
    let results = setup.search(&[&[1, 2, 3]]);
    assert_eq!((results.rejected, results.judged()), (1, 2));
    assert_eq!(solver.inputs(), [[1], [3]]);
    assert_eq!(setup.oracle.reference.inputs(), [[1], [3]]);
}

#[test]
fn a_rejected_input_is_an_error_if_somebody_asked_for_it() {
    let mut setup = TestJob::new(&[&Fake::right()]);
    setup.oracle.is_illegal = |_| true;
    assert_eq!(setup.once(&[7], None).unwrap_err(), "the file: the validator rejects the input");
}

#[test]
fn a_solver_that_cannot_be_started_is_an_error_and_ends_the_run() {
    let solver = Fake::new(|_| Err(RunError::fatal("no such file".to_owned())));
    let results = TestJob::new(&[&solver]).search(&[&[1], &[2]]);
    assert_eq!(facts(&results.errors), ["no such file"]);
    assert_eq!(found(&results), NOTHING);
    assert_eq!(solver.inputs(), [[1]]);
}

#[test]
fn answers_that_are_known_one_by_one_are_compared_and_counted_one_by_one() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|case| case > 5), &Fake::wrong_on(|case| case == 2)]);
    setup.oracle.reach = 5;
    setup.oracle.is_case_by_case = true;
    let results = setup.search(&[&[1, 9, 2]]);
    assert_eq!(found(&results), ["b: wrong-answer on 2"]);
    assert_eq!(results.tallies[0].total(), Counts { reference: 2, unjudged: 1, ..Counts::default() });
}

#[test]
fn a_case_out_of_reach_is_set_apart_so_that_the_rest_of_its_batch_is_judged() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|case| case == 2)]);
    setup.oracle.reach = 5;
    assert_eq!(found(&setup.search(&[&[1, 9, 2]])), ["a: wrong-answer on 2"]);
}

#[test]
fn an_answer_file_does_not_speak_for_the_cases_within_reach() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|case| case == 2), &Fake::wrong_on(|case| case == 8)]);
    setup.oracle.reach = 5;
    assert_eq!(found(&setup.once(&[2, 9], Some("3 9")).unwrap())[0], "a: wrong-answer on 2");
    assert_eq!(
        found(&setup.once(&[2, 8], Some("2 8")).unwrap()),
        ["a: wrong-answer on 2", "b: wrong-answer on 2 8"]
    );
    assert_eq!(setup.once(&[1, 9], Some("1 9")).unwrap().tallies[0].total().stored, 2);
}

#[test]
fn a_strategy_is_told_what_came_of_each_batch() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|case| case == 5), &Fake::right()]);
    setup.oracle.reach = 5;
    setup.oracle.is_illegal = |case| case == 3;
    let script = Scripted::new(&[&[1, 2], &[1, 9], &[8], &[2, 3], &[4, 5]]);
    setup.follow(&script);
    let expected = [
        InputResult::Passed,
        InputResult::Unjudged,
        InputResult::Unjudged,
        InputResult::Rejected,
        InputResult::Stopped,
    ];
    assert_eq!(*script.tried.lock().unwrap(), expected);
}

#[test]
fn a_crash_of_the_reference_rejects_an_edited_case_and_no_other() {
    let mut setup = TestJob::new(&[&Fake::right()]);
    setup.oracle.reference = Fake::right().but(FailureKind::Crash, |_| true);
    setup.oracle.legality.edited = Basis::Guessed;
    assert_eq!(found(&setup.search(&[&[7]])), ["the reference is broken: crash on 7"]);
    let mut script = Scripted::new(&[&[7]]);
    script.origin = Origin::Edited("a search".into());
    assert_eq!(setup.follow(&script).rejected, 1);
}

#[test]
fn a_solver_is_silent_if_it_ran_without_printing_or_failing() {
    let setup = TestJob::new(&[&Fake::right(), &Fake::wrong_on(|_| true), &Fake::right()]);
    let hushed = |batches: &[&[u32]]| {
        let mut results = setup.search(batches);
        results.tallies[..2].iter_mut().for_each(|tally| tally.has_printed = false);
        results
    };
    let [errors, warnings] = [
        hushed(&[&[1]]).requiring_output(&setup.job()).errors,
        hushed(&[&[1]]).warning_of_silence(&setup.job()).warnings,
    ];
    assert!(matches!(&errors[..], [only] if only.to_string().starts_with("a printed nothing")), "{errors:?}");
    assert_eq!(warnings, errors);
    assert_eq!(hushed(&[]).requiring_output(&setup.job()).errors, []);
}

#[test]
fn a_runner_is_told_how_long_the_right_output_is() {
    let setup = TestJob::new(&[]);
    let job = setup.job();
    assert_eq!(
        job.trial(&[7, 20], JudgingLevel::Quick, crate::runner::Mode::Isolated)
            .ok()
            .unwrap()
            .expected_bytes(),
        Some("7\n20\n".len())
    );
}

#[test]
fn only_a_slow_run_is_judged_beyond_the_references_reach() {
    let mut cold = Fake::wrong_on(|case| case == 12);
    cold.is_timed = true;
    for solver in [cold.clone().speculating_as(&cold), cold] {
        let mut setup = TestJob::new(&[&solver]);
        setup.oracle.quick_reach = 5;
        let results = setup.search(&[&[9], &[10], &[11]]);
        assert_eq!(results.tallies[0].total(), Counts { reference: 2, unjudged: 1, ..Counts::default() });
        assert_eq!(found(&setup.search(&[&[12]])), ["a: wrong-answer on 12"]);
    }
}
