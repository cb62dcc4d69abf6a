//! Findings are kept, and tried first.

use std::collections::HashSet;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use dissent::{Choices, Comparison, Failure, Summary, compare, compare_on};

use crate::planted::Use;
use crate::support::{assert_says, entries, run_ignored};

fn has_none_above(most: i32, corpus: &Path) -> Comparison<'static, Vec<i32>, bool> {
    compare(move |list: &Vec<i32>| list.iter().all(|&number| number <= most), |_| true).seed(1).corpus(corpus)
}

fn replay<T: std::fmt::Debug>(comparison: Comparison<T, bool>) -> Result<Summary, Failure> {
    comparison.cases(0).check()
}

#[test]
fn a_finding_fails_until_it_is_mended_however_its_file_is_saved() {
    let corpus = tempfile::tempdir().unwrap();
    let path = has_none_above(99, corpus.path()).check().unwrap_err().path().unwrap().to_owned();
    assert_eq!(entries(corpus.path()), ["[100]\nchoices v1: 1 199 0\n"]);
    for text in ["[100]\nchoices v1: 1 199 0\n", "\u{feff}\r\n[100] \r\n\r\nchoices v1:\t1  199 0"] {
        fs::write(&path, text).unwrap();
        assert_eq!(replay(has_none_above(99, corpus.path())).unwrap_err().input(), Some("[100]"));
        assert_eq!(replay(has_none_above(100, corpus.path())).unwrap().judged, 1);
    }
    fs::write(&path, "[100]\n").unwrap();
    assert_says(replay(has_none_above(100, corpus.path())).unwrap_err(), "expected `choices v1:`");
}

#[test]
fn an_entry_that_decodes_to_another_input_is_reported() {
    let corpus = tempfile::tempdir().unwrap();
    has_none_above(99, corpus.path()).check().unwrap_err();
    let failure = compare(|_: &Vec<u32>| true, |_| true).cases(500).corpus(&corpus).check().unwrap_err();
    assert_says(failure, "the input that was saved is [100], but its choices now make [199]");
}

#[test]
fn a_hash_set_is_the_same_input_in_any_order() {
    let corpus = tempfile::tempdir().unwrap();
    let smaller_than = |size| compare(move |set: &HashSet<u8>| set.len() < size, |_| true).corpus(&corpus);
    smaller_than(5).check().unwrap_err();
    assert!((0..10).all(|_| replay(smaller_than(6)).is_ok()));
}

#[test]
fn a_fuzzers_failure_is_shrunk_into_the_corpus() {
    let corpus = tempfile::tempdir().unwrap();
    let comparison = has_none_above(99, corpus.path());
    comparison.fuzz(&[1, 99, 0, 0, 0, 7, 7]);
    let panic = catch_unwind(AssertUnwindSafe(|| comparison.fuzz(&[2, 5, 0, 0, 0, 7, 7, 7, 7]))).unwrap_err();
    assert_says(panic.downcast_ref::<String>().unwrap(), "input     [100]");
    assert_eq!(replay(comparison).unwrap_err().input(), Some("[100]"));
}

#[test]
#[ignore = "another test runs it"]
fn with_two_kinds_of_input() {
    assert!(compare(|&n: &u8| n.min(9), |&n| n).check().is_err());
    assert!(compare(|text: &String| text.is_empty(), |_| true).check().is_err());
}

#[test]
#[ignore = "another test runs it"]
fn with_some_bounds() {
    let bounds = std::env::var("BOUNDS").unwrap();
    for most in bounds.split(' ').map(|bound| bound.parse().unwrap()) {
        let is_mended = std::env::var_os("MENDED").is_some();
        compare_on(|choices| choices.range(0..=most), |&n| n < 500 || is_mended, |_| true).cases(999).run();
    }
}

#[test]
fn each_comparison_of_a_test_has_its_own_folder_and_one_that_is_left_over_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let run = |variables: &[_]| run_ignored(folder.path(), "with_some_bounds", variables);
    assert!(!run(&[("BOUNDS", "5 1000")]).0);
    assert!(run(&[("BOUNDS", "5 1000"), ("MENDED", "1")]).0);
    assert_says(run(&[("BOUNDS", "5")]).1, "with_some_bounds-2 was not replayed");
}

#[test]
fn the_corpus_is_named_after_the_test() {
    let folder = tempfile::tempdir().unwrap();
    let (has_passed, output) = run_ignored(folder.path(), "with_two_kinds_of_input", &[]);
    assert!(has_passed, "{output}");
    let entries = |name| entries(&folder.path().join("corpus/library").join(name));
    assert_eq!(entries("corpus.with_two_kinds_of_input"), ["10\nchoices v1: 10\n"]);
    assert_eq!(entries("corpus.with_two_kinds_of_input-2"), ["\"a\"\nchoices v1: 1 0 0\n"]);
}

type EveryPart = (Vec<Use>, Option<String>, f64, char, i128, crate::challenge::Expression);

fn every_choice(choices: &mut Choices) -> (Vec<i64>, bool, char, [u8; 3], usize) {
    fn leaves(choices: &mut Choices) -> usize {
        choices.recursive(3, |_| 1, |choices| leaves(choices) + leaves(choices))
    }
    let mut order = [1, 2, 3];
    choices.shuffle(&mut order);
    (
        choices.list(1..=9, |c| c.edgy(-5..=50)),
        choices.one_in(3),
        choices.pick(&['x', 'y']),
        order,
        leaves(choices),
    )
}

#[test]
fn entries_of_version_1_make_the_inputs_that_they_made() {
    let frozen = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/frozen/choices-v1");
    assert_eq!(
        replay(compare(|_: &EveryPart| true, |_| true).corpus(frozen.join("type"))).unwrap().judged,
        1
    );
    assert_eq!(
        replay(compare_on(every_choice, |_| true, |_| true).corpus(frozen.join("generator"))).unwrap().judged,
        1
    );
}
