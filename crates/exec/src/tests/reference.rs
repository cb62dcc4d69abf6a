//! When a reference is asked, how long it gets, and what its failure means.

use std::time::Duration;

use dissent_engine::fakes::{Fake, Numbers};
use dissent_engine::oracle::JudgingLevel::{AfterASlowRun, Optional, Quick, Thorough, Unjudged};
use dissent_engine::oracle::compare::Tokens;
use dissent_engine::oracle::{Basis, Oracle};
use dissent_engine::runner::{FailureKind, TimeoutPolicy};
use dissent_engine::space::Input;

use super::{expected, objects, open_filter, speculated, wary_filter};
use crate::oracle::{AnswerSource, ProgramOracle, Reference};

const STATED_REACH: bool = true;
const LEARNED_REACH: bool = false;

fn oracle(reference: &Fake, has_stated_reach: bool) -> ProgramOracle<Numbers> {
    let source = AnswerSource::Reference(Reference::new(
        Box::new(reference.clone()),
        has_stated_reach,
        Default::default(),
    ));
    ProgramOracle {
        filter: open_filter(),
        source,
        comparer: Box::new(Tokens::default()),
        allowed_tokens: None,
    }
}

fn failing(kind: FailureKind) -> Fake {
    Fake::right().but(kind, |cases| cases != [0])
}

#[test]
fn the_references_output_is_expected_within_small_and_compared() {
    let oracle = ProgramOracle { filter: wary_filter(), ..oracle(&Fake::right(), STATED_REACH) };
    for level in [Thorough, Quick, Optional] {
        let inputs: [&[u32]; 3] = [&[7, 20], &[7, 600], &[7, 13]];
        assert_eq!(inputs.map(|cases| expected(&oracle, cases, level)), ["7 20", "unknown", "rejected"]);
    }
    assert_eq!([20, 600].map(|case| oracle.within_reach(&Numbers, &case)), [true, false]);
    assert_eq!(["7", "8"].map(|actual| objects(&oracle, actual)), [[false; 2], [true; 2]]);
    assert!(oracle.has_reference() && oracle.reads_files() && !oracle.can_speculate());
}

#[test]
fn without_a_reference_nothing_is_known() {
    let oracle = ProgramOracle { source: AnswerSource::None, ..oracle(&Fake::right(), STATED_REACH) };
    assert_eq!((expected(&oracle, &[7], Thorough), oracle.has_reference()), ("unknown".to_owned(), false));
    assert_eq!(speculated(&oracle, &[7, 8], Quick), ["unknown"; 2]);
}

#[test]
fn a_slow_reference_is_broken_only_where_it_has_to_answer() {
    const BROKEN: bool = true;
    let table: [(_, _, &[u32], _, _); 8] = [
        (STATED_REACH, Quick, &[20], TimeoutPolicy::PerCase, BROKEN),
        (STATED_REACH, Thorough, &[20, 21], TimeoutPolicy::PerCase, BROKEN),
        (STATED_REACH, Optional, &[20, 21], TimeoutPolicy::PerFile, !BROKEN),
        (LEARNED_REACH, Quick, &[7], TimeoutPolicy::PerCase, BROKEN),
        (LEARNED_REACH, Quick, &[20], TimeoutPolicy::Brief, !BROKEN),
        (LEARNED_REACH, Quick, &[20, 21], TimeoutPolicy::Brief, BROKEN),
        (LEARNED_REACH, Thorough, &[20], TimeoutPolicy::PerCase, !BROKEN),
        (LEARNED_REACH, Optional, &[7], TimeoutPolicy::PerCase, BROKEN),
    ];
    for (reach, level, cases, timeout, is_broken) in table {
        for kind in [FailureKind::Timeout, FailureKind::Memory] {
            let (reference, due) =
                (failing(kind), if is_broken { &format!("reference {kind}") } else { "unknown" });
            assert_eq!(expected(&oracle(&reference, reach), cases, level), due, "{level:?} {cases:?}");
            assert_eq!(reference.timeouts()[0], timeout, "{level:?} {cases:?}");
        }
    }
}

#[test]
fn a_reference_that_hangs_on_the_simplest_case_is_broken() {
    let hanging = Fake::right().but(FailureKind::Timeout, |_| true);
    assert_eq!(expected(&oracle(&hanging, LEARNED_REACH), &[20], Quick), "reference timeout");
    assert_eq!(speculated(&oracle(&hanging, LEARNED_REACH), &[20], Quick), ["reference timeout"]);
    for (case, level) in [(20, Thorough), (600, Quick)] {
        assert_eq!(expected(&oracle(&hanging, LEARNED_REACH), &[case], level), "unknown");
    }
}

#[test]
fn an_optional_input_waits_until_the_reference_has_been_quick_on_as_much() {
    let oracle = oracle(&Fake::right(), LEARNED_REACH);
    let in_turn =
        [Optional, Thorough, Optional, Quick, Optional].map(|level| expected(&oracle, &[20], level));
    assert_eq!(in_turn, ["unknown", "20", "unknown", "20", "20"]);
}

#[test]
fn a_crash_rejects_only_a_guessed_input_that_nobody_asked_for() {
    let on = |generated, kind, level| {
        let mut oracle = oracle(&failing(kind), LEARNED_REACH);
        oracle.filter.legality.generated = generated;
        assert_eq!(oracle.legality().generated, generated);
        let turns_out_illegal = [7, 600].map(|case| oracle.turns_out_illegal(&Input::new(&Numbers, &[case])));
        (expected(&oracle, &[7], level), turns_out_illegal)
    };
    assert_eq!(on(Basis::Guessed, FailureKind::Crash, Quick), ("rejected".to_owned(), [true, false]));
    assert_eq!(on(Basis::Guessed, FailureKind::Crash, Thorough).0, "reference crash");
    assert_eq!(on(Basis::Guessed, FailureKind::Timeout, Quick), ("reference timeout".to_owned(), [false; 2]));
    assert_eq!(on(Basis::Stated, FailureKind::Crash, Quick), ("reference crash".to_owned(), [false; 2]));
    assert_eq!(
        expected(&oracle(&failing(FailureKind::Crash), LEARNED_REACH), &[20], Quick),
        "reference crash"
    );
}

#[test]
fn speculative_runs_keep_to_their_inputs_and_a_failed_one_is_run_afresh() {
    let reference =
        Fake::right().speculating_as(&Fake::right().but(FailureKind::Crash, |cases| cases == [3]));
    let oracle = ProgramOracle { filter: wary_filter(), ..oracle(&reference, STATED_REACH) };
    assert_eq!(
        speculated(&oracle, &[1, 600, 13, 2, 3, 4], Quick),
        ["1", "unknown", "rejected", "2", "3", "4"]
    );
    assert_eq!(speculated(&oracle, &[1, 13], Unjudged), ["unknown", "rejected"]);
    assert_eq!((reference.inputs(), oracle.can_speculate()), (vec![vec![3]], true));
}

#[test]
fn a_reference_that_is_slow_twice_is_not_asked_again() {
    let mut timed = Fake::right();
    timed.is_timed = true;
    let is_within_reach_after = |reference: &Fake, reach, cases: &[u32]| {
        let oracle = oracle(reference, reach);
        (0..2).for_each(|_| _ = expected(&oracle, cases, Quick));
        oracle.within_reach(&Numbers, &cases[0])
    };
    assert_eq!([10, 11].map(|case| is_within_reach_after(&timed, LEARNED_REACH, &[case])), [true, false]);
    assert_eq!(
        [FailureKind::Crash, FailureKind::Timeout].map(|kind| is_within_reach_after(
            &failing(kind),
            LEARNED_REACH,
            &[20]
        )),
        [true, false]
    );
    assert!(is_within_reach_after(&timed, LEARNED_REACH, &[200, 200]));
    assert!(is_within_reach_after(&timed, STATED_REACH, &[200]));
}

#[test]
fn after_a_slow_run_the_reference_gets_three_times_as_long_until_that_has_failed_too_often() {
    let level = AfterASlowRun(Duration::from_secs(1));
    let reference = failing(FailureKind::Timeout);
    let oracle = oracle(&reference, LEARNED_REACH);
    assert_eq!(
        [600, 0, 20, 0].map(|case| expected(&oracle, &[case], level)),
        ["unknown", "0", "unknown", "unknown"]
    );
    assert_eq!(reference.timeouts(), [TimeoutPolicy::Within(Duration::from_secs(3)); 2]);
}
