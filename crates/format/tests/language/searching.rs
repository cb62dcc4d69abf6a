//! Mutations and patterns make only legal cases, and make many.

use std::collections::HashSet;

use dissent_engine::space::{Choices, Space, fit_in_one_file, generated, read_all, write_all};
use dissent_format::{Described, Mutation, Pattern};

use super::enumeration::KNOWN_COUNTS;
use super::forms::DESCRIPTIONS;
use super::recipes::recipes;
use super::{numbers, problem, rows};

const CONTEST_INPUTS: [&str; 9] = [
    "n: 1..2e5\np[n]: permutation",
    "n: 1..2e5\na[n]: 1..1e9 sorted distinct",
    "n: 2..2e5\nrepeat n-1\n  e: tree(n), w: 1..9",
    "n: 2..1e5, m: n-1..2e5\nrepeat m\n  e: graph(n) simple connected, w: 1..1e9",
    "n: 1..500, m: 2..500\ng: grid(n, m, \".#\") once(\"S\")",
    "n: 1..1e5\nrepeat n\n  s: string(1..10, \"a-z\")",
    "n: 1..1e5, q: 1..1e5\nrepeat q\n  oneof\n    \"set\", i: 1..n\n    \"sum\", l: 1..n, r: l..n",
    "s: string(1..1e5, \"a-z\")",
    "cases t: 5..9, sum(n) <= 2000\n  n: 1..2000\n  a[n]: 1..1e9",
];

fn legal_text(problem: &Described, case: <Described as Space>::Case) -> String {
    let text = write_all(problem, std::slice::from_ref(&case));
    assert_eq!(
        read_all(problem, text.as_bytes()).ok().and_then(|cases| cases.first().cloned()),
        Some(case),
        "{text}"
    );
    text
}

/// The different texts on a random walk of 400 mutations.
fn walked(input: &str) -> HashSet<String> {
    let problem = problem(input);
    let choices = &mut Choices::seeded(1, 0);
    let donor = &generated(&problem, choices, problem.max_size().min(5)).unwrap().remove(0);
    let mut parent = donor.clone();
    let mut texts = HashSet::new();
    for step in 0..400 {
        let reach = if step % 2 == 0 { 0..=3 } else { i64::MIN..=i64::MAX };
        let aim = (step % 3 == 0).then(|| [choices.edgy(reach.clone()), choices.range(-9..=9)]);
        let Some(child) = problem.mutated(&Mutation { parent: &parent, donor, aim }, choices) else {
            continue;
        };
        texts.insert(legal_text(&problem, child.clone()));
        parent = if problem.bulk(&child) < 60 { child } else { donor.clone() };
    }
    texts
}

#[test]
fn mutations_of_every_form_are_legal_and_varied() {
    for (input, count) in KNOWN_COUNTS {
        assert!(walked(input).len() >= (count / 4).clamp(2, 8), "{input}");
    }
    for input in CONTEST_INPUTS {
        assert!(walked(input).len() > 100, "{input}");
    }
}

#[test]
fn whatever_is_mutated_reads_back() {
    for input in recipes().iter().map(String::as_str).chain(DESCRIPTIONS) {
        assert!(!walked(input).is_empty(), "{input}");
    }
}

#[test]
fn every_classic_pattern_is_legal_at_the_size_that_is_asked_for() {
    let mut fits = Vec::new();
    for input in CONTEST_INPUTS {
        let problem = problem(input);
        let description = problem.description();
        let choices = &mut Choices::seeded(1, 0);
        for (at, pattern) in Pattern::classics(description, 1).iter().enumerate().step_by(3) {
            let case = pattern
                .up_to(&problem, 70)
                .unwrap_or_else(|| panic!("{} in {input}", pattern.name(description)));
            assert!(at > 9 || problem.size(&case) == 70, "{} in {input}", pattern.name(description));
            legal_text(&problem, case);
            let varied = pattern.varied(description, choices).up_to(&problem, 33);
            fits.push(varied.map(|case| legal_text(&problem, case)).is_some());
        }
    }
    // A variation may ask for what a rule forbids.
    assert!(10 * fits.iter().filter(|&&fits| fits).count() > 9 * fits.len());
    let has_a_case = |(input, _): &&(&str, usize)| {
        let problem = problem(input);
        let cases =
            Pattern::classics(problem.description(), 1).into_iter().filter_map(|it| it.up_to(&problem, 9));
        !cases.map(|case| legal_text(&problem, case)).collect::<String>().is_empty()
    };
    let too_tight = KNOWN_COUNTS.iter().filter(|known| !has_a_case(known)).map(|&(input, _)| input);
    assert_eq!(Vec::from_iter(too_tight), [""; 0]);
}

fn classic(input: &str, name: &str, size: usize) -> String {
    let problem = problem(input);
    let description = problem.description();
    let pattern = Pattern::classics(description, 1)
        .into_iter()
        .find(|it| it.name(description).starts_with(name))
        .unwrap();
    write_all(&problem, &[pattern.up_to(&problem, size).unwrap()])
}

#[test]
fn the_classics_are_what_they_are_called() {
    assert_eq!(rows(&classic(CONTEST_INPUTS[0], "an organ pipe", 7))[1], [1, 3, 5, 7, 6, 4, 2]);
    assert_eq!(rows(&classic(CONTEST_INPUTS[0], "bad medians", 8))[1], [1, 5, 3, 7, 2, 4, 6, 8]);
    assert_eq!(classic("s: string(1..99, \"a-z\")", "nearly one period", 5), "aaaab\n");
    assert_eq!(classic("s: string(1..99, \"a-z\")", "a Fibonacci word", 8), "abaababa\n");
    assert_eq!(
        classic("n: 1..9\ng: grid(n, n, \".#\")", "a winding corridor", 4),
        "4\n....\n###.\n....\n.###\n"
    );
    let keys = numbers(&classic("n: 1..2e5\na[n]: 0..1e18", "keys that collide in libstdc++", 200_000));
    let colliding: HashSet<i64> = keys[1..].iter().copied().filter(|key| key % 172_933 == 0).collect();
    assert!(colliding.len() > 80_000 && keys[1..].iter().collect::<HashSet<_>>().len() <= 172_933);
}

#[test]
fn a_case_that_cannot_be_repeated_gets_small_ones_beside_it() {
    let problem = problem("cases t: 3..9, sum(n) <= 20; n: 1..20");
    let cases = read_all(&problem, &b"3 6 12 1"[..]).unwrap();
    assert_eq!(
        [&cases[..1], &cases[1..2]].map(|cases| numbers(&write_all(&problem, cases))),
        [[3, 6, 6, 6], [3, 12, 1, 1]]
    );
}

#[test]
fn cases_fit_in_a_file_only_with_room_for_those_that_it_still_needs() {
    let problem = problem("cases t: 3..9, sum(n) <= 10; n: 1..9");
    let case = |n: u32| read_all(&problem, format!("3 {n} 1 1").as_bytes()).unwrap().remove(0);
    let fits = |sizes: [u32; 2]| fit_in_one_file(&problem, &sizes.map(case));
    assert_eq!([[6, 3], [7, 3], [2, 3]].map(fits), [true, false, true]);
}

#[test]
fn a_case_above_a_signed_sum_gets_the_mildest_filler_that_brings_it_down() {
    let problem = problem("cases t: 1..3, sum(x) <= 0; x: -5..5");
    let file_of = |x: i32| {
        let case = read_all(&problem, format!("2 {x} -5").as_bytes()).unwrap().remove(0);
        numbers(&write_all(&problem, &[case]))
    };
    assert_eq!([-2, 1, 3, 5].map(file_of), [vec![1, -2], vec![2, 1, -1], vec![2, 3, -4], vec![2, 5, -5]]);
    let refusal = read_all(&problem, &b"3 5 -5 1"[..]).unwrap_err().to_string();
    assert!(refusal.contains("the cases together break `sum(x) <= 0`"), "{refusal}");
}

#[test]
fn every_case_that_a_signed_sum_allows_is_drawn_in_a_legal_file() {
    let totals = |input: &str| -> HashSet<i64> {
        let problem = problem(input);
        let files = super::samples(input, 2, 2000);
        files.iter().for_each(|file| assert!(read_all(&problem, file.as_bytes()).is_ok(), "{file}"));
        files.iter().map(|file| rows(file)[1].iter().sum()).collect()
    };
    assert_eq!(totals("cases t: 1..2, sum(x) <= 0; x: -3..9"), (-3..=3).collect());
    assert_eq!(totals("cases t: 1..3, sum(x) <= -7; x: -5..5"), (-5..=3).collect());
    assert_eq!(totals("cases t: 1..2, sum(a) <= 0; a[2]: -2..2"), (-4..=4).collect());
    assert_eq!(totals("cases t: 1..2, sum(0 - x) <= -4; x: 0..3"), (1..=3).collect());
}

#[test]
fn a_divisor_of_either_sign_does_not_cap_a_count() {
    assert_eq!(problem("d: -3..3 where d != 0, n: 1..6/d; a[n]: 1..2").max_size(), 6);
    assert_eq!(problem("d: -3..3, n: 1..d^2; a[n]: 1..2").max_size(), 9);
    assert_eq!(problem("d: 1..5, n: 0..4*(d == 3); a[n]: 1..2").max_size(), 4);
}
