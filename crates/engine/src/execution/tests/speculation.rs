//! A pass may rest on a speculative run. A failure is run again in isolation, and is never dropped without a reason.

use std::time::Duration;

use super::test_job::{NOTHING, TestJob, found};
use crate::fakes::{Fake, Scripted, first_runs};
use crate::runner::{FailureKind, TimeoutPolicy};
use crate::work::{Budget, ManualClock};

#[test]
fn a_pass_may_rest_on_a_speculative_run() {
    let solver = Fake::right().speculating_as(&Fake::right());
    assert_eq!(TestJob::new(&[&solver]).pursue(&[&[1, 2], &[3]]).judged(), 3);
    assert_eq!(solver.inputs().len(), 0);
}

#[test]
fn a_failure_that_the_shortcut_is_shown_to_cause_is_none() {
    let alone = Fake::wrong_on(|case| case == 2);
    let together = Fake::right().but(FailureKind::Crash, |cases| cases.len() > 1);
    for speculative in [alone, together] {
        let mut solver = Fake::right().speculating_as(&speculative);
        solver.differs_after = 0;
        let results = TestJob::new(&[&solver]).search(&[&[1, 2, 3]]);
        assert_eq!((found(&results), results.judged()), (NOTHING.map(String::from).to_vec(), 3));
    }
}

#[test]
fn speculation_narrows_and_shrinks_and_only_the_ends_are_isolated() {
    let solver = Fake::wrong_on(|case| case >= 40).speculating_as(&Fake::wrong_on(|case| case >= 40));
    assert_eq!(found(&TestJob::new(&[&solver]).pursue(&[&[1, 900, 3]])), ["a: wrong-answer on 40"]);
    assert_eq!(solver.inputs(), [[900], [900], [40], [40], [40]]);
}

#[test]
fn a_shrink_counts_the_same_runs_when_it_speculates() {
    let wrong = || Fake::wrong_on(|case| case >= 40);
    let [fast, slow] = [wrong().speculating_as(&wrong()), wrong()]
        .map(|solver| TestJob::new(&[&solver]).pursue(&[&[900]]).findings[0].shrink_runs);
    assert_eq!(fast, slow);
}

#[test]
fn a_shrink_comes_to_the_same_with_several_runs_at_once() {
    let shrunk = |runs_at_once| {
        let clock = ManualClock::leaked();
        let slow = Fake::new(move |cases| {
            clock.advance(Duration::from_millis(4));
            Ok(cases.iter().map(|&case| case + u32::from(case >= 333)).collect())
        });
        let mut setup = TestJob::new(&[&slow]);
        setup.runs_at_once = runs_at_once;
        setup.budget = Budget::default().with_clock(clock);
        let finding = setup.pursue(&[&[900]]).findings.remove(0);
        ((finding.input, finding.shrink_runs), slow.inputs().len())
    };
    let [(alone, runs_alone), (ahead, runs_ahead)] = [1, 3].map(shrunk);
    assert_eq!((alone.0.as_str(), &ahead), ("333\n", &alone));
    assert!(runs_ahead > runs_alone, "no candidate was run ahead of its turn");
}

#[test]
fn a_shrink_that_is_not_borne_out_is_done_again() {
    let solver = Fake::wrong_on(|case| case >= 40).speculating_as(&Fake::wrong_on(|case| case >= 7));
    assert_eq!(found(&TestJob::new(&[&solver]).pursue(&[&[900]])), ["a: wrong-answer on 40"]);
}

#[test]
fn contradicted_speculation_does_not_end_a_shrink() {
    let shrunk = |differs_after| {
        let hiding = Fake::wrong_on(|case| case >= 700);
        let mut solver = Fake::wrong_on(|case| case >= 40).speculating_as(&hiding);
        solver.differs_after = differs_after;
        (found(&TestJob::new(&[&solver]).pursue(&[&[900]])).remove(0), hiding.inputs().len())
    };
    let (trusted, speculative_runs) = shrunk(usize::MAX);
    assert_eq!(trusted, "a: wrong-answer on 700");
    assert_eq!(shrunk(speculative_runs), ("a: wrong-answer on 40".to_owned(), speculative_runs));
    assert_eq!(shrunk(0), ("a: wrong-answer on 40".to_owned(), 4));
}

#[test]
fn a_peers_speculative_run_makes_no_finding() {
    let peer = Fake::right().speculating_as(&Fake::wrong_on(|_| true));
    let mut setup = TestJob::new(&[&peer, &Fake::right()]);
    setup.oracle.reach = 0;
    assert_eq!(found(&setup.search(&[&[5]])), NOTHING);
}

#[test]
fn the_slowest_case_is_timed_by_a_run_that_decides() {
    let mut timed = Fake::right();
    timed.is_timed = true;
    let mut solver = Fake::right().speculating_as(&timed);
    solver.is_timed = true;
    let results = TestJob::new(&[&solver]).search(&[&[3], &[9], &[5]]);
    assert_eq!((solver.inputs(), solver.timeouts()), (vec![vec![9]], vec![TimeoutPolicy::PerFile]));
    assert_eq!(results.tallies[0].slowest.as_ref().unwrap().cpu.as_millis(), 9);
    solver.is_timed = false;
    assert!(TestJob::new(&[&solver]).search(&[&[3]]).tallies[0].slowest.is_none());
}

#[test]
fn a_slowest_case_that_fails_when_it_is_timed_is_a_failure() {
    let mut timed = Fake::right();
    timed.is_timed = true;
    let solver = Fake::right().but(FailureKind::Timeout, |cases| cases == [9]).speculating_as(&timed);
    assert_eq!(found(&TestJob::new(&[&solver]).search(&[&[3], &[9]])), ["a: timeout on 9"]);
}

#[test]
fn an_accused_solver_gets_several_chances_to_fail_and_is_flaky_if_it_does_not() {
    let accuser = Fake::wrong_on(|_| true);
    let is_first = first_runs(1);
    let late = Fake::right().but(FailureKind::Crash, move |cases| !is_first(cases)).speculating_as(&accuser);
    assert_eq!(found(&TestJob::new(&[&late]).search(&[&[5]])), ["a: crash on 5"]);
    let results = TestJob::new(&[&Fake::right().speculating_as(&accuser)]).pursue(&[&[5]]);
    assert_eq!(found(&results), ["a: wrong-answer (flaky) on 5"]);
}

#[test]
fn a_batch_that_speculation_gave_up_on_is_judged_although_time_is_up() {
    let slow = || Fake::right().but(FailureKind::Timeout, |cases| cases == [3]);
    let setup = TestJob::new(&[&slow().speculating_as(&slow())]);
    let mut script = Scripted::new(&[&[1], &[2], &[3]]);
    script.pacing.deadline = Budget::default().deadline(Duration::ZERO);
    script.is_all_at_once = true;
    let results = setup.follow(&script);
    assert_eq!((found(&results), results.judged()), (vec!["a: timeout on 3".to_owned()], 2));
}

#[test]
fn a_wrong_answer_is_found_although_the_judge_speculates() {
    let mut setup = TestJob::new(&[&Fake::wrong_on(|case| case == 2)]);
    setup.oracle.has_a_fast_path = true;
    let results = setup.search(&[&[1], &[2]]);
    assert_eq!(found(&results), ["a: wrong-answer on 2"]);
}

#[test]
fn a_solver_that_says_the_same_again_is_not_named_for_its_judges_slip() {
    let is_first = first_runs(1);
    let mut setup = TestJob::new(&[&Fake::right().speculating_as(&Fake::right())]);
    setup.oracle.reference = Fake::new(move |cases| Ok(vec![cases[0] + u32::from(is_first(cases))]));
    setup.oracle.has_a_fast_path = true;
    let results = setup.search(&[&[5]]);
    assert_eq!(found(&results), NOTHING);
}
