//! Functions are compared as they are written.

use std::collections::HashSet;
use std::io;

use dissent::{call, compare, compare_on, printed};

use crate::support::{assert_says, check, input_of};

#[test]
fn a_function_may_take_a_slice_or_a_str() {
    fn count(list: &[i32]) -> usize {
        list.len()
    }
    assert_eq!(
        input_of(check(compare(count, <[i32]>::len).also("short", |list| list.len().min(2)))),
        "[0, 0, 0]"
    );
    assert_eq!(input_of(check(compare(str::len, |text| text.chars().count()))), r#""\u{a0}""#);
}

#[test]
fn a_function_may_work_in_place_and_take_several_arguments() {
    fn one_pass(list: &mut [u32]) {
        (1..list.len()).for_each(|at| list[at - 1..=at].sort());
    }
    let report = check(compare(call(one_pass), call(<[u32]>::sort))).unwrap_err();
    assert_says(
        report,
        "one_pass: wrong-answer, against sort\n  input     [1, 1, 0]\n  expected  [0, 1, 1]\n",
    );
    assert!(check(compare(call(<[u32]>::sort_unstable), call(<[u32]>::sort))).is_ok());

    fn has(text: &str, bytes: &[u8], from: u8) -> bool {
        text.len() > from.into() && bytes.len() > 1
    }
    assert_eq!(input_of(check(compare(call(has), |_| false))), r#"("a", [0, 0], 0)"#);
    let pairs = |c: &mut dissent::Choices| (c.int(0..9_u64), c.int(0..9_u32));
    assert_eq!(input_of(check(compare_on(pairs, call(u64::pow), |&(base, _)| base))), "(0, 0)");
}

#[test]
fn an_answer_may_borrow() {
    fn words(text: &str) -> Vec<&str> {
        text.split_ascii_whitespace().collect()
    }
    fn between_spaces(text: &str) -> Vec<&str> {
        text.split(' ').filter(|word| !word.is_empty()).collect()
    }
    assert_eq!(input_of(check(compare(printed(between_spaces), printed(words)))), r#""\t""#);
    fn distinct(list: &[u8]) -> HashSet<&u8> {
        list.iter().collect()
    }
    assert!(compare(printed(distinct), printed(distinct)).cases(500).check().is_ok());
}

#[test]
fn an_answer_needs_no_equality() {
    let corpus = tempfile::tempdir().unwrap();
    let below = |most: u8, why: &'static str| {
        move |&n: &u8| if n < most { Ok(n) } else { Err(io::Error::other(why)) }
    };
    let pair = |most, why| compare(below(most, why), below(9, "high")).corpus(&corpus);
    assert!(pair(9, "high").check().is_ok());
    assert_eq!(input_of(pair(9, "large").check()), "9");
    let both_or_neither = |_: &u8, a: &io::Result<u8>, b: &io::Result<u8>| a.as_ref().ok() == b.as_ref().ok();
    assert!(pair(9, "large").agree(both_or_neither).check().is_ok());
    assert_eq!(input_of(pair(8, "high").agree(both_or_neither).check()), "8");
}

#[test]
fn a_types_own_equality_decides_where_it_has_one() {
    #[derive(PartialEq)]
    struct Secret(u8);
    impl std::fmt::Debug for Secret {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            f.write_str("Secret")
        }
    }
    assert_eq!(input_of(check(compare(|&n: &u8| Secret(n.min(3)), |&n| Secret(n)).tolerance(0.1))), "4");
}

#[test]
fn a_tolerance_reaches_into_an_answer_and_composes_with_a_checker() {
    let scaled = |factor: f64, count: usize| {
        move |&n: &u16| (vec![Some(f64::from(n) * factor)], usize::from(n) + count)
    };
    let near = |factor, count| compare(scaled(factor, count), scaled(1.0, 0)).tolerance(1e-3);
    assert!(check(near(1.0001, 0)).is_ok());
    assert_eq!([near(1.01, 0), near(1.0, 1)].map(check).map(input_of), ["1", "0"]);
    assert_eq!(input_of(check(near(1.0001, 0).agree(|&n, _, _| n < 7))), "7");
    assert_eq!(input_of(check(near(1.01, 0).agree(|_, _, _| true))), "1");
    assert_eq!(input_of(check(near(1.0, 0).agree(|&n, _, _| n != 3).agree(|_, _, _| true))), "3");
}

#[test]
fn a_text_that_leaves_something_out_decides_nothing() {
    #[derive(PartialEq)]
    struct Matrix([f64; 3]);
    impl std::fmt::Debug for Matrix {
        fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
            write!(f, "[{:?}, ..., {:?}]", self.0[0], self.0[2])
        }
    }
    let noisy = compare(|_: &u32| Matrix([1.0, 9.0, 1e-12]), |_| Matrix([1.0, 0.0, 0.0])).tolerance(1e-9);
    assert_says(check(noisy).unwrap_err(), "leave something out");
    fn evens(list: &[u8]) -> impl Iterator<Item = &u8> + std::fmt::Debug {
        list.iter().filter(|&n| n % 2 == 0)
    }
    assert_says(check(compare(printed(evens), printed(evens))).unwrap_err(), "collect an iterator");
}

#[test]
fn panics_alone_are_no_pass() {
    let failure = compare(|_: &u8| -> u8 { todo!() }, |_| todo!()).allow_panics().check().unwrap_err();
    assert_says(failure, "undecided: both sides panic on every input");
}

#[test]
fn two_functions_may_have_to_panic_together() {
    let at = |most: usize| move |(list, at): &(Vec<u8>, u8)| list[usize::from(*at).min(most)];
    assert_says(check(compare(at(999), at(999))).unwrap_err(), "use `allow_panics`");
    assert!(check(compare(at(999), at(999)).allow_panics()).is_ok());
    assert_says(
        check(compare(at(0), at(999)).allow_panics()).unwrap_err(),
        "([0], 1)\n  expected  a panic\n  actual    0",
    );
    assert_says(
        check(compare(at(999), at(0)).allow_panics()).unwrap_err(),
        "([0], 1)\n  expected  0\n  actual    a panic",
    );
}
