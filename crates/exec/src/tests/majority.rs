//! Accepted submissions: whose output is right, and which dialogues count.

use std::sync::atomic::Ordering::Relaxed;

use dissent_engine::fakes::{Fake, Numbers};
use dissent_engine::oracle::JudgingLevel::{Quick, Thorough, Unjudged};
use dissent_engine::oracle::compare::{Comparer, Outputs, Tokens};
use dissent_engine::oracle::{Basis, NotPassed, Objection, Oracle, Role};
use dissent_engine::runner::{FailureKind, Mode, RunError, RunFailure, Runner};

use super::{expected, objects, open_filter, speculated, wary_filter};
use crate::oracle::{AnswerSource, InputFilter, Majority, ProgramOracle, Vote, Voter};

/// Takes an even number that is within 2 of the answer, and gives up on a better one.
struct LargestEven;

impl Comparer for LargestEven {
    fn objection(&self, outputs: &Outputs, _: Mode) -> Result<Objection, NotPassed> {
        let [expected, actual] =
            [outputs.expected, outputs.actual].map(|it| it.trim().parse::<u32>().unwrap());
        match actual {
            _ if actual % 2 == 1 || actual + 2 < expected => Ok(Some(String::new())),
            _ if actual > expected + 2 => {
                Err(Role::Checker.blame(RunFailure::new(FailureKind::Crash, "beaten")))
            }
            _ => Ok(None),
        }
    }
}

fn saying(answer: u32) -> Fake {
    Fake::new(move |_| Ok(vec![answer]))
}

fn failing(kind: FailureKind) -> Fake {
    Fake::right().but(kind, |_| true)
}

fn with_a_broken_interactor() -> Fake {
    Fake::new(|_| Err(RunFailure { is_interactors: true, ..RunFailure::new(FailureKind::Crash, "") }.into()))
}

/// The first voter has the lowest rank, and the first two speculate.
fn majority(voters: &[Fake]) -> Majority<Numbers> {
    let voter =
        |(rank, fake): (usize, &Fake)| Voter { runner: Box::new(fake.clone()), rank, speculates: rank < 2 };
    Majority {
        voters: voters.iter().enumerate().map(voter).collect(),
        has_checker: false,
        is_trusted: false,
        has_been_divided: Default::default(),
    }
}

fn oracle_of(source: AnswerSource<Numbers>) -> ProgramOracle<Numbers> {
    ProgramOracle {
        filter: open_filter(),
        source,
        comparer: Box::new(Tokens::default()),
        allowed_tokens: None,
    }
}

fn by_majority(voters: &[Fake]) -> ProgramOracle<Numbers> {
    oracle_of(AnswerSource::Majority(majority(voters)))
}

fn witnessed_by(trusted_solvers: &[Fake]) -> InputFilter<Numbers> {
    let boxed = |fake: &Fake| Box::new(fake.clone()) as Box<dyn Runner<Numbers>>;
    InputFilter { trusted_solvers: trusted_solvers.iter().map(boxed).collect(), ..wary_filter() }
}

#[test]
fn the_majority_is_right_and_a_tie_goes_to_the_senior() {
    let table: [(&[u32], _, _); 5] = [
        (&[4, 4], "4", false),
        (&[4, 6], "4", true),
        (&[4, 6, 6], "6", true),
        (&[4, 4, 6, 6, 6], "6", true),
        (&[4, 6, 8, 8], "8", true),
    ];
    for (answers, right, is_divided) in table {
        let majority = majority(&Vec::from_iter(answers.iter().copied().map(saying)));
        let has_been_divided = majority.has_been_divided.clone();
        let by_majority = oracle_of(AnswerSource::Majority(majority));
        assert_eq!(
            (expected(&by_majority, &[1], Quick), has_been_divided.load(Relaxed)),
            (right.to_owned(), is_divided)
        );
    }
    let by_majority = ProgramOracle { filter: wary_filter(), ..by_majority(&[Fake::right()]) };
    assert_eq!(["7", "8"].map(|actual| objects(&by_majority, actual)), [[false; 2], [true; 2]]);
    assert_eq!(expected(&by_majority, &[13], Quick), "rejected");
    assert!(by_majority.can_speculate() && by_majority.reads_files());
}

#[test]
fn only_with_a_checker_is_a_voter_heard_after_a_majority() {
    let voters = [saying(4), saying(4), saying(20)];
    assert_eq!((expected(&by_majority(&voters), &[1], Quick), voters[2].inputs().len()), ("4".to_owned(), 0));
    let checked = ProgramOracle {
        comparer: Box::new(LargestEven),
        ..oracle_of(AnswerSource::Majority(Majority { has_checker: true, ..majority(&voters) }))
    };
    assert_eq!(expected(&checked, &[1], Quick), "20");
}

#[test]
fn a_side_is_an_output_and_all_that_it_accepts() {
    let sides = |outputs: &[u32]| {
        let mut vote = Vote::new(&LargestEven, "", Mode::Isolated);
        outputs.iter().enumerate().for_each(|(voter, output)| vote.add(voter, output.to_string()));
        Vec::from_iter(
            vote.groups().unwrap().into_iter().map(|side| format!("{} {:?}", side.output, side.voters)),
        )
    };
    assert_eq!(sides(&[4, 6, 8]), ["6 [0, 1, 2]"]);
    assert_eq!(sides(&[9, 9, 4]), ["4 [2]", "9 [0, 1]"]);
    assert_eq!(sides(&[4, 4, 20, 22]), ["20 [2, 3]", "4 [0, 1]"]);
    assert_eq!(sides(&[3, 9, 9]), ["9 [1, 2]", "3 [0]"]);
}

#[test]
fn an_output_that_only_crashes_the_checker_beats_nothing() {
    struct FragileAtZero;
    impl Comparer for FragileAtZero {
        fn objection(&self, outputs: &Outputs, _: Mode) -> Result<Objection, NotPassed> {
            if outputs.actual == "0" {
                Err(Role::Checker.blame(RunFailure::new(FailureKind::Crash, "")))
            } else {
                Ok(None)
            }
        }
    }
    let mut vote = Vote::new(&FragileAtZero, "", Mode::Isolated);
    ["0", "4", "5"].iter().enumerate().for_each(|(voter, output)| vote.add(voter, output.to_string()));
    assert_eq!(
        Vec::from_iter(vote.groups().unwrap().into_iter().map(|side| side.voters)),
        [vec![1, 2], vec![0]]
    );
}

#[test]
fn only_a_speculative_vote_runs_the_checker_warm() {
    struct LenientWhenWarm;
    impl Comparer for LenientWhenWarm {
        fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, NotPassed> {
            if mode == Mode::Speculative { Ok(None) } else { Tokens::default().objection(outputs, mode) }
        }
    }
    let sides =
        [Vote::new(&LenientWhenWarm, "", Mode::Isolated), Vote::new(&LenientWhenWarm, "", Mode::Speculative)]
            .map(|mut vote| {
                (0..2).for_each(|voter| vote.add(voter, voter.to_string()));
                vote.groups().unwrap().len()
            });
    assert_eq!(sides, [2, 1]);
}

#[test]
fn a_guessed_input_is_illegal_if_several_voters_all_crash() {
    let on = |voters: &[Fake], generated, level| {
        let mut by_majority = by_majority(voters);
        by_majority.filter.legality.generated = generated;
        assert_eq!(by_majority.legality().generated, generated);
        expected(&by_majority, &[1], level)
    };
    let crash = || failing(FailureKind::Crash);
    assert_eq!(on(&[crash(), crash()], Basis::Guessed, Quick), "rejected");
    assert_eq!(on(&[crash(), crash()], Basis::Guessed, Thorough), "unknown");
    assert_eq!(on(&[crash(), crash()], Basis::Stated, Quick), "unknown");
    assert_eq!(on(&[crash()], Basis::Guessed, Quick), "unknown");
    assert_eq!(on(&[failing(FailureKind::Timeout), crash()], Basis::Guessed, Quick), "unknown");
    assert_eq!(on(&[crash(), saying(4)], Basis::Guessed, Quick), "4");
    assert_eq!(on(&[with_a_broken_interactor(), saying(4)], Basis::Stated, Quick), "interactor crash");
}

#[test]
fn speculating_voters_decide_only_where_they_agree() {
    let warm = |fake: Fake| fake.clone().speculating_as(&fake);
    let voters = [warm(Fake::wrong_on(|case| case == 2)), warm(Fake::right()), Fake::right()];
    let by_majority = ProgramOracle { filter: wary_filter(), ..by_majority(&voters) };
    assert_eq!(speculated(&by_majority, &[1, 13, 2, 3], Quick), ["1", "rejected", "2", "3"]);
    assert_eq!(voters[2].inputs(), [[2]]);
    assert_eq!(speculated(&by_majority, &[2, 13], Unjudged), ["unknown", "rejected"]);
}

#[test]
fn voters_that_have_all_answered_are_not_asked_again() {
    let voters = [saying(4), saying(6)];
    assert_eq!(speculated(&by_majority(&voters), &[1, 2], Quick), ["4", "4"]);
    assert_eq!(voters[0].inputs(), [[1], [2]]);
}

#[test]
fn a_dialogue_counts_unless_every_witness_loses_it() {
    let losing = || Fake::right().but(FailureKind::WrongAnswer, |cases| cases == [2]);
    let unstartable = Fake::new(|_| Err(RunError::fatal("no such file".to_owned())));
    let table = [
        (vec![], "consent"),
        (vec![losing(), losing()], "rejected"),
        (vec![losing(), Fake::right()], "consent"),
        (vec![with_a_broken_interactor()], "consent"),
        (vec![unstartable], "no such file"),
    ];
    for (trusted_solvers, due) in table {
        let interaction = ProgramOracle {
            filter: witnessed_by(&trusted_solvers),
            ..oracle_of(AnswerSource::Interactor { has_checker: false })
        };
        assert_eq!(expected(&interaction, &[2], Quick), due);
        assert_eq!(speculated(&interaction, &[13, 2], Quick), ["rejected", due]);
        assert!(objects(&interaction, "8") == [false; 2] && interaction.reads_files());
    }
    let by_majority = ProgramOracle { filter: witnessed_by(&[losing()]), ..by_majority(&[losing()]) };
    assert_eq!(speculated(&by_majority, &[1, 2], Quick), ["1", "rejected"]);
}

#[test]
fn a_checker_judges_what_the_interactor_leaves() {
    let interaction = ProgramOracle {
        comparer: Box::new(LargestEven),
        ..oracle_of(AnswerSource::Interactor { has_checker: true })
    };
    assert_eq!(["8", "9"].map(|actual| objects(&interaction, actual)), [[false; 2], [true; 2]]);
}
