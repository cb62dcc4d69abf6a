//! What a report shows, and that its repro repeats the failure.

use std::collections::{BTreeMap, BTreeSet};

use dissent::{compare, compare_on};

use crate::planted::Use;
use crate::support::{assert_says, check, entries, input_of, paragraph, run_ignored};

#[test]
#[ignore = "another test runs it"]
fn rarely_wrong() {
    let is_mended = std::env::var_os("MENDED").is_some();
    let is_rare = |list: &[u16]| list.len() > 600 && list[555] > 9;
    compare(|&n: &u8| n, |&n| n).run();
    compare(|list| is_rare(list) && !is_mended, |_| false).seed(1).cases(20_000).run();
}

#[test]
fn the_repro_runs_the_very_input_without_a_search_or_a_corpus() {
    let folder = tempfile::tempdir().unwrap();
    let first = run_ignored(tempfile::tempdir().unwrap().path(), "rarely_wrong", &[]).1;
    let repro = paragraph(&first, "repro");
    let (case, command) = repro.strip_prefix("DISSENT_CASE=").unwrap().split_once(' ').unwrap();
    assert_says(command, "--test library reports::rarely_wrong -- --exact");
    assert_eq!((case.len() < 60, paragraph(&first, "input").matches(',').count()), (true, 600), "{first}");

    let again = |more: &[_]| {
        run_ignored(
            folder.path(),
            "rarely_wrong",
            &[&[("DISSENT_CASE", case), ("DISSENT_CASES", "1")], more].concat(),
        )
    };
    assert_eq!(paragraph(again(&[]).1, "input"), paragraph(first, "input"));
    assert!(!folder.path().join("corpus").exists());
    assert_says(again(&[("MENDED", "1")]).1, "passes on the input of DISSENT_CASE");
    let of_a_later_call = case.replacen("-1-", "-2-", 1);
    let (has_passed, output) =
        run_ignored(folder.path(), "rarely_wrong", &[("DISSENT_CASE", &of_a_later_call)]);
    assert!(!has_passed && output.contains("ended before the comparison"), "{output}");
    assert_says(again(&[("DISSENT_CASE", "soon")]).1, "DISSENT_CASE is `soon`");
}

#[test]
fn large_answers_show_where_they_first_differ() {
    let table = |wrong_at: usize| move |_: &bool| Vec::from_iter((0..900).map(|at| (at, at == wrong_at)));
    let report = check(compare(table(777), table(900))).unwrap_err().to_string();
    assert_eq!(paragraph(&report, "differs"), "at [777].1, true and not false");
    assert_says(paragraph(&report, "actual"), "(776, false), (777, true)");
    assert!(report.len() < 1_000, "{report}");
}

#[test]
fn a_panic_comes_with_its_own_backtrace() {
    #[inline(never)]
    fn innermost(n: u8) -> u8 {
        assert!(n < 7, "{n} is too high");
        n
    }
    let detail = paragraph(check(compare(|&n: &u8| innermost(n), |&n| n)).unwrap_err(), "detail");
    assert_says(&detail, "panicked at tests/library/reports.rs");
    assert_says(&detail, "7 is too high\n  in ");
    assert!(
        detail.contains("innermost, at tests/library/reports.rs") && !detail.contains("dissent::"),
        "{detail}"
    );
}

#[test]
fn an_answer_that_cannot_be_printed_is_a_wrong_one() {
    #[derive(PartialEq)]
    struct Corrupt(bool);
    impl std::fmt::Debug for Corrupt {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str(["sound"][usize::from(self.0)])
        }
    }
    assert_says(
        check(compare(|&n: &u32| Corrupt(n > 4), |_| Corrupt(false))).unwrap_err(),
        "solver: wrong-answer\n  input     5",
    );
}

#[test]
fn sides_have_names_and_each_that_fails_has_a_finding() {
    fn capped(&n: &u32) -> u32 {
        n.min(50)
    }
    fn plain(&n: &u32) -> u32 {
        n
    }
    let report = check(compare(capped, plain).also("right", plain).also("tight", |&n| n.min(5)))
        .unwrap_err()
        .to_string();
    assert_says(&report, "capped: wrong-answer, against plain\n  input     51\n");
    assert_says(&report, "tight: wrong-answer, against plain\n  input     6\n");
    assert!(!report.contains("right:"));
    assert_says(
        check(compare(capped, plain).names("new", "old")).unwrap_err(),
        "new: wrong-answer, against old",
    );
}

/// The report on a value has to show the very text that makes the value here.
macro_rules! assert_pastes {
    ($type:ty, $($source:tt)*) => {
        let value: $type = $($source)*;
        let report = check(compare_on(|_| value.clone(), |_| 1, |_| 2)).unwrap_err();
        let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
        assert_eq!(without_spaces(&paragraph(report, "paste")), without_spaces(concat!(".example(", stringify!($($source)*), ")")));
    };
}

#[test]
fn a_finding_can_be_pasted_as_an_example() {
    use std::{net::Ipv4Addr, num::NonZero, num::Wrapping, ops::Bound, sync::Arc, time::Duration};
    #[derive(Clone, Debug)]
    #[expect(dead_code, reason = "the fields are only printed")]
    enum Tree {
        Leaf,
        Node { left: Box<Tree>, right: Option<Arc<Tree>>, ages: Vec<Duration> },
    }
    assert_pastes!(Vec<Use>, vec![Use::Put { key: 1, value: 2 }, Use::Get(1)]);
    assert_pastes!((Vec<Vec<i8>>, Option<String>), (vec![vec![-1], vec![]], Some("a\"[".into())));
    assert_pastes!(BTreeMap<char, (BTreeSet<u8>, [f32; 1])>, [(':', ([1, 2].into(), [f32::NAN])), ('b', ([].into(), [0.5]))].into());
    assert_pastes!((Box<i8>, Box<[Arc<str>]>), (Box::new(-1), ["a".into()].into()));
    assert_pastes!(Result<u8, (NonZero<u8>,)>, Err((std::num::NonZero::new(5).unwrap(),)));
    assert_pastes!(
        [Duration; 2],
        [std::time::Duration::new(1, 500000000), std::time::Duration::new(0, 1001)]
    );
    assert_pastes!(Tree, {
        use Tree::*;
        Node { left: Leaf.into(), right: Some(Leaf.into()), ages: [std::time::Duration::new(0, 0)].into() }
    });
    assert_pastes!(
        (Wrapping<u8>, Bound<u8>, Ipv4Addr),
        (std::num::Wrapping(2), std::ops::Bound::Excluded(0), "2.0.0.0".parse().unwrap())
    );
}

#[test]
fn examples_run_first_and_as_they_are() {
    let corpus = tempfile::tempdir().unwrap();
    let rare =
        || compare(|text: &str| text == "a needle", |_| false).cases(0).corpus(&corpus).example("hay".into());
    assert_eq!(rare().check().unwrap().judged, 1);
    let failure = rare().example("a needle".into()).check();
    assert_says(failure.as_ref().unwrap_err(), "found in  example 2");
    assert_eq!((input_of(failure), entries(corpus.path()).len()), ("\"a needle\"".to_owned(), 0));
    assert_says(
        rare().assume(|text| text.len() > 3).check().unwrap_err(),
        "example 1: `assume` turns it down",
    );
}
