//! Descriptions that are learned from examples.

use dissent::Choices;
use dissent::internals::{Space, Stance, learn, read_all, write_all};

use super::recipes::recipes;
use super::{problem, samples};

/// On one line, without the comments.
#[track_caller]
fn learned(examples: &[impl AsRef<str>], stance: Stance) -> String {
    let examples: Vec<&str> = examples.iter().map(AsRef::as_ref).collect();
    let text = learn(&examples, stance).unwrap_or_else(|misfit| panic!("{misfit:?}")).text;
    text.lines().map(|line| line.split("  # guess").next().unwrap().trim()).collect::<Vec<_>>().join("; ")
}

/// Lines are parted by ` / `.
fn guessed(examples: &[&str]) -> String {
    learned(&Vec::from_iter(examples.iter().map(|example| example.replace(" / ", "\n"))), Stance::Rounded)
}

/// From the outputs of a generator such as a contestant writes.
fn studied(generator: impl Fn(&mut dyn FnMut(i64, i64) -> i64) -> String) -> String {
    let output = |seed| {
        let mut choices = Choices::seeded(seed, 0);
        generator(&mut |low, high| choices.range(low..=high))
    };
    learned(&Vec::from_iter((1..=200).map(output)), Stance::Seen)
}

fn line(values: impl IntoIterator<Item = i64>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ") + "\n"
}

#[test]
fn samples_give_structure_and_rounded_limits() {
    let cases: [(&[&str], &str); 12] = [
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
        let (n, mut value) = (random(10, 12), 0);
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
        let (n, q) = (random(10, 20), random(5, 9));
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
        assert_eq!(learned(&clean.map(spoiled), Stance::Rounded), learned(&clean, Stance::Rounded));
    }
}

#[test]
fn the_line_that_fits_nothing_is_named() {
    let misfit = |examples: &[&str]| {
        learn(examples, Stance::Rounded).err().map(|misfit| (misfit.example, misfit.line))
    };
    assert_eq!(misfit(&["3\n1 2 3\n", "2\n4 5\n", "4\n1 2 3\n"]), Some((2, 2)));
    assert_eq!(misfit(&["2\n1 2\n3 4\n", "3\n1 2\n3 4\n5 6\n", "3\n1 2\n3\n5 6\n"]), Some((2, 3)));
    assert_eq!(misfit(&["1\nab\n", "1\na\u{7}b\n"]), Some((1, 2)));
}

/// A recipe's own generator stands in for a user's. Some recipes have rules, such as a polygon's, that are not learned.
#[test]
fn what_is_learned_from_most_recipes_makes_only_legal_inputs() {
    let mut sound = 0;
    for recipe in recipes() {
        let (truth, examples) = (problem(&recipe), samples(&recipe, 12, 100));
        let Ok(lesson) = learn(&Vec::from_iter(examples.iter().map(String::as_str)), Stance::Seen) else {
            println!("{recipe}NO FIT\n");
            continue;
        };
        let drawn =
            |index| lesson.space.generated(&mut Choices::seeded(2, index), 5.min(lesson.space.max_size()));
        let is_legal = |index: &u64| {
            read_all(&truth, write_all(&lesson.space, &drawn(*index).unwrap()).as_bytes()).is_ok()
        };
        match (0..50).filter(is_legal).count() {
            50 => sound += 1,
            legal => println!("{recipe}only {legal} of 50 are legal by\n{}", lesson.text),
        }
    }
    assert!(sound >= 30, "{sound} of 30");
}
