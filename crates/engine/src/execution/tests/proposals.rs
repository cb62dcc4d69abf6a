//! A speculative run never makes a finding by itself.

use std::time::Duration;

use super::lab::{Lab, NOTHING, found};
use crate::fakes::{Fake, Scripted, first_runs};
use crate::runner::Kind;
use crate::work::Budget;

#[test]
fn a_pass_may_rest_on_a_proposal() {
    let solver = Fake::right().with_fast_path(&Fake::right());
    assert_eq!(Lab::new(&[&solver]).pursue(&[&[1, 2], &[3]]).judged(), 3);
    assert_eq!(solver.inputs().len(), 0);
}

#[test]
fn a_failure_that_is_only_proposed_is_none() {
    let alone = Fake::wrong_on(|case| case == 2);
    let together = Fake::right().but(Kind::Crash, |cases| cases.len() > 1);
    for fast_path in [alone, together] {
        let results = Lab::new(&[&Fake::right().with_fast_path(&fast_path)]).search(&[&[1, 2, 3]]);
        assert_eq!((found(&results), results.judged()), (NOTHING.map(String::from).to_vec(), 3));
    }
}

#[test]
fn proposals_narrow_and_shrink_and_only_the_ends_are_decided() {
    let solver = Fake::wrong_on(|case| case >= 40).with_fast_path(&Fake::wrong_on(|case| case >= 40));
    assert_eq!(found(&Lab::new(&[&solver]).pursue(&[&[1, 900, 3]])), ["a: wrong-answer on 40"]);
    assert_eq!(solver.inputs(), [[900], [900], [40], [40], [40]]);
}

#[test]
fn a_shrink_counts_the_same_runs_by_a_fast_path() {
    let wrong = || Fake::wrong_on(|case| case >= 40);
    let [fast, slow] = [wrong().with_fast_path(&wrong()), wrong()]
        .map(|solver| Lab::new(&[&solver]).pursue(&[&[900]]).findings[0].shrink_runs);
    assert_eq!(fast, slow);
}

#[test]
fn a_shrink_that_is_not_borne_out_is_done_again() {
    let solver = Fake::wrong_on(|case| case >= 40).with_fast_path(&Fake::wrong_on(|case| case >= 7));
    assert_eq!(found(&Lab::new(&[&solver]).pursue(&[&[900]])), ["a: wrong-answer on 40"]);
}

#[test]
fn a_fast_path_that_is_contradicted_does_not_end_a_shrink() {
    let shrunk = |differs_after| {
        let hiding = Fake::wrong_on(|case| case >= 700);
        let mut solver = Fake::wrong_on(|case| case >= 40).with_fast_path(&hiding);
        solver.differs_after = differs_after;
        (found(&Lab::new(&[&solver]).pursue(&[&[900]])).remove(0), hiding.inputs().len())
    };
    let (trusted, proposals) = shrunk(usize::MAX);
    assert_eq!(trusted, "a: wrong-answer on 700");
    assert_eq!(shrunk(proposals), ("a: wrong-answer on 40".to_owned(), proposals));
    assert_eq!(shrunk(0), ("a: wrong-answer on 40".to_owned(), 1));
}

#[test]
fn a_peers_proposal_condemns_nobody() {
    let peer = Fake::right().with_fast_path(&Fake::wrong_on(|_| true));
    let mut lab = Lab::new(&[&peer, &Fake::right()]);
    lab.oracle.reach = 0;
    assert_eq!(found(&lab.search(&[&[5]])), NOTHING);
}

#[test]
fn the_slowest_case_is_timed_by_a_run_that_decides() {
    let mut timed = Fake::right();
    timed.is_timed = true;
    let mut solver = Fake::right().with_fast_path(&timed);
    solver.is_timed = true;
    let results = Lab::new(&[&solver]).search(&[&[3], &[9], &[5]]);
    assert_eq!(solver.inputs(), [[9]]);
    assert_eq!(results.tallies[0].slowest.as_ref().unwrap().cpu.as_millis(), 9);
    solver.is_timed = false;
    assert!(Lab::new(&[&solver]).search(&[&[3]]).tallies[0].slowest.is_none());
}

#[test]
fn an_accused_solver_gets_several_chances_to_fail_and_is_named_if_it_does_not() {
    let accuser = Fake::wrong_on(|_| true);
    let is_first = first_runs(1);
    let late = Fake::right().but(Kind::Crash, move |cases| !is_first(cases)).with_fast_path(&accuser);
    assert_eq!(found(&Lab::new(&[&late]).search(&[&[5]])), ["a: crash on 5"]);
    let results = Lab::new(&[&Fake::right().with_fast_path(&accuser)]).search(&[&[5]]);
    assert!(results.is_clean() && results.tallies[0].unconfirmed.is_some());
}

#[test]
fn a_batch_that_a_fast_path_gave_up_on_is_judged_although_time_is_up() {
    let slow = || Fake::right().but(Kind::Timeout, |cases| cases == [3]);
    let lab = Lab::new(&[&slow().with_fast_path(&slow())]);
    let mut script = Scripted::new(&[&[1], &[2], &[3]]);
    (script.pacing.deadline, script.is_all_at_once) = (Budget::default().deadline(Duration::ZERO), true);
    let results = lab.follow(&script);
    assert_eq!((found(&results), results.judged()), (vec!["a: timeout on 3".to_owned()], 2));
}

#[test]
fn a_wrong_answer_is_found_although_the_judge_has_a_fast_path() {
    let mut lab = Lab::new(&[&Fake::wrong_on(|case| case == 2)]);
    lab.oracle.has_a_fast_path = true;
    let results = lab.search(&[&[1], &[2]]);
    assert_eq!(
        (found(&results), results.tallies[0].unconfirmed.as_ref()),
        (vec!["a: wrong-answer on 2".to_owned()], None)
    );
}

#[test]
fn a_solver_that_says_the_same_again_is_not_named_for_its_judges_slip() {
    let is_first = first_runs(1);
    let mut lab = Lab::new(&[&Fake::right().with_fast_path(&Fake::right())]);
    lab.oracle.reference = Fake::new(move |cases| Ok(vec![cases[0] + u32::from(is_first(cases))]));
    lab.oracle.has_a_fast_path = true;
    let results = lab.search(&[&[5]]);
    assert!(results.is_clean() && results.tallies[0].unconfirmed.is_none());
}
