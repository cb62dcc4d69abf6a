//! The kinds of input that the generator comes upon within a few thousand cases.

use std::collections::HashSet;

use dissent_engine::space::{CaseIndex, Choices, Space, ValueProfile, write_all};

use super::{numbers, problem, rows, samples};

/// Those of a search, as far as they draw on `source`.
fn with_dictionary(input: &str, source: &str, size: usize) -> Vec<String> {
    let problem = problem(input);
    let mut cases = Vec::new();
    problem.read_dictionary(&[source.to_owned()]);
    for index in 0..1500 {
        problem
            .generate_at(CaseIndex { uses_dictionary: true, ..CaseIndex::new(index, size) }, 1, &mut cases)
            .unwrap();
    }
    cases.chunks(1).map(|case| write_all(&problem, case)).collect()
}

#[test]
fn everything_is_small_in_the_first_cases_and_still_differs() {
    let problem = problem("a: -1e8..1e8, b: -1e8..1e8, c: -1e8..1e8, d: 1..1e8");
    for seed in 0..20 {
        let mut cases = Vec::new();
        (0..20).for_each(|index| problem.generate_at(CaseIndex::new(index, 1), seed, &mut cases).unwrap());
        let drawn = rows(&write_all(&problem, &cases));
        assert!(drawn.concat().iter().all(|value| value.abs() <= 13));
        assert!(drawn.iter().filter(|row| row.iter().collect::<HashSet<_>>().len() == 4).count() >= 4);
    }
}

#[test]
fn round_numbers_and_their_neighbours_come_up() {
    let drawn: HashSet<i64> =
        samples("a[8]: 1..1e18", 1, 12_000).iter().flat_map(|text| numbers(text)).collect();
    for round in [10i64.pow(7), 10i64.pow(15), 1 << 20, 1 << 31, 1 << 32, 1 << 53] {
        assert!([round - 1, round, round + 1].iter().all(|number| drawn.contains(number)), "{round}");
    }
    let large = || drawn.iter().filter(|&&number| number > 1e12 as i64);
    assert!(large().filter(|number| number.isqrt().pow(2) == **number).count() > 20);
    assert!(
        large().filter(|number| number.to_string().bytes().rev().eq(number.to_string().bytes())).count() > 20
    );
}

#[test]
fn strings_of_digits_reach_the_ends_of_types() {
    for end in [1u128 << 31, 1 << 64, 1 << 127] {
        let drawn = samples("x: bigint(1..100)", end.to_string().len(), 2000);
        assert!([end - 1, end, end + 1].iter().all(|number| drawn.contains(&format!("{number}\n"))), "{end}");
    }
}

#[test]
fn corridors_wind_and_sides_stand_upright() {
    assert!(samples("g: grid(5, 3, \".#\")", 1, 100).contains(&"...\n##.\n...\n.##\n...\n".to_owned()));
    let is_upright =
        |text: &String| rows(text).chunks(2).all(|side| side[0][0] == side[1][0] || side[0][1] == side[1][1]);
    assert!(samples("repeat 20\n  p: polygon(-99..99)", 1, 50).iter().any(is_upright));
}

#[test]
fn values_are_multiples_and_powers_of_each_other_and_share_factors() {
    let pairs: Vec<_> = samples("a: 1..1e18, b: 1..1e18", 1, 8000).iter().map(|text| numbers(text)).collect();
    let count = |is_related: fn(i64, i64) -> bool| {
        pairs.iter().filter(|it| it[0] > 1000 && is_related(it[0], it[1])).count()
    };
    assert!(count(|a, b| b % a == 0 && (2..=10).contains(&(b / a))) > 10);
    assert!(count(|a, b| a.checked_mul(a) == Some(b)) > 2);
    assert!(count(|a, b| a % b != 0 && b % a != 0 && (2..=12).any(|k| a % k == 0 && b % (a / k) == 0)) > 10);
}

#[test]
fn arrays_strings_and_grids_are_changed_copies_of_each_other() {
    let arrays: Vec<_> =
        samples("a[8]: 1..1e9 distinct\nb[8]: 1..1e9 distinct", 1, 3000).iter().map(|it| rows(it)).collect();
    let has = |is_made: fn(&[i64], &[i64]) -> bool| {
        arrays.iter().any(|it| it[0].iter().sum::<i64>() > 1e9 as i64 && is_made(&it[0], &it[1]))
    };
    assert!(has(|a, b| a[3..] == b[..5] && a[..3] == b[5..]), "rotated");
    assert!(has(|a, b| a.iter().rev().eq(b)), "reversed");
    assert!(has(|a, b| a.iter().zip(b).filter(|(x, y)| x != y).count() == 1), "changed in one place");
    let is_varied = |text: &str| text.chars().collect::<HashSet<_>>().len() > 6;
    let is_a_part = |text: &String| {
        text.trim().split_once('\n').is_some_and(|(s, t)| is_varied(t) && s != t && s.contains(t))
    };
    assert!(samples("s: string(20, \"a-z\")\nt: string(1..20, \"a-z\")", 12, 1000).iter().any(is_a_part));
    let is_turned = |text: &String| {
        let cells: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
        is_varied(text) && (0..16).all(|at| cells[at / 4][at % 4] == cells[4 + at % 4][3 - at / 4])
    };
    assert!(samples("g: grid(4, 4, \"a-z\")\nh: grid(4, 4, \"a-z\")", 1, 3000).iter().any(is_turned));
}

#[test]
fn a_list_of_strings_may_keep_to_a_few() {
    let has_two =
        |text: &String| text.split_whitespace().collect::<HashSet<_>>().len() == 2 && text.contains('z');
    assert!(samples("w[12]: string(9, \"a-z\")", 1, 1000).iter().any(has_two));
}

#[test]
fn what_the_programs_mention_comes_up() {
    let drawn: HashSet<i64> =
        with_dictionary("n: 1..1e18", "M = 10**9 + 7", 1).iter().flat_map(|it| numbers(it)).collect();
    assert!([1_000_000_006, 1_000_000_007, 1_000_000_008].iter().all(|number| drawn.contains(number)));
    assert!(drawn.iter().any(|&number| number > 1e12 as i64 && number % 1_000_000_007 == 0));
    let words = with_dictionary("s: string(1..99, \"A-Z\")", "s.count('otto')", 8);
    assert!(["OTTO\n", "OTTOTTO\n", "OTTOOTTO\n"].iter().all(|word| words.contains(&word.to_string())));
}

#[test]
fn generation_reaches_the_shapes_that_break_programs() {
    let arrays: Vec<Vec<i64>> =
        samples("n: 1..1e5\na[n]: 1..1e9", 6, 300).iter().map(|text| rows(text).remove(1)).collect();
    assert!(arrays.iter().all(|a| a.len() == 6));
    assert!(
        arrays.iter().any(|a| a.iter().all(|&x| x > 999_999_000))
            && arrays.iter().any(|a| a.iter().all(|&x| x < 5))
    );
    assert!(arrays.iter().any(|a| a[0] == a[5] && (1000..999_000_000).contains(&a[0])));
    assert!(
        arrays.iter().any(|a| a.is_sorted_by(|x, y| x < y))
            && arrays.iter().any(|a| a.is_sorted_by(|x, y| x > y))
    );
    let most_degree = |text: &String| {
        (1..=20).map(|v| rows(text)[1..].concat().iter().filter(|&&end| end == v).count()).max()
    };
    let degrees: HashSet<_> =
        samples("n: 1..1e5\nrepeat n-1\n  e: tree(n)", 20, 100).iter().filter_map(most_degree).collect();
    assert!(degrees.contains(&2) && degrees.contains(&19), "paths and stars");
    let graphs = samples(
        "n: 2..1e5, m: n-1..min(2e5, n*(n-1)/2)\nrepeat m\n  e: graph(n) simple connected, w: 1..1e9",
        10,
        300,
    );
    assert!(
        graphs.iter().any(|text| text.starts_with("5 10\n"))
            && graphs.iter().any(|text| text.starts_with("10 9\n"))
    );
}

#[test]
fn a_number_that_bounds_the_rows_is_often_small_while_their_other_values_are_large() {
    let drawn = samples("n: 2..2e5, m: 0..2e5\nrepeat m\n  u: 1..n-1, v: u+1..n, c: 1..1e9", 3, 1000);
    let is_dense_and_heavy =
        |rows: &Vec<Vec<i64>>| rows[0][0] <= 5 && rows[1..].iter().any(|row| row[2] > 500_000_000);
    assert!(drawn.iter().map(|text| rows(text)).filter(is_dense_and_heavy).count() > 100);
    assert!(drawn.iter().filter(|text| numbers(text)[0] > 1000).count() > 50);
}

#[test]
fn a_long_text_often_comes_with_a_short_word() {
    let texts = samples("s: string(1..1e5, \"a-z\"); t: string(1..1e5, \"a-z\")", 100, 300);
    let has_a_word = |text: &&String| text.lines().any(|line| (3..=6).contains(&line.len()));
    assert!(texts.iter().filter(has_a_word).count() > 50);
}

fn hard_inputs(input: &str) -> Vec<String> {
    let problem = problem(input);
    let scaling = problem.capabilities().scaling.unwrap();
    Vec::from_iter((0..scaling.hard_shapes().len()).map(|shape| {
        let made =
            scaling.scaled(&mut Choices::seeded(1, 0), &scaling.dimensions(), ValueProfile::Hard(shape));
        write_all(&problem, &[made.unwrap().unwrap()])
    }))
}

#[test]
fn two_plain_numbers_in_a_row_get_the_hard_shapes_of_edges() {
    let hard = hard_inputs("n: 1..4, m: 1..3; repeat m; u: 1..n, v: 1..n");
    for edges in ["1 2\n2 3\n3 4", "2 1\n3 2\n4 3", "1 2\n1 3\n1 4", "2 1\n3 1\n4 1"] {
        assert!(hard.contains(&format!("4 3\n{edges}\n")), "{edges}: {hard:?}");
    }
    let of_two_pairs = hard_inputs("n: 1..3, m: 1..2; repeat m; a: 1..n, b: 1..n; c: 1..n, d: 1..n");
    assert_eq!(of_two_pairs[0], "3 2\n1 2\n1 2\n2 3\n2 3\n");
}
