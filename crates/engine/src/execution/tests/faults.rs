//! What a failure carries, which failures are alike, and what the results make of them.

use super::lab::{Lab, facts};
use crate::execution::Results;
use crate::execution::board::{Appetite, Board, Suspect};
use crate::fakes::{Fake, Numbers};
use crate::oracle::{Fault, Judge, Role, Stop};
use crate::runner::{Answers, Kind, Mishap, Output};
use crate::strategy::{Origin, Remarks};

#[test]
fn a_fault_keeps_its_evidence() {
    let (printed, cause, dialogue) = (Some("1".to_owned()), "why".to_owned(), "> 1".to_owned());
    let mishap = Mishap { printed, cause, dialogue, ..Mishap::new(Kind::Crash, "") };
    let Stop::Fault(crash) = Role::Solver.blame(mishap) else { panic!("a crash is a fault") };
    assert_eq!([&crash.actual.unwrap(), &crash.cause, &crash.dialogue], ["1", "why", "> 1"]);
    let output = Output {
        stderr: "note".to_owned(),
        dialogue: "> 2".to_owned(),
        ..Output::of(Answers::Values(vec![2]))
    };
    let wrong = Fault::of_wrong(output, String::new());
    assert_eq!([wrong.stderr, wrong.dialogue], ["note", "> 2"]);
}

#[test]
fn faults_are_the_same_only_in_kind_and_cause() {
    let fault = |kind, cause: &str| Fault { cause: cause.to_owned(), ..Fault::new(kind, "") };
    let others = [fault(Kind::Crash, "a"), fault(Kind::Crash, "b"), fault(Kind::Memory, "a")];
    assert_eq!(others.map(|other| fault(Kind::Crash, "a").is_same_as(&other)), [true, false, false]);
}

#[test]
fn only_a_wrong_answer_needs_a_judge_that_can_follow_it_down() {
    let by_a_file = |kind| Fault { judge: Some(Judge::Stored), ..Fault::new(kind, "") };
    let faults = [by_a_file(Kind::WrongAnswer), by_a_file(Kind::Crash)];
    assert_eq!(
        faults.map(|fault| [fault.needs_judging(), fault.can_be_shrunk()]),
        [[true, false], [false, true]]
    );
}

#[test]
fn a_later_fault_is_kept_only_if_it_is_news() {
    let is_kept = |appetite, solver, role, kind| {
        let suspect =
            |solver, fault| Suspect::<Numbers>::new(solver, vec![1], fault, Origin::Given(String::new()));
        let board = Board::new(Vec::new(), appetite);
        board.record(1, suspect(0, Fault::new(Kind::Timeout, "")));
        board.record(2, suspect(0, Fault { role: Role::Checker, ..Fault::new(Kind::Crash, "") }));
        board.record(3, suspect(solver, Fault { role, ..Fault::new(kind, "") }));
        board.into_winners().len() == 3
    };
    let appetites = [Appetite::None, Appetite::WrongAnswer, Appetite::EachKind];
    let table = [
        (0, Role::Solver, Kind::Timeout, [false, false, false]),
        (0, Role::Solver, Kind::Crash, [false, false, true]),
        (0, Role::Solver, Kind::WrongAnswer, [false, true, true]),
        (1, Role::Solver, Kind::Timeout, [true; 3]),
        (1, Role::Checker, Kind::Timeout, [false; 3]),
        (0, Role::Reference, Kind::Crash, [true; 3]),
    ];
    for (solver, role, kind, due) in table {
        assert_eq!(appetites.map(|appetite| is_kept(appetite, solver, role, kind)), due, "{role} {kind}");
    }
}

#[test]
fn a_finding_or_a_strategys_trouble_is_no_clean_run() {
    assert!(!Lab::new(&[&Fake::wrong_on(|_| true)]).search(&[&[7]]).is_clean());
    let mut results = Results::default();
    results.add_remarks(Remarks { warnings: Vec::new(), troubles: vec!["lost".into()] });
    assert!(!results.is_clean());
}

#[test]
fn one_solvers_finding_does_not_excuse_anothers_empty_pass() {
    let crashing = || Fake::right().but(Kind::Crash, |_| true);
    let troubles = |lab: &Lab| facts(&lab.search(&[&[8], &[9]]).insisting_on_judging(&lab.job()).troubles);
    let mut lab = Lab::new(&[&crashing(), &Fake::right()]);
    lab.oracle.reach = 0;
    assert!(troubles(&lab)[0].starts_with("nothing was judged for b"));
    assert_eq!(lab.search(&[&[8], &[9]]).unjudged(), 3);
    (lab.oracle.reach, lab.oracle.reference) = (9, crashing());
    assert_eq!(troubles(&lab), [""; 0]);
}
