//! A pass says how much it is worth.

use crate::support::{Folder, Ran, has, numbers, problem};

const SAME: [(&str, &str); 2] = [("reference", "cat"), ("solver", "cat")];
const ARRAY: &str = "n: 1..1000\na[n]: 1..99";

fn check(folder: &Folder, cases: u64) -> Ran {
    folder.run(&format!("check p.toml --seed 1 --cases {cases}"))
}

#[test]
fn a_short_pass_says_what_is_missing_and_a_full_one_says_nothing() {
    // Without `small`, one slow run of the reference would leave some of the 300 unjudged.
    let folder = problem("small = 1e6", ARRAY, &SAME);
    check(&folder, 5).exits(0).says("different cases judged, of sizes up to").says("more --cases");
    assert_eq!(check(&folder, 300).exits(0).stderr, "");
}

#[test]
fn limits_that_a_validator_keeps_from_being_tried_are_named() {
    let folder = problem("validator = 'cmd:sh validator'", ARRAY, &SAME);
    folder.write("validator", "read n; [ $n -lt 9 ]");
    check(&folder, 120).exits(0).says("every case above size 8").says(
        "the validator rejected as illegal each input at the limits with the largest cases; state the rule",
    );
}

#[test]
fn the_most_tiny_cases_are_tried_although_the_validator_rejects_most_tiny_ones() {
    let input = "cases t: 1..50; n: 1..40; a[n]: 1..9";
    let folder = problem("validator = 'cmd:sh validator'", input, &SAME);
    folder.write("validator", "read t; while read n; do read a; [ $n != 3 ] || exit 1; done");
    check(&folder, 40).exits(0).never_says("the most tiny cases");
}

#[test]
fn counts_that_a_rule_ties_together_need_not_be_large_alone() {
    let folder = problem("", "n: 1..99, m: 1..99; a[n]: 1..9; b[m]: 1..9; require min(n, m) >= 20", &SAME);
    check(&folder, 30).exits(0).never_says("at its largest");
}

#[test]
fn few_possible_inputs_are_no_reason_for_a_warning() {
    let folder = problem("", "x: 1..3", &[("reference", "echo YES"), ("solver", "echo YES")]);
    assert_eq!(check(&folder, 60).exits(0).stderr, "");
}

#[test]
fn a_run_of_every_case_up_to_a_size_does_not_claim_the_limits() {
    let folder = problem("", "n: 1..1000\na[n]: 1..2", &SAME);
    folder
        .write("1.in", "5\n1 1 1 1 1\n")
        .write("1.ans", "5\n1 1 1 1 1\n")
        .run("check p.toml --like 1.in --seed 1 --size 2")
        .exits(0)
        .says("every case up to size 2")
        .never_says("within the limits");
}

#[test]
fn guided_repeats_of_a_stuck_generator_are_no_evidence() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("a.py", "print(int(input()))").write("generator", "echo $(($1 % 3))");
    let ran = folder.run("fuzz a.py --reference cmd:cat --generator 'cmd:sh generator' --seed 1 --cases 800");
    ran.says("the generator repeats itself");
}

#[test]
fn a_stuck_generator_and_a_constant_answer_are_named_even_in_a_short_run() {
    let folder = problem("generator = ['echo', '5']", "x: 1..1000", &SAME);
    check(&folder, 6).exits(0).says("the generator repeats itself").says("is given no seed");
    let numbered = "awk 'NR > 1 { print \"Case #\" NR - 1 \": NO\" }'";
    let folder =
        problem("", "cases t: 1..99\n  x: 1..1000", &[("reference", numbered), ("solver", numbered)]);
    check(&folder, 6).exits(0).says("gave the same answer to all");
    check(&folder, 99).exits(0).says("gave the same answer to all");
}

#[test]
fn two_silences_are_no_agreement() {
    check(&problem("", "x: 1..9", &[("reference", ""), ("solver", "echo")]), 9)
        .exits(2)
        .says("printed nothing");
}

#[test]
fn a_reference_that_hangs_on_a_tiny_case_is_an_error_and_no_ceiling() {
    let reference = "read n; [ $n != 2 ] || kill -XCPU $$; echo $n";
    let folder = problem("", ARRAY, &[("reference", reference), ("solver", "head -1")]);
    check(&folder, 300).exits(2).says("the reference is broken: timeout").says("input     2\n");
}

#[test]
fn one_slow_run_of_the_reference_does_not_end_its_reach() {
    let reference = "read n; if [ $n -gt 6 ] && mkdir \"$MARKER\"; then kill -XCPU $$; fi; echo $n";
    let folder = problem("", ARRAY, &[("reference", reference), ("solver", "head -1")]);
    let report = folder.run("check p.toml --seed 1 --cases 150 --json").exits(0).json();
    assert_eq!(report["solvers"][0]["largest_judged"], 1000);
}

#[test]
fn one_case_out_of_reach_leaves_the_others_of_its_file_compared() {
    let folder =
        problem("small = { x = 9 }", "cases until eof\n  x: 1..99", &[SAME[0], ("solver", "sed s/^7/8/")]);
    folder.write("corpus/p/mixed.in", "50\n7\n1\n");
    assert_eq!(folder.finding("replay p.toml")["input"], "7\n1\n");
}

#[test]
fn a_shard_without_a_seed_gets_a_warning() {
    Folder::new().run("check fatmouse --shard 0/2 --cases 9").exits(0).says("the same --seed");
}

#[test]
fn an_alphabet_that_looks_like_a_slip_is_refused_with_the_spelling_that_works() {
    let generated = |alphabet: &str| {
        problem("", &format!("s: string(99, \"{alphabet}\")"), &[]).run("gen p.toml --seed 1")
    };
    for (alphabet, advice) in [
        ("a–e", "\"a-e\""),
        ("0..9", "\"0-9\""),
        ("[a-e]", "\"a-e\""),
        ("L, R", "\"LR\""),
        ("a b", "no space"),
        ("+-><", "\"+><-\""),
    ] {
        generated(alphabet).exits(2).says(advice);
    }
    problem("", "s: line(9, \"ab\u{200b}\")", &[]).run("gen p.toml").exits(2).says("U+200B");
    assert_eq!(["()[].", "a-z.,!", "+*/-"].map(|alphabet| generated(alphabet).stderr), ["", "", ""]);
}

#[test]
fn a_pasted_limit_is_refused_with_the_spelling_that_works() {
    problem("", "n: 1..2·10^5", &[]).run("gen p.toml").exits(2).says("write `n: 1..2*10^5`");
    problem("", "cases t: 1..10,000\n  n: 1..9", &[])
        .run("gen p.toml")
        .exits(2)
        .says("write `cases t: 1..10000`");
}

#[test]
fn a_generator_that_stays_far_below_the_limit_is_named() {
    let folder = problem("generator = ['echo', '1', '{seed}']", "n: 1..99\na[n]: 1..1e10", &SAME);
    check(&folder, 300).exits(0).says("no case above size 1 of 99");
}

#[test]
fn the_largest_cases_that_the_reference_reaches_are_tried_with_the_highest_values() {
    if !has(&["python3"]) {
        return;
    }
    let reading = "n = int(input())\ninput()\ntotal = sum(map(int, input().split()))\n";
    let folder = Folder::new();
    folder.write("brute.py", format!("{reading}print(total)"));
    // A drawn case hardly ever has all eight values at their highest, and the files at the limits are beyond the reference.
    folder.write("a.py", format!("{reading}print(total if n < 20 else min(total, 8 * 10**9 - 1))"));
    let values = Vec::from_iter(('b'..='i').map(|name| format!("{name}: 1..1e9"))).join(", ");
    // Without `small` the reference reaches the limits, which is not yet known when their files are first run.
    for (most, small) in [(1000, "--small n=40"), (50_000, "")] {
        let flags = format!("--input 'n: 1..{most}; a[n]: 1..9; {values}' {small} --seed 1 --no-replay");
        let finding = folder.finding(&format!("a.py {flags}"));
        assert!(numbers(&finding).ends_with(&[1_000_000_000; 8]), "{finding}");
    }
}
