//! An input that is judged as it is: what a strategy is told, and what is counted.

use std::sync::OnceLock;

use super::test_job::{NOTHING, TestJob, found};
use crate::execution::{Results, Run};
use crate::fakes::{Fake, Numbers};
use crate::oracle::{Basis, JudgingLevel};
use crate::runner::FailureKind;
use crate::strategy::{Executor, InputResult, Origin, Step, Strategy, WholeInput};
use crate::work::FatalError;

type Edit = fn(&mut WholeInput<Numbers>);

struct OneWhole<'a> {
    setup: &'a TestJob,
    origin: Origin,
    edit: Edit,
    tried: OnceLock<InputResult>,
}

impl Strategy<Numbers> for OneWhole<'_> {
    fn activity(&self) -> &'static str {
        "testing"
    }

    fn step(&self, executor: &mut dyn Executor<Numbers>) -> Result<Step, FatalError> {
        let mut whole = WholeInput::new(&[7, 8], 1, &self.origin, &self.setup.oracle);
        (self.edit)(&mut whole);
        self.tried.set(executor.try_whole(whole)?).unwrap();
        Ok(Step::Finished)
    }
}

/// What the strategy is told. It is told nothing if there is an error.
fn tried_from(origin: Origin, setup: &TestJob, edit: Edit) -> (Option<InputResult>, Results) {
    let job = setup.job();
    let strategy = OneWhole { setup, origin, edit, tried: OnceLock::new() };
    let mut run = Run::new(&job);
    run.follow_despite_error(&strategy, &job.all_solvers());
    (strategy.tried.into_inner(), run.report_as_found())
}

fn tried(setup: &TestJob, edit: Edit) -> (Option<InputResult>, Results) {
    tried_from(Origin::Given("the file".to_owned()), setup, edit)
}

fn out_of_reach(solvers: &[&Fake]) -> TestJob {
    let mut setup = TestJob::new(solvers);
    setup.oracle.reach = 0;
    setup
}

fn saved_finding() -> Origin {
    Origin::Stored { label: "1.in".to_owned(), is_on_disk: true, is_a_finding: true }
}

fn crashing() -> Fake {
    Fake::right().but(FailureKind::Crash, |_| true)
}

#[test]
fn only_a_judged_input_has_passed() {
    let right = &Fake::right();
    let wrong = &Fake::wrong_on(|_| true);
    let setups = [
        TestJob::new(&[right]),
        out_of_reach(&[right]),
        out_of_reach(&[right, right]),
        TestJob::new(&[wrong, right]),
    ];
    let expected = [InputResult::Passed, InputResult::Unjudged, InputResult::Unjudged, InputResult::Stopped];
    assert_eq!(setups.map(|setup| tried(&setup, |_| {}).0), expected.map(Some));
}

#[test]
fn an_input_that_has_to_be_judged_needs_a_judge_or_a_peer() {
    let right = &Fake::right();
    let setups = [
        TestJob::new(&[right]),
        out_of_reach(&[right]),
        out_of_reach(&[right, right]),
        out_of_reach(&[&crashing()]),
    ];
    let errors = setups.map(|setup| tried(&setup, |whole| whole.must_be_judged = true).1.errors.len());
    assert_eq!(errors, [0, 1, 0, 0]);
}

#[test]
fn a_peer_is_named_for_a_wrong_answer_and_not_for_a_crash() {
    let (_, results) =
        tried(&out_of_reach(&[&Fake::right(), &Fake::wrong_on(|_| true), &crashing()]), |_| {});
    let peers: Vec<_> = results.findings.iter().map(|finding| finding.peer.as_deref()).collect();
    assert_eq!(peers, [Some("a"), None]);
}

#[test]
fn cases_are_counted_unless_the_strategy_or_a_broken_judge_says_otherwise() {
    let counts = |setup: &TestJob, origin, edit| {
        let (_, results) = tried_from(origin, setup, edit);
        [results.judged(), results.tallies[0].given, results.replayed()]
    };
    let given = || Origin::Given(String::new());
    let mut setup = TestJob::new(&[&Fake::right()]);
    assert_eq!(counts(&setup, saved_finding(), |_| {}), [2, 2, 2]);
    assert_eq!(counts(&setup, given(), |_| {}), [2, 2, 0]);
    assert_eq!(counts(&setup, saved_finding(), |whole| whole.is_tallied = false), [0, 0, 0]);
    assert_eq!(counts(&TestJob::new(&[&Fake::wrong_on(|_| true)]), given(), |_| {}), [2, 2, 0]);
    setup.oracle.reference = crashing();
    assert_eq!(counts(&setup, given(), |_| {}), [0, 0, 0]);
}

#[test]
fn an_optional_input_may_be_rejected() {
    let mut setup = TestJob::new(&[&Fake::right()]);
    setup.oracle.is_illegal = |_| true;
    assert_eq!(tried(&setup, |whole| whole.level = JudgingLevel::Optional).0, Some(InputResult::Rejected));
    assert_eq!(tried(&setup, |_| {}).0, None);
}

#[test]
fn nobody_fails_an_optional_input_that_the_judge_disowns() {
    let optional: Edit = |whole| whole.level = JudgingLevel::Optional;
    let mut setup = out_of_reach(&[&Fake::right(), &crashing()]);
    assert_eq!(found(&tried(&setup, optional).1), ["b: crash on 7 8"]);
    setup.oracle.reference = crashing();
    assert_eq!(found(&tried(&setup, optional).1), NOTHING);
    assert_eq!(found(&tried(&setup, |_| {}).1), ["b: crash on 7 8"]);
}

#[test]
fn a_crash_of_the_reference_refutes_only_what_was_guessed() {
    let is_refuted = |edited, origin| {
        let mut setup = TestJob::new(&[&Fake::right()]);
        setup.oracle.reference = crashing();
        setup.oracle.legality.edited = edited;
        tried_from(origin, &setup, |_| {}).0 == Some(InputResult::Rejected)
    };
    let bases = [Basis::Stated, Basis::PartlyStated, Basis::Guessed];
    assert_eq!(bases.map(|basis| is_refuted(basis, Origin::Edited("a search".into()))), [false, true, true]);
    assert_eq!(bases.map(|basis| is_refuted(basis, saved_finding())), [false, false, true]);
    assert_eq!(bases.map(|basis| is_refuted(basis, Origin::Given(String::new()))), [false; 3]);
}

#[test]
fn a_lone_case_and_a_limit_file_are_timed() {
    let mut solver = Fake::right();
    solver.is_timed = true;
    let setup = TestJob::new(&[&solver]);
    let timed = |edit| {
        let tally = &tried(&setup, edit).1.tallies[0];
        [tally.slowest.is_some(), tally.slowest_file.is_some()]
    };
    assert_eq!(timed(|_| {}), [false, false]);
    assert_eq!(timed(|whole| whole.cases = &[7]), [true, false]);
    assert_eq!(timed(|whole| whole.timed_as = Some("the most")), [false, true]);
}

#[test]
fn given_cases_add_up() {
    struct Twice<'a>(&'a TestJob);
    impl Strategy<Numbers> for Twice<'_> {
        fn activity(&self) -> &'static str {
            "testing"
        }

        fn step(&self, executor: &mut dyn Executor<Numbers>) -> Result<Step, FatalError> {
            for number in 0..2 {
                executor.try_whole(WholeInput::new(&[7, 8], number, &saved_finding(), &self.0.oracle))?;
            }
            Ok(Step::Finished)
        }
    }
    let setup = TestJob::new(&[&Fake::right()]);
    let job = setup.job();
    let mut run = Run::new(&job);
    run.follow_despite_error(&Twice(&setup), &job.all_solvers());
    assert_eq!(run.results.tallies[0].given, 4);
}
