//! Accepted submissions: whose output is right, and which dialogues count.

use std::sync::atomic::Ordering::Relaxed;

use dissent_engine::fakes::{Fake, Numbers};
use dissent_engine::oracle::Effort::{Quick, Thorough, Unjudged};
use dissent_engine::oracle::compare::{Comparer, Outputs, Tokens};
use dissent_engine::oracle::{Basis, Objection, Oracle, Role, Stop};
use dissent_engine::runner::{Kind, Mishap, Mode, RunError, Runner};

use super::{expected, objects, open_filter, proposed, wary_filter};
use crate::oracle::{AnswerSource, InputFilter, Majority, Poll, ProgramOracle, Voter};

/// Takes an even number that is within 2 of the answer, and gives up on a better one.
struct LargestEven;

impl Comparer for LargestEven {
    fn objection(&self, outputs: &Outputs, _: Mode) -> Result<Objection, Stop> {
        let [expected, actual] =
            [outputs.expected, outputs.actual].map(|it| it.trim().parse::<u32>().unwrap());
        match actual {
            _ if actual % 2 == 1 || actual + 2 < expected => Ok(Some(String::new())),
            _ if actual > expected + 2 => Err(Role::Checker.blame(Mishap::new(Kind::Crash, "beaten"))),
            _ => Ok(None),
        }
    }
}

fn saying(answer: u32) -> Fake {
    Fake::new(move |_| Ok(vec![answer]))
}

fn failing(kind: Kind) -> Fake {
    Fake::right().but(kind, |_| true)
}

fn with_a_broken_interactor() -> Fake {
    Fake::new(|_| Err(Mishap { is_interactors: true, ..Mishap::new(Kind::Crash, "") }.into()))
}

/// The first voter has the lowest rank, and the first two speculate.
fn majority(voters: &[Fake]) -> Majority<Numbers> {
    let voter =
        |(rank, fake): (usize, &Fake)| Voter { runner: Box::new(fake.clone()), rank, speculates: rank < 2 };
    Majority {
        voters: voters.iter().enumerate().map(voter).collect(),
        has_checker: false,
        has_been_divided: Default::default(),
    }
}

fn oracle_of(source: AnswerSource<Numbers>) -> ProgramOracle<Numbers> {
    ProgramOracle { filter: open_filter(), source, comparer: Box::new(Tokens::default()) }
}

fn jury(voters: &[Fake]) -> ProgramOracle<Numbers> {
    oracle_of(AnswerSource::Majority(majority(voters)))
}

fn witnessed_by(witnesses: &[Fake]) -> InputFilter<Numbers> {
    let boxed = |fake: &Fake| Box::new(fake.clone()) as Box<dyn Runner<Numbers>>;
    InputFilter { witnesses: witnesses.iter().map(boxed).collect(), ..wary_filter() }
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
        let jury = oracle_of(AnswerSource::Majority(majority));
        assert_eq!(
            (expected(&jury, &[1], Quick), has_been_divided.load(Relaxed)),
            (right.to_owned(), is_divided)
        );
    }
    let jury = ProgramOracle { filter: wary_filter(), ..jury(&[Fake::right()]) };
    assert_eq!(["7", "8"].map(|actual| objects(&jury, actual)), [[false; 2], [true; 2]]);
    assert_eq!(expected(&jury, &[13], Quick), "rejected");
    assert!(jury.can_speculate() && jury.reads_files());
}

#[test]
fn only_with_a_checker_is_a_juror_heard_after_a_majority() {
    let jurors = [saying(4), saying(4), saying(20)];
    assert_eq!((expected(&jury(&jurors), &[1], Quick), jurors[2].inputs().len()), ("4".to_owned(), 0));
    let checked = ProgramOracle {
        comparer: Box::new(LargestEven),
        ..oracle_of(AnswerSource::Majority(Majority { has_checker: true, ..majority(&jurors) }))
    };
    assert_eq!(expected(&checked, &[1], Quick), "20");
}

#[test]
fn a_side_is_an_output_and_all_that_it_accepts() {
    let sides = |outputs: &[u32]| {
        let mut poll = Poll::new(&LargestEven, "", Mode::Isolated);
        outputs.iter().enumerate().for_each(|(voter, output)| poll.add(voter, output.to_string()));
        Vec::from_iter(
            poll.sides().unwrap().into_iter().map(|side| format!("{} {:?}", side.output, side.voters)),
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
        fn objection(&self, outputs: &Outputs, _: Mode) -> Result<Objection, Stop> {
            if outputs.actual == "0" {
                Err(Role::Checker.blame(Mishap::new(Kind::Crash, "")))
            } else {
                Ok(None)
            }
        }
    }
    let mut poll = Poll::new(&FragileAtZero, "", Mode::Isolated);
    ["0", "4", "5"].iter().enumerate().for_each(|(voter, output)| poll.add(voter, output.to_string()));
    assert_eq!(
        Vec::from_iter(poll.sides().unwrap().into_iter().map(|side| side.voters)),
        [vec![1, 2], vec![0]]
    );
}

#[test]
fn only_a_poll_by_fast_paths_asks_the_checkers_fast_path() {
    struct LenientWhenWarm;
    impl Comparer for LenientWhenWarm {
        fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, Stop> {
            if mode == Mode::Speculative { Ok(None) } else { Tokens::default().objection(outputs, mode) }
        }
    }
    let sides =
        [Poll::new(&LenientWhenWarm, "", Mode::Isolated), Poll::new(&LenientWhenWarm, "", Mode::Speculative)]
            .map(|mut poll| {
                (0..2).for_each(|voter| poll.add(voter, voter.to_string()));
                poll.sides().unwrap().len()
            });
    assert_eq!(sides, [2, 1]);
}

#[test]
fn a_guessed_input_is_illegal_if_several_jurors_all_crash() {
    let on = |jurors: &[Fake], generated, effort| {
        let mut jury = jury(jurors);
        jury.filter.legality.generated = generated;
        assert_eq!(jury.legality().generated, generated);
        expected(&jury, &[1], effort)
    };
    let crash = || failing(Kind::Crash);
    assert_eq!(on(&[crash(), crash()], Basis::Guessed, Quick), "rejected");
    assert_eq!(on(&[crash(), crash()], Basis::Guessed, Thorough), "unknown");
    assert_eq!(on(&[crash(), crash()], Basis::Stated, Quick), "unknown");
    assert_eq!(on(&[crash()], Basis::Guessed, Quick), "unknown");
    assert_eq!(on(&[failing(Kind::Timeout), crash()], Basis::Guessed, Quick), "unknown");
    assert_eq!(on(&[crash(), saying(4)], Basis::Guessed, Quick), "4");
    assert_eq!(on(&[with_a_broken_interactor(), saying(4)], Basis::Stated, Quick), "interactor crash");
}

#[test]
fn proposers_speak_for_the_jury_only_where_they_agree() {
    let warm = |fake: Fake| fake.clone().with_fast_path(&fake);
    let jurors = [warm(Fake::wrong_on(|case| case == 2)), warm(Fake::right()), Fake::right()];
    let jury = ProgramOracle { filter: wary_filter(), ..jury(&jurors) };
    assert_eq!(proposed(&jury, &[1, 13, 2, 3], Quick), ["1", "rejected", "2", "3"]);
    assert_eq!(jurors[2].inputs(), [[2]]);
    assert_eq!(proposed(&jury, &[2, 13], Unjudged), ["unknown", "rejected"]);
}

#[test]
fn a_jury_that_has_all_spoken_is_not_asked_again() {
    let jurors = [saying(4), saying(6)];
    assert_eq!(proposed(&jury(&jurors), &[1, 2], Quick), ["4", "4"]);
    assert_eq!(jurors[0].inputs(), [[1], [2]]);
}

#[test]
fn a_dialogue_counts_unless_every_witness_loses_it() {
    let losing = || Fake::right().but(Kind::WrongAnswer, |cases| cases == [2]);
    let unstartable = Fake::new(|_| Err(RunError::trouble("no such file".to_owned())));
    let table = [
        (vec![], "consent"),
        (vec![losing(), losing()], "rejected"),
        (vec![losing(), Fake::right()], "consent"),
        (vec![with_a_broken_interactor()], "consent"),
        (vec![unstartable], "no such file"),
    ];
    for (witnesses, due) in table {
        let interaction = ProgramOracle {
            filter: witnessed_by(&witnesses),
            ..oracle_of(AnswerSource::Interactor { has_checker: false })
        };
        assert_eq!(expected(&interaction, &[2], Quick), due);
        assert_eq!(proposed(&interaction, &[13, 2], Quick), ["rejected", due]);
        assert!(objects(&interaction, "8") == [false; 2] && interaction.reads_files());
    }
    let jury = ProgramOracle { filter: witnessed_by(&[losing()]), ..jury(&[losing()]) };
    assert_eq!(proposed(&jury, &[1, 2], Quick), ["1", "rejected"]);
}

#[test]
fn a_checker_judges_what_the_interactor_leaves() {
    let interaction = ProgramOracle {
        comparer: Box::new(LargestEven),
        ..oracle_of(AnswerSource::Interactor { has_checker: true })
    };
    assert_eq!(["8", "9"].map(|actual| objects(&interaction, actual)), [[false; 2], [true; 2]]);
}
