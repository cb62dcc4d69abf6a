//! What a statement says of judging.

use std::time::Duration;

use dissent_infer::{Judging, Markup, Statement};

fn judging(head: &str, output: &str, answer: &str) -> Judging {
    let source =
        format!("{head}\nInput\nAn integer n.\nOutput\n{output}\nSample Input\n1\nSample Output\n{answer}\n");
    Statement::read(&source, Markup::Plain, &[]).unwrap().judging
}

#[test]
fn the_limits_are_read_in_their_units() {
    for head in [
        "time limit per test\n1.5 seconds\nmemory limit per test\n256 megabytes",
        "Time Limit: 1.5 sec / Memory Limit: 256 MiB",
        "time limit per test1500 ms\nmemory limit per test256 megabytes",
    ] {
        let Judging { time_limit, memory_limit, .. } = judging(head, "Print it.", "1");
        assert_eq!(
            (time_limit, memory_limit),
            (Some(Duration::from_millis(1500)), Some(256 << 20)),
            "{head}"
        );
    }
}

#[test]
fn each_wording_of_the_output_sets_only_its_own_key() {
    let none = Judging::default();
    for (output, expected) in [
        ("Print the sum of any number of them.", none),
        ("If there are several answers, print the smallest.", none),
        ("If there are several answers, print any of them.", Judging { has_several_answers: true, ..none }),
        ("Print a permutation that satisfies the condition.", Judging { has_several_answers: true, ..none }),
        ("If there is a string that satisfies it, print its length.", none),
        ("You may print each letter in any case.", Judging { ignores_case: true, ..none }),
        ("Its absolute or relative error may be at most 10^{-6}.", Judging { tolerance: Some(1e-6), ..none }),
        ("Print the count modulo 10^9 + 7.", Judging { modulus: Some(1_000_000_007), ..none }),
        (
            "Its absolute error may be 10⁻⁶.",
            Judging { tolerance: Some(1e-6), is_tolerance_absolute: true, ..none },
        ),
        ("The relative error may be 10−4.", Judging { tolerance: Some(1e-4), ..none }),
        ("In any case, end the line.", none),
        ("Print YES if any of them is even.", none),
        ("You may take the stones in any order.", none),
        ("Do not take it modulo 7.", none),
        ("Print the count modulo 7, or -1 if it is infinite.", none),
    ] {
        assert_eq!(judging("", output, "1"), expected, "{output}");
    }
    assert_eq!(judging("", "Print the count modulo 7.", "9"), none);
}
