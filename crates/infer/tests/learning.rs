//! Descriptions that are learned from examples.

use dissent_engine::space::{Choices, Space, generated, read_all, write_all};
use dissent_infer::{Generalization, Unlearned, learn};

use dissent_engine::space::candidates;
use dissent_format::Described;

/// The descriptions in the manual, which between them use every form.
fn recipes() -> Vec<&'static str> {
    let blocks = include_str!("../../../docs/recipes.md").split("```text\n").skip(1);
    blocks.map(|rest| rest.split("```").next().unwrap()).collect()
}

fn samples(space: &Described, seed: u64, size: usize, count: u64) -> Vec<String> {
    let sample = |index| generated(space, &mut Choices::seeded(seed, index), size.min(space.max_size()));
    (0..count).map(|index| write_all(space, &sample(index).unwrap())).collect()
}

/// On one line, without the comments.
#[track_caller]
fn learned(examples: &[impl AsRef<str>], generalization: Generalization) -> String {
    let examples: Vec<&str> = examples.iter().map(AsRef::as_ref).collect();
    let text = learn(&examples, generalization).unwrap_or_else(|stray_line| panic!("{stray_line:?}")).text;
    text.lines().map(|line| line.split("  # guess").next().unwrap().trim()).collect::<Vec<_>>().join("; ")
}

#[test]
fn an_order_that_one_kind_of_query_keeps_is_among_what_was_seen() {
    for before in ["4 4\n3 2 4 5", "4\n3 2 4 5\n4", "abca\n4", "4 4"] {
        let sample = &format!("{before}\n2 1 4\n2 3 4\n1 4 1\n2 2 2\n");
        let seen = learn(&[sample], Generalization::Exact).unwrap().space;
        let takes = |query: &str| seen.why_rejected(&sample.replace("2 2 2", query)).is_none();
        assert!(takes("2 2 4") && takes("1 4 1") && !takes("2 3 2"), "{before}");
    }
}

/// Lines are parted by ` / `.
fn guessed(examples: &[&str]) -> String {
    learned(
        &Vec::from_iter(examples.iter().map(|example| example.replace(" / ", "\n"))),
        Generalization::Rounded,
    )
}

/// From the outputs of a generator such as a contestant writes.
fn studied(generator: impl Fn(&mut dyn FnMut(i64, i64) -> i64) -> String) -> String {
    let output = |seed| {
        let mut choices = Choices::seeded(seed, 0);
        generator(&mut |low, high| choices.range(low..=high))
    };
    learned(&Vec::from_iter((1..=200).map(output)), Generalization::Seen)
}

fn line(values: impl IntoIterator<Item = i64>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

#[test]
fn samples_give_structure_and_rounded_limits() {
    let cases: [(&[&str], &str); 14] = [
        (&["3 / 500 -20 70", "1 / 4"], "n: 1..100; a[n]: -1000..1000"),
        (&["2 / 3 / 70 10 20 / 1 / 50", "1 / 2 / 90 40"], "cases t: 1..100; n: 1..100; a[n]: 1..100"),
        (
            &["2 3 / S.# / #.G", "3 2 / .S / G# / .."],
            r##"n: 1..100, m: 1..100; g: grid(n, m, "#.") once("GS")"##,
        ),
        (&["5 / hello", "3 / abc"], r#"n: 1..100; s: string(n, "a-z")"#),
        (&["4 / 1011", "6 / 110001"], r#"n: 1..100; s: string(n, "01")"#),
        (&["4 / 3 1 4 2", "3 / 2 3 1"], "n: 1..100; p[n]: permutation"),
        (&["4 / 1 2 / 3 2 / 2 4", "3 / 3 1 / 1 2"], "n: 2..100; repeat n-1; e: tree(n)"),
        (
            &["4 4 / 1 2 / 3 2 / 2 4 / 4 1", "3 2 / 3 1 / 1 2", "3 3 / 1 2 / 2 3 / 3 1"],
            "n: 2..100, m: n-1..min(n*(n-1)/2, 100); repeat m; e: graph(n) simple connected",
        ),
        (
            &["5 3 / 90 10 70 70 20 / 1 4 / 2 2 / 3 5", "3 2 / 40 80 10 / 1 3 / 1 2"],
            "n: 1..100, m: 1..100; a[n]: 1..100; repeat m; l: 1..n, r: l..n",
        ),
        (
            &["4 / add 50 / pop / add 70 / pop", "2 / add 30 / pop"],
            r#"n: 1..100; repeat n; oneof; "add", x: 1..100; "pop""#,
        ),
        (&["7 30 4 0", "9 0"], r#"let n: 1..100; a[n]: 1..100, "0""#),
        (&["3 / ab / ba / aa", "2 / bbab / abab"], r#"n: 1..100; let m: 1..100; g: grid(n, m, "ab")"#),
        (&["07:45", "23:09"], r#"x: 0..23 pad(2) ~ ":" ~ y: 0..59 pad(2)"#),
        (&["2 / 0.25 / 0.5", "1 / 0.75"], "n: 1..100; repeat n; x: 0.0..1.0 digits(2)"),
    ];
    assert_eq!(cases.map(|(examples, _)| guessed(examples)), cases.map(|(_, description)| description));
}

#[test]
fn a_generators_counts_may_go_lower_and_its_values_and_rules_stay() {
    let within_n = studied(|random| {
        let n = random(20, 30);
        line([n, random(1, n)]) + &line((0..n).map(|_| random(50, 99)))
    });
    assert_eq!(within_n, "n: 1..30, x: 1..n; a[n]: 50..99");

    let increasing = studied(|random| {
        let n = random(10, 12);
        let mut value = 0;
        let values = (0..n).map(|_| {
            value += random(1, 2);
            value
        });
        line([n]) + &line(values)
    });
    assert!(increasing.starts_with("n: 1..12; a[") && increasing.contains("distinct sorted"), "{increasing}");

    let parents = studied(|random| {
        let n = random(10, 20);
        line([n]) + &line((1..n).map(|child| random(1, child)))
    });
    assert_eq!(parents, "n: 2..20; a[i in 1..n-1]: 1..i");

    let queries = studied(|random| {
        let n = random(10, 20);
        let q = random(5, 9);
        let query = |_| {
            let l = random(1, n);
            if random(0, 1) == 0 { line([1, l, random(-5, 5), 7]) } else { line([2, l, random(l, n)]) }
        };
        line([n, q]) + &(0..q).map(query).collect::<String>()
    });
    assert_eq!(
        queries,
        r#"n: 1..20, m: 1..9; repeat m; oneof; "1", x: 1..n, y: -5..5, z: 7..7; "2", l: 1..n, r: l..n"#
    );
}

#[test]
fn an_order_between_numbers_is_kept_wherever_they_stand() {
    let below_a_modulus = studied(|random| {
        let modulus = random(5_000, 5_009) * random(1, 9);
        line([modulus, random(0, modulus - 1)])
    });
    assert!(below_a_modulus.ends_with("..x-1"), "{below_a_modulus}");

    let count_comes_later = studied(|random| {
        let n = random(20, 30);
        line([random(1, 5), n]) + &line((0..n).map(|_| random(50, 99)))
    });
    assert_eq!(count_comes_later, "x: 1..5, n: x..30; a[n]: 50..99");

    let rectangles = studied(|random| {
        let n = random(3, 9);
        let m = random(3, 9);
        let q = random(10, 12);
        let rectangle = |_| {
            let x = random(1, n);
            let y = random(1, m);
            line([x, y, random(x, n), random(y, m)])
        };
        line([n, m, q]) + &(0..q).map(rectangle).collect::<String>()
    });
    assert!(rectangles.ends_with("x: 1..n, y: 1..m, z: x..n, w: y..m"), "{rectangles}");

    let two_arrays = studied(|random| {
        let lefts: Vec<i64> = (0..random(10, 12)).map(|_| random(1, 5)).collect();
        line([lefts.len() as i64]) + &line(lefts.clone()) + &line(lefts.iter().map(|&l| random(l, 5)))
    });
    assert_eq!(two_arrays, "n: 1..12; a[n]: 1..5; b[i in 1..n]: a[i]..5");

    let shorter = studied(|random| {
        let n = random(20, 30);
        let mut word = |length| String::from_iter((0..length).map(|_| ['a', 'b'][random(0, 1) as usize]));
        let text = word(n);
        let pattern = word(n);
        format!("{text}\n{}\n", &pattern[..random(1, n) as usize])
    });
    assert_eq!(shorter, r#"s: string(1..30, "ab"); s2: string(1..len(s), "ab")"#);
}

#[test]
fn how_a_sample_was_saved_makes_no_difference() {
    let clean = ["3 2\n5 1 9\n1 2\n3 3\n", "2 1\n7 4\n1 2\n"];
    let spoilers: [fn(&str) -> String; 5] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', " \n\n"),
        |text| text.replace(' ', "\t"),
        |text| text.trim_end().to_owned(),
        |text| format!("\n{text}\n\n"),
    ];
    for spoiled in spoilers {
        assert_eq!(
            learned(&clean.map(spoiled), Generalization::Rounded),
            learned(&clean, Generalization::Rounded)
        );
    }
}

#[test]
fn the_line_that_fits_nothing_is_named() {
    let stray_line = |examples: &[&str]| match learn(examples, Generalization::Rounded) {
        Err(Unlearned::StrayLine(stray_line)) => Some((stray_line.example, stray_line.line)),
        _ => None,
    };
    assert_eq!(stray_line(&["3\n1 2 3\n", "2\n4 5\n", "4\n1 2 3\n"]), Some((2, 2)));
    assert_eq!(stray_line(&["2\n1 2\n3 4\n", "3\n1 2\n3 4\n5 6\n", "3\n1 2\n3\n5 6\n"]), Some((2, 3)));
    assert_eq!(stray_line(&["1\nab\n", "1\na\u{7}b\n"]), Some((1, 2)));
}

/// A recipe's own generator stands in for a user's.
#[test]
fn what_is_learned_from_a_recipe_makes_only_legal_inputs() {
    const NOT_LEARNED: [&str; 10] = [
        "require",
        "where",
        "prime",
        "polygon",
        "into(",
        "min(x)",
        "distinct(",
        "first(",
        "descending",
        "parents(",
    ];
    let mut plain = recipes();
    plain.retain(|recipe| !NOT_LEARNED.iter().any(|rule| recipe.contains(rule)));
    assert!(plain.len() >= 12);
    for recipe in plain {
        let truth = Described::parse(recipe).unwrap();
        let examples: Vec<String> = (8..=12).flat_map(|size| samples(&truth, 1, size, 30)).collect();
        let learned_description =
            learn(&Vec::from_iter(examples.iter().map(String::as_str)), Generalization::Seen).unwrap();
        for index in 0..50 {
            let cases = generated(
                &learned_description.space,
                &mut Choices::seeded(2, index),
                5.min(learned_description.space.max_size()),
            );
            let text = write_all(&learned_description.space, &cases.unwrap());
            assert!(
                read_all(&truth, text.as_bytes()).is_ok(),
                "{recipe}is not\n{}with\n{text}",
                learned_description.text
            );
        }
    }
}

#[test]
fn a_learned_description_reads_its_examples_and_whatever_it_generates_or_shrinks_to() {
    let mut learned_count = 0;
    for (seed, recipe) in (0..).zip(recipes().repeat(2)) {
        let examples = samples(&Described::parse(recipe).unwrap(), seed, 4, 3);
        let generalization = if seed % 4 < 2 { Generalization::Seen } else { Generalization::Rounded };
        let Ok(learned) = learn(&Vec::from_iter(examples.iter().map(String::as_str)), generalization) else {
            continue;
        };
        learned_count += 1;
        let space = &learned.space;
        for text in examples.iter().chain(&samples(space, seed, 3, 5)) {
            let cases = read_all(space, text.as_bytes());
            let cases = cases.unwrap_or_else(|error| panic!("{error} in\n{text}for\n{}", learned.text));
            for smaller in cases.iter().take(1).flat_map(|case| candidates(space, case)).take(30) {
                let text = write_all(space, std::slice::from_ref(&smaller));
                let read = read_all(space, text.as_bytes()).map(|read| read[0] == smaller);
                assert_eq!(read, Ok(true), "{text}for\n{}", learned.text);
            }
        }
    }
    assert!(learned_count >= 50, "{learned_count}");
}

#[test]
fn one_sample_of_several_cases_is_not_taken_for_a_count_that_adds_up_by_chance() {
    let strings = guessed(&["3 / 4 / 0110 / 2 / 10 / 5 / 00101"]);
    let graphs = guessed(&["3 / 3 1 / 1 2 / 4 3 / 1 2 / 2 3 / 1 3 / 6 3 / 1 4 / 2 5 / 5 6"]);
    assert!(strings.starts_with("cases t") && strings.contains("string(n"), "{strings}");
    assert!(graphs.starts_with("cases t") && graphs.contains("repeat m"), "{graphs}");
}

#[test]
fn updates_with_small_values_are_told_from_ranges() {
    let description = studied(|draw| {
        let [n, q] = [draw(1, 8), draw(1, 8)];
        let mut query = || match (draw(1, 2), draw(1, n), draw(1, n)) {
            (1, place, _) => line([1, place, draw(1, 20)]),
            (_, one, other) => line([2, one.min(other), one.max(other)]),
        };
        let queries: String = (0..q).map(|_| query()).collect();
        line([n, q]) + &line((0..n).map(|_| draw(1, 20))) + &queries
    });
    assert!(description.contains("oneof"), "{description}");
}
