//! The right party is blamed, and the line that is printed finds the same again.

use crate::support::{Folder, has, numbers, problem, repro};

const CHECK: &str = "check p.toml --seed 1 --cases 100";
const SAME: [(&str, &str); 2] = [("reference", "cat"), ("solver", "cat")];
/// True in every fourth run.
const NOW_AND_THEN: &str = "echo >> \"$MARKER\"; [ $(($(wc -l < \"$MARKER\") % 4)) = 0 ]";

#[test]
fn a_reference_that_is_wrong_one_time_in_four_is_an_error_and_nothing_is_saved() {
    let reference = format!("if {NOW_AND_THEN}; then echo 0; else cat; fi");
    let folder = problem("", "x: 1..999", &[("reference", &reference), SAME[1]]);
    let report = folder.run(&format!("{CHECK} -j 1 --json")).exits(2).json();
    assert_eq!(
        (&report["broken"][0]["role"], &report["findings"]),
        (&"reference".into(), &serde_json::json!([]))
    );
    assert!(folder.list("corpus/p").is_empty());
}

#[test]
fn a_reference_that_is_quick_beyond_where_it_is_slow_blames_nobody() {
    let reference =
        "read n; if [ $n -ge 9 ]; then echo 0; elif [ $n = 8 ]; then while :; do :; done; else echo $n; fi";
    let scripts = [("reference", reference), ("solver", "head -n 1")];
    let folder = problem("time-limit = '200ms'", "n: 1..9; a[n]: 1..1", &scripts);
    folder.write("nine.in", "9\n1 1 1 1 1 1 1 1 1\n");
    folder
        .run("shrink p.toml 'cmd:sh solver' nine.in")
        .exits(2)
        .says("although it is too slow for size 8, so it may overflow");
    folder.run(&format!("{CHECK} --small n=7")).exits(0);
}

#[test]
fn a_checker_that_changes_its_verdict_is_an_error() {
    let checker = format!("! {{ {NOW_AND_THEN}; }}");
    let folder = problem(
        "checker = 'cmd:sh checker'",
        "x: 1..999",
        &[SAME[0], ("solver", "echo other"), ("checker", &checker)],
    );
    folder.run(&format!("{CHECK} -j 1")).exits(2).says("the checker is broken");
    folder.write("solver", "cat").run(&format!("{CHECK} -j 1")).exits(2).says("the checker is broken");
}

#[test]
fn numbered_cases_are_no_leak_in_the_reference() {
    let numbered = |number: &str| format!("awk 'NR > 1 {{ print \"Case #\" {number} \": \" $1 }}'");
    let scripts = [("reference", &numbered("NR - 1")[..]), ("solver", &numbered("1")[..])];
    let folder = problem("", "cases t: 1..99\n  x: 0..99", &scripts);
    let finding = folder.finding(CHECK);
    assert_eq!((numbers(&finding), &finding["state_leak"]), (vec![2, 0, 0], &false.into()));
    folder.run("replay p.toml").exits(1);
    folder.run("check p.toml 'cmd:sh reference' --seed 1 --cases 100").exits(0);
}

#[test]
fn a_leak_is_found_the_same_for_any_number_of_jobs() {
    let solver = "awk 'NR > 1 { print (last == 77 && $1 > 90 ? 0 : $1); last = $1 }'";
    let folder = problem("", "cases t: 1..1e4\n  x: 70..99", &[("reference", "sed 1d"), ("solver", solver)]);
    let found = |jobs| folder.finding(&format!("check p.toml --seed 1 --cases 5000 --no-replay -j {jobs}"));
    let [one, many] = [1, 16].map(found);
    assert_eq!(numbers(&one), [2, 77, 91]);
    assert_eq!(
        (&one["case_id"], &one["source"], &one["input"]),
        (&many["case_id"], &many["source"], &many["input"])
    );
}

#[test]
fn shrinking_keeps_the_signal_and_the_message() {
    let crashes = [
        ("kill -SEGV $$", "kill -FPE $$"),
        ("echo \"too high: $x\" >&2; exit 1", "echo too low >&2; exit 1"),
    ];
    for (high, low) in crashes {
        let solver = format!("read x; if [ $x -ge 500 ]; then {high}; else {low}; fi");
        let folder = problem("", "x: 1..999", &[SAME[0], ("solver", &solver)]);
        assert_eq!(folder.write("in", "987").finding("shrink p.toml 'cmd:sh solver' in")["input"], "500\n");
    }
}

#[test]
fn a_slow_flood_is_too_much_output_and_not_flaky() {
    let solver = "yes | head -c 200000; sleep 60";
    let folder = problem("time-limit = '100ms'", "x: 1..1", &[SAME[0], ("solver", solver)]);
    let finding = folder.finding(CHECK);
    assert_eq!((&finding["kind"], &finding["flaky"]), (&"output-limit".into(), &false.into()));
}

#[test]
fn a_validator_that_dies_of_its_own_bug_is_an_error() {
    let status = |name: &str, source: &str| {
        let folder = problem(&format!("validator = '{name}'"), "x: 1..9", &SAME);
        folder.write(name.trim_start_matches("cmd:sh "), source).write("in", "5");
        let ran = folder.run("shrink p.toml 'cmd:sh solver' in").exits(2);
        if ran.stderr.contains("the validator rejects") {
            "rejects"
        } else {
            ran.says("the validator is broken");
            "broken"
        }
    };
    assert_eq!(
        ["exit 1", "kill -ABRT $$", "grpe 5"].map(|script| status("cmd:sh v", script)),
        ["rejects", "rejects", "broken"]
    );
    if has(&["python3"]) {
        let sources = ["assert False", "raise ValueError(5)", "assert imput()"];
        assert_eq!(sources.map(|source| status("v.py", source)), ["rejects", "rejects", "broken"]);
    }
    if has(&["javac", "java"]) {
        assert_eq!(
            status("V.java", "class V { public static void main(String[] a) { assert false; } }"),
            "rejects"
        );
    }
}

#[test]
fn a_generators_own_input_is_kept_where_shrinking_may_break_its_rules() {
    let scripts = [SAME[0], ("solver", "echo 0"), ("generator", "echo 500"), ("validator", "")];
    let folder = problem("generator = 'cmd:sh generator'", "x: 1..999", &scripts);
    let finding = folder.run(&format!("{CHECK} --json")).says("a `validator` would").finding();
    assert_eq!(
        (&finding["input"], &folder.read(finding["original_path"].as_str().unwrap())[..]),
        (&"1\n".into(), "500\n")
    );
    let folder =
        problem("generator = 'cmd:sh generator'\nvalidator = 'cmd:sh validator'", "x: 1..999", &scripts);
    assert!(folder.finding(CHECK)["original_path"].is_null());
}

#[test]
fn a_repro_line_works_from_the_folder_that_it_was_printed_in() {
    for solution in ["'cmd:sh \"my solver\" 7'", "['sh', 'my solver', '7']"] {
        let folder = Folder::new();
        folder
            .write("a b/p.toml", format!("reference = 'cmd:cat'\nsolution = {solution}\ninput = 'x: 1..99'"));
        folder.write("a b/my solver", "read x; echo $((x < $1 ? x : 0))");
        let finding = folder.finding("check 'a b/p.toml' --seed 1 --cases 100");
        assert_eq!([&finding["input"], &folder.finding(&repro(&finding))["input"]], ["7\n"; 2], "{finding}");
    }
}

#[test]
fn a_saved_dispute_stays_found_until_something_settles_it() {
    let other = ("other", "read x; echo $((x > 50 ? 0 : x))");
    let folder = problem("small = { x = 9 }", "x: 1..99", &[SAME[0], SAME[1], other]);
    let finding = folder
        .write("corpus/p/judged.in", "1")
        .finding("check p.toml 'cmd:sh solver' 'cmd:sh other' --seed 1 --cases 99");
    assert_eq!(folder.finding(&repro(&finding))["input"], "51\n");
    assert_eq!(folder.finding("replay p.toml 'cmd:sh solver' 'cmd:sh other'")["peer"], "cmd:sh solver");
    folder.run("replay p.toml 'cmd:sh other'").exits(2).says("nothing can judge it now");
    folder.write(&finding["path"].as_str().unwrap().replace(".in", ".ans"), "51");
    folder.run("replay p.toml 'cmd:sh other'").exits(1);
    folder.run("replay p.toml").exits(0);
}

#[test]
fn a_saved_crash_passes_once_it_no_longer_happens() {
    let folder =
        problem("small = { x = 9 }", "x: 1..99", &[SAME[0], ("solver", "read x; [ $x -lt 50 ] && echo $x")]);
    assert_eq!(folder.write("corpus/p/judged.in", "1").finding(CHECK)["input"], "50\n");
    folder.write("solver", "cat").run("replay p.toml").exits(0);
}

#[test]
fn the_first_difference_and_the_end_of_standard_error_are_shown() {
    let solver = "echo state was 42 >&2; seq 500 | sed s/^321$/3x1/";
    let folder = problem("", "x: 1..1", &[("reference", "seq 500"), ("solver", solver)]);
    folder
        .run(CHECK)
        .exits(1)
        .says("line 321 column 2")
        .says("  321                   ≠  3x1\n")
        .says("stderr    state was 42");
    folder.write("reference", "printf '%0900d7%0900d' 0 0").write("solver", "printf '%0900d8%0900d' 0 0");
    folder.run(&format!("{CHECK} --no-replay")).exits(1).says("00700").says("00800");
}

#[test]
fn between_peers_a_checker_that_gives_up_objects_and_one_that_crashes_is_broken() {
    let folder = problem("", "x: 1..9", &[("solver", "echo 1"), ("other", "echo 2")]);
    let check = "check 'cmd:sh solver' 'cmd:sh other' --input 'x: 1..9' --checker 'cmd:sh checker' --seed 1 --cases 5";
    folder
        .write("checker", "cmp -s \"$2\" \"$3\" || exit 3")
        .run(check)
        .exits(1)
        .says("the checker gives up");
    folder.write("checker", "cmp -s \"$2\" \"$3\" || kill -SEGV $$").run(check).exits(2).says("the checker");
}

#[test]
fn a_checker_that_rejects_the_references_output_too_is_said_to() {
    let folder = problem("checker = 'cmd:false'", "x: 1..9", &SAME);
    folder.run(CHECK).exits(1).says("the checker rejects `expected` too");
    folder.run("replay p.toml").exits(1);
}

#[test]
fn a_reference_with_a_shift_is_doubted_at_the_size_at_which_that_overflows() {
    let Some(folder) = has(&["cc"]).then(Folder::new) else { return };
    let program = |answer| {
        format!("#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\\n\", {answer}); }}")
    };
    folder.write("a.c", program("n")).write("brute.c", program("(1 << n) > 0 ? n : 0"));
    let check = "check a.c --input 'n: 1..31; a[n]: 1..9' --seed 1 --cases 300 --sanitize=false";
    folder.run(check).exits(2).says("where a shift such as the `1 << n` in brute.c overflows");
    folder.run(&format!("{check} --small n=16")).exits(0);
    folder.run(&format!("{check} --small 16")).exits(0);
}
