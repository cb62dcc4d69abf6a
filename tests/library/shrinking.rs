//! Failures are found, and end in their smallest form.

use std::fmt::Debug;

use dissent::Choices;

use crate::challenge::{TASKS, shrunk};
use crate::planted::{Hunter, Input, show_each};
use crate::support::smallest_from;

#[test]
fn the_shrinking_challenge_ends_in_the_known_forms() {
    for task in &TASKS {
        for (attempt, seed) in
            [task.by_generator].into_iter().chain(task.by_type).flat_map(|a| [(a, 1), (a, 2), (a, 3)])
        {
            let shrunk = attempt(seed).unwrap();
            assert!((task.is_smallest)(&shrunk.input), "{}, seed {seed}: {}", task.name, shrunk.input);
            assert!(shrunk.runs < 3_000, "{}, seed {seed}: {} runs", task.name, shrunk.runs);
        }
    }
}

#[test]
fn every_planted_bug_is_found() {
    struct Finder;
    impl Hunter for Finder {
        fn hunt<T: Input, A: PartialEq + Debug>(
            &mut self,
            name: &str,
            fast: fn(&T) -> A,
            naive: fn(&T) -> A,
        ) {
            assert!(shrunk(dissent::compare(fast, naive).cases(50_000), 1).is_some(), "{name}");
        }
    }
    show_each(&mut Finder);
}

#[test]
fn arrays_that_share_a_length_lose_the_same_places() {
    fn two_arrays(choices: &mut Choices) -> [Vec<i64>; 2] {
        let n = choices.range(1..=60);
        [(); 2].map(|()| (0..n).map(|_| choices.range(0..=1000)).collect())
    }
    let has_a_high_pair = |[a, b]: &[Vec<i64>; 2]| a.iter().zip(b).any(|(&a, &b)| a > 700 && b > 800);
    assert_eq!(smallest_from(two_arrays, has_a_high_pair), "[[701], [801]]");
}

#[test]
fn a_generator_may_recurse_and_retry_in_its_own_way() {
    fn brackets(choices: &mut Choices) -> String {
        if choices.one_in(2) {
            format!("({}{})", brackets(choices), brackets(choices))
        } else {
            "x".to_owned()
        }
    }
    fn not_zero(choices: &mut Choices) -> i64 {
        std::iter::repeat_with(|| choices.range(0..=1000)).find(|&number| number != 0).unwrap()
    }
    assert_eq!(smallest_from(brackets, |text| text.contains("(((")), r#""(((xx)x)x)""#);
    assert_eq!(smallest_from(not_zero, |&number| number > 100), "101");
}

#[test]
fn a_number_keeps_its_remainder_and_a_shuffle_comes_undone() {
    let shuffled = |choices: &mut Choices| {
        let mut order = [0, 1, 2, 3, 4, 5];
        choices.shuffle(&mut order);
        order
    };
    assert_eq!(smallest_from(|c| c.range(0..=1 << 40), |&n| n > 1000 && n % 7 == 3), "1004");
    assert_eq!(smallest_from(shuffled, |order| order[5] != 5), "[0, 1, 2, 3, 5, 4]");
}

#[test]
fn a_huge_number_is_not_taken_for_a_count() {
    let more_if_odd = |choices: &mut Choices| {
        let number = choices.range(0..=i64::MAX);
        (number, (0..3 * (number % 2)).map(|_| choices.range(0..=9)).count())
    };
    assert_eq!(smallest_from(more_if_odd, |&(number, _)| number == i64::MAX), "(9223372036854775807, 3)");
}
