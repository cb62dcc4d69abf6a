//! Beyond the stored tests.

use std::fs;

use serde_json::json;

use super::{HUNT, add_test, findings, package, printing, submit, table};
use crate::support::{Folder, has, repro};

const WRONG_IN_THE_MIDDLE: &str = "n > 40 && n < 90 ? 0 : 2 * n";

fn check(folder: &Folder, arguments: &str) -> crate::support::Ran {
    folder.run(&format!("check p {arguments} {HUNT} --json"))
}

#[test]
fn submissions_that_agree_on_all_legal_inputs_pass() {
    let folder = package("", &[]);
    submit(&folder, &[("accepted/only_legal", "n < 1 || n > 99 ? 0 : n + n")]);
    assert!(check(&folder, "").exits(0).json()["cases"].as_u64().unwrap() > 100);
}

#[test]
fn the_minority_is_blamed_and_the_sides_are_shown() {
    let folder = package("", &[]);
    submit(&folder, &[("accepted/a", WRONG_IN_THE_MIDDLE), ("accepted/b", "n + n")]);
    folder
        .run(&format!("check p {HUNT} --corpus other"))
        .says("either a submission or the validator is wrong");
    let ran = check(&folder, "").exits(1);
    assert_eq!(findings(&ran), ["a.c wrong-answer 41"]);
    let finding = &ran.json()["findings"][0];
    let path = |name| format!("p/submissions/accepted/{name}.c");
    assert_eq!(
        finding["split"],
        json!([{"solvers": [path("b"), path("right")], "output": "82\n"}, {"solvers": [path("a")], "output": "0\n"}])
    );
    assert_eq!(folder.finding(&repro(finding))["input"], "41\n");
    assert_eq!(findings(&folder.run("replay p --json").exits(1)), ["a.c wrong-answer 41"]);
    submit(&folder, &[("accepted/a", "2 * n")]);
    folder.run("replay p").exits(0);
}

#[test]
fn in_a_tie_neither_side_passes() {
    let folder = package("", &[]);
    submit(&folder, &[("accepted/a", WRONG_IN_THE_MIDDLE)]);
    folder.run(&format!("check p {HUNT}")).exits(1).says("a.c      disputed");
    assert_eq!(findings(&check(&folder, "p/submissions/accepted/a.c").exits(1)), ["a.c wrong-answer 41"]);
    folder.write("mine.c", printing(WRONG_IN_THE_MIDDLE));
    check(&folder, "mine.c").exits(2).says("the accepted submissions disagree");
}

#[test]
fn a_lone_accepted_submission_may_crash() {
    let folder = package("", &[]);
    submit(&folder, &[("accepted/right", "n > 40 && n < 90 ? (abort(), 0) : 2 * n")]);
    assert_eq!(findings(&check(&folder, "").exits(1)), ["right.c crash 41"]);
}

#[test]
fn a_survivor_is_killed_and_the_test_is_written_only_when_asked() {
    let folder = package("", &[("data/secret/low/testdata.yaml", "input_validator_flags: 50")]);
    add_test(&folder, "secret/low/1", 3);
    submit(
        &folder,
        &[("wrong_answer/mid", WRONG_IN_THE_MIDDLE), ("wrong_answer/high", "n > 60 && n < 90 ? 0 : 2 * n")],
    );
    let listing = || ["p", "p/data/secret", "p/data/secret/low"].map(|name| folder.list(name).len());
    let before = listing();
    assert_eq!(findings(&check(&folder, "").exits(1)), ["high.c wrong-answer 61", "mid.c wrong-answer 41"]);
    assert_eq!(listing(), before);
    check(&folder, "--write-tests").exits(1);
    assert_eq!(listing(), [before[0], before[1] + 2, before[2] + 2]);
    let added = folder.list("p/data/secret/low").into_iter().filter(|name| name.starts_with("z-dissent-"));
    assert_eq!(
        Vec::from_iter(added.map(|name| folder.read(&format!("p/data/secret/low/{name}")))),
        ["82\n", "41\n"]
    );
    check(&folder, "").exits(0);
}

#[test]
fn no_test_is_written_that_an_accepted_submission_fails() {
    let folder = package("", &[]);
    submit(
        &folder,
        &[
            ("accepted/b", "n + n"),
            ("accepted/c", WRONG_IN_THE_MIDDLE),
            ("wrong_answer/mid", WRONG_IN_THE_MIDDLE),
        ],
    );
    check(&folder, "--write-tests").exits(2).says("c.c would fail it too");
    assert_eq!(folder.list("p/data/secret").len(), 4);
}

#[test]
fn without_a_validator_legality_is_said_to_be_guessed() {
    let folder = package("", &[]);
    fs::remove_dir_all(folder.path("p/input_validators")).unwrap();
    check(&folder, "").exits(0).says("legality was guessed");
    submit(&folder, &[("wrong_answer/mid", WRONG_IN_THE_MIDDLE)]);
    assert!(check(&folder, "").exits(1).json()["findings"][0]["guessed_description"].is_string());
}

#[test]
fn the_validator_widens_what_the_tests_suggest() {
    let folder = package("", &[("data/testdata.yaml", "input_validator_flags: 1000000")]);
    submit(&folder, &[("wrong_answer/short", "(short) (2 * n)")]);
    assert_eq!(findings(&check(&folder, "").exits(1)), ["short.c wrong-answer 16384"]);
}

#[test]
fn a_problem_file_in_the_package_gives_the_description() {
    let folder = package("", &[("problem.toml", "input = 'n: 70..200'")]);
    submit(&folder, &[("wrong_answer/mid", WRONG_IN_THE_MIDDLE)]);
    let ran = check(&folder, "").exits(1).says("does not take every stored test");
    assert_eq!(findings(&ran), ["mid.c wrong-answer 70"]);
}

#[test]
fn every_command_takes_a_program_of_the_users() {
    let folder = package("", &[]);
    folder
        .write("mine.c", printing(WRONG_IN_THE_MIDDLE))
        .write("good.c", printing("n << 1"))
        .write("80.in", "80");
    folder.write("low.c", printing("n < 50 ? 2 * n : 0"));
    assert_eq!(table(&check(&folder, "low.c").exits(1)), ["low.c accepted wrong_answer secret/2 !"]);
    for command in [
        "check p NAME --cases 300",
        "shrink p NAME 80.in",
        "fuzz p NAME --cases 400",
        "prove p NAME --size 1 --max-value 99",
        "replay p NAME",
    ] {
        assert_eq!(folder.finding(&command.replace("NAME", "mine.c"))["input"], "41\n", "{command}");
        folder.run(&command.replace("NAME", "good.c")).exits(0);
    }
    assert_eq!(folder.run("solve p 80.in").exits(0).stdout, "160\n");
    folder.write("100.in", "100").run("validate p 80.in 100.in").exits(1).says("1 of 2 files legal");
}

#[test]
fn with_no_program_named_a_command_judges_every_accepted_one() {
    let folder = package("", &[]);
    submit(&folder, &[("accepted/b", "n + n"), ("accepted/z", WRONG_IN_THE_MIDDLE)]);
    for command in ["shrink p 80.in", "fuzz p --cases 400 --no-replay", "prove p --size 1 --max-value 99"] {
        let ran = folder.write("80.in", "80").run(&format!("{command} --json")).exits(1);
        assert_eq!(findings(&ran), ["z.c wrong-answer 41"], "{command}");
    }
}

/// Any even number is a right output, and the largest is the best.
#[test]
fn an_output_validator_can_overrule_the_majority() {
    let checker = "#include <stdio.h>\nint main(int c, char **v) { int best, own; fscanf(fopen(v[2], \"r\"), \"%d\", &best); \
                   scanf(\"%d\", &own); return own % 2 || own < best ? 43 : own == best ? 42 : 1; }";
    for fault in ["2 * n + 1", "0"] {
        let folder = package("validation: custom", &[("output_validators/even.c", checker)]);
        let wrong = &format!("n > 40 && n < 90 ? {fault} : 2 * n");
        submit(&folder, &[("accepted/a", wrong), ("accepted/b", wrong)]);
        assert_eq!(findings(&check(&folder, "").exits(1)), ["a.c wrong-answer 41", "b.c wrong-answer 41"]);
    }
}

#[test]
fn answer_files_that_are_no_outputs_leave_only_the_stored_tests() {
    let checker = "#!/bin/sh\ngrep -q secret $2 || exit 1\ngrep -q . && exit 42\nexit 43";
    let answers = ["sample/1", "secret/1", "secret/2"].map(|name| format!("data/{name}.ans"));
    let folder = package("validation: custom", &answers.each_ref().map(|name| (name.as_str(), "secret")));
    folder.write("p/output_validators/own/run", checker);
    folder.run("check p").exits(2).says("doubt: ").says("a new input cannot be judged");
    folder.run("replay p").exits(0).says("only the stored tests were run");
}

#[test]
fn the_example_has_a_submission_that_its_tests_let_through() {
    if has(&["python3"]) {
        let folder = Folder::new();
        folder.copy("examples/package", "p");
        assert_eq!(findings(&check(&folder, "").exits(1)), ["from_zero.c wrong-answer 1\n-1"]);
    }
}

#[test]
fn a_lone_accepted_submission_is_not_its_own_reference() {
    let folder = package("", &[]);
    folder.run(&format!("check p {HUNT}")).exits(0).says("no answer was checked but the stored ones");
    folder.run("prove p --size 1").exits(2).says("needs a --reference");
}

#[test]
fn a_kill_is_of_the_kind_that_is_claimed() {
    let folder = package("", &[]);
    let crashes = "n > 1 && n < 20 ? (abort(), 0) : ";
    submit(
        &folder,
        &[
            ("wrong_answer/both", &format!("{crashes} n > 80 && n < 90 ? 0 : 2 * n")),
            ("wrong_answer/only", &format!("{crashes} 2 * n")),
        ],
    );
    let ran = folder.run("check p --seed 1 --cases 900 --write-tests --json").exits(1);
    assert_eq!(findings(&ran), ["both.c wrong-answer 81", "only.c crash 2"]);
    assert_eq!(folder.list("p/data/secret").len(), 6);
}

#[test]
fn a_run_from_among_the_tests_leaves_nothing_there() {
    let folder = package("", &[]);
    submit(&folder, &[("wrong_answer/mid", WRONG_IN_THE_MIDDLE)]);
    let output =
        folder.command(&format!("check ../.. {HUNT}")).current_dir(folder.path("p/data/secret")).output();
    crate::support::Ran::from(output.unwrap()).exits(1).says("../../corpus/p/");
    assert_eq!(folder.list("p/data/secret").len(), 4);
}

#[test]
fn a_lax_validator_still_shows_that_values_may_be_negative() {
    let lax = "#include <stdio.h>\nint main() { long n, x; scanf(\"%ld\", &n); if (n < 1 || n > 50) return 43; \
               while (n--) if (scanf(\"%ld\", &x) < 1 || x < -99 || x > 99) return 43; return scanf(\"%ld\", &x) < 1 ? 42 : 43; }";
    let folder = package("", &[("input_validators/range.c", lax)]);
    for (name, input, first) in
        [("sample/1", "1\n5\n", "5"), ("secret/1", "3\n1 2 3\n", "1"), ("secret/2", "2\n99 7\n", "99")]
    {
        folder.write(&format!("p/data/{name}.in"), input).write(&format!("p/data/{name}.ans"), first);
    }
    submit(
        &folder,
        &[("accepted/right", "(scanf(\"%d\", &n), n)"), ("wrong_answer/abs", "(scanf(\"%d\", &n), abs(n))")],
    );
    assert_eq!(findings(&check(&folder, "").exits(1)), ["abs.c wrong-answer 1\n-1"]);
}

#[test]
fn with_a_tolerance_the_answer_is_the_output_that_accepts_the_most() {
    let folder = package("validator_flags: float_absolute_tolerance 1", &[]);
    submit(&folder, &[("accepted/a", "2 * n + 1"), ("accepted/b", "2 * n - 1")]);
    assert_eq!(
        check(&folder, "").exits(0).json()["warnings"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it.to_string().contains("warm"))
            .count(),
        0
    );
}

#[test]
fn one_submission_against_another_makes_no_test() {
    let folder = package("", &[]);
    submit(&folder, &[("accepted/right", WRONG_IN_THE_MIDDLE)]);
    folder.write("mine.c", printing("2 * n"));
    folder
        .run(&format!("check p mine.c {HUNT} --write-tests"))
        .exits(1)
        .says("only the word of p/submissions/accepted/right.c");
    assert_eq!(folder.list("p/data/secret").len(), 4);
}

#[test]
fn a_slip_in_the_options_is_named() {
    let folder = package("", &[]);
    folder.run("replay p --corpus corups").exits(2).says("corups does not exist");
    folder.run("replay p --corpus p/data/secret").exits(2).says("are not replayed");
    folder.run("check p --cases 20 --shard 0/2").exits(0).says("drew a seed of its own");
}

#[test]
fn refreshing_gives_a_finding_no_answer() {
    let folder = package("", &[("mine.c", &printing("n == 2 ? 0 : 2 * n"))]);
    folder.run(&format!("check p p/mine.c {HUNT}")).exits(1);
    let before = folder.list("corpus/p");
    folder.run("replay p --refresh").exits(0);
    assert_eq!((before.len(), folder.list("corpus/p")), (2, before));
}

#[test]
fn without_a_validator_one_failing_submission_is_a_finding_and_several_are_a_doubt() {
    let folder = package("", &[]);
    fs::remove_dir_all(folder.path("p/input_validators")).unwrap();
    submit(&folder, &[("accepted/a", WRONG_IN_THE_MIDDLE), ("accepted/b", "n + n")]);
    assert_eq!(findings(&check(&folder, "").exits(1)), ["a.c wrong-answer 41"]);
    fs::remove_dir_all(folder.path("corpus")).unwrap();
    submit(&folder, &[("accepted/c", "n > 40 && n < 90 ? 1 : 2 * n")]);
    let report = check(&folder, "").exits(2).json();
    assert!(report["verdict"] == "undecided" && report["doubts"][0]["input"] == "41\n", "{report}");
    assert_eq!(folder.list("corpus/p"), ["retired"]);
}

#[test]
fn a_problem_without_input_does_not_pass_with_its_stored_tests_left_out() {
    let folder = Folder::new();
    folder.write("p/problem.yaml", "").write("p/data/secret/1.in", "").write("p/data/secret/1.ans", "2\n");
    submit(&folder, &[("accepted/a", "2")]);
    folder.write("wrong.c", printing("3")).run("check p wrong.c").exits(1);
    folder.run("check p wrong.c --no-replay").exits(2).says("leave out --no-replay");
}

#[test]
fn a_pass_without_the_stored_tests_says_that_no_claim_was_checked() {
    let folder = Folder::new();
    let package = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/package");
    let ran = folder.run(&format!("check '{package}' --no-replay --seed 1 --cases 20"));
    ran.exits(0).says("only the accepted submissions were checked");
}
