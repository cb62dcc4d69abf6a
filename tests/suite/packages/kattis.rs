//! Reading Kattis's format, and the verdicts on stored tests.

use std::fs;
use std::os::unix::fs::symlink;

use super::{CURRENT, LOOP, add_test, findings, package, printing, submit, table};
use crate::support::has;

#[test]
fn each_submission_gets_the_verdict_of_its_first_failing_test() {
    let folder = package("", &[(".timelimit", "0.2")]);
    submit(
        &folder,
        &[
            ("wrong_answer/then_crashes", "n == 99 ? (abort(), 0) : n == 20 ? 0 : 2 * n"),
            ("time_limit_exceeded/loops", LOOP),
            ("run_time_error/aborts", "n > 1 ? (abort(), 0) : 2"),
        ],
    );
    assert_eq!(
        table(&folder.run("replay p --json").exits(0)),
        [
            "right.c accepted accepted -",
            "then_crashes.c wrong_answer wrong_answer secret/1",
            "loops.c time_limit_exceeded time_limit_exceeded sample/1",
            "aborts.c run_time_error run_time_error secret/1",
        ]
    );
    folder
        .run("replay p/problem.yaml")
        .exits(0)
        .says("3 stored tests, time limit 200ms")
        .says("only the stored tests were run");
}

#[test]
fn a_mismatch_is_a_finding() {
    let folder = package("", &[]);
    submit(
        &folder,
        &[
            ("accepted/low", "n < 50 ? 2 * n : 0"),
            ("wrong_answer/aborts", "(abort(), 0)"),
            ("wrong_answer/fine", "n + n"),
        ],
    );
    let ran = folder.run("replay p --json").exits(1);
    assert_eq!(findings(&ran), ["low.c wrong-answer 99", "aborts.c crash 1", "fine.c survives"]);
    assert_eq!(table(&ran).iter().filter(|row| row.ends_with('!')).count(), 3);
    assert_eq!(folder.finding(&crate::support::repro(&ran.json()["findings"][0]))["input"], "50\n");
}

#[test]
fn the_current_version_holds_a_claim_to_every_test() {
    let listing = "accepted/*:\n  authors: X\nmixed:\n  required: [RTE]\n'*/{low,other}.c':\n  secret/2:\n    permitted: [WA]\n  sample:\n    permitted: [AC]";
    let folder = package(CURRENT, &[("submissions/submissions.yaml", listing)]);
    let two_faults = "n == 99 ? (abort(), 0) : n == 20 ? 0 : 2 * n";
    submit(
        &folder,
        &[
            ("wrong_answer/both", two_faults),
            ("mixed/both", two_faults),
            ("rejected/low", "n < 50 ? 2 * n : 0"),
            ("rejected/other", "0"),
        ],
    );
    assert_eq!(
        table(&folder.run("replay p --json").exits(1))[1..],
        [
            "both.c wrong_answer run_time_error secret/2 !",
            "low.c rejected wrong_answer secret/2",
            "other.c rejected wrong_answer sample/1 !",
            "both.c mixed run_time_error secret/2",
        ]
    );
}

#[test]
fn a_group_that_goes_on_after_a_failure_gives_the_worst_verdict() {
    let folder = package("", &[("data/testdata.yaml", "on_reject: continue")]);
    submit(&folder, &[("run_time_error/both", "n == 99 ? (abort(), 0) : 0")]);
    assert_eq!(
        table(&folder.run("replay p --json").exits(0))[1],
        "both.c run_time_error run_time_error secret/2"
    );
}

#[test]
fn the_time_limit_is_stated_or_derived() {
    for (metadata, ini, seconds) in [
        ("limits:\n  time_limit: 2.5", "", 2.5),
        ("", "name = x\ntimelimit = '3'", 3.0),
        ("", "", 1.0),
        ("problem_format_version: 2025-09\nlimits:\n  time_resolution: 7", "", 7.0),
    ] {
        let folder = package(metadata, &[("domjudge-problem.ini", ini)]);
        fs::remove_file(folder.path("p/.timelimit")).unwrap();
        assert_eq!(folder.run("replay p --json").exits(0).json()["time_limit"], seconds);
        assert_eq!(folder.run("replay p --json --time-limit 4").json()["time_limit"], 4.0);
    }
    let folder = package("limits:\n  time_multiplier: 1e9", &[]);
    fs::remove_file(folder.path("p/.timelimit")).unwrap();
    assert_eq!(folder.run("replay p --json").json()["time_limit"], 3600.0);
}

#[test]
fn each_group_has_its_own_flags() {
    for (metadata, file, settings) in [
        ("", "testdata.yaml", "input_validator_flags: 9\noutput_validator_flags: float_absolute_tolerance 1"),
        (
            CURRENT,
            "test_group.yaml",
            "input_validator_args:\n  range: [9]\noutput_validator_args: [float_absolute_tolerance, 1]",
        ),
    ] {
        let folder = package(metadata, &[(&format!("data/secret/small/{file}"), settings)]);
        submit(&folder, &[("accepted/near", "2 * n + (n == 5)")]);
        add_test(&folder, "secret/small/deeper/1", 5);
        folder.run("replay p").exits(0);
        add_test(&folder, "secret/small/2", 10);
        folder.run("replay p").exits(2).says("a validator rejects p/data/secret/small/2.in");
    }
}

#[test]
fn a_validator_has_to_exit_with_42() {
    let folder = package("", &[("input_validators/range.c", "int main() {}")]);
    folder.run("replay p").exits(2).says("a validator rejects p/data/sample/1.in");
}

#[test]
fn what_cannot_be_run_is_listed_and_skipped() {
    let strays = [
        "submissions/accepted/a.hs",
        "submissions/accepted/.hidden.c",
        "submissions/slow/a.c",
        "notes/a",
        "data/secret/3.in",
        "input_validators/v.viva",
    ];
    let folder = package("", &strays.map(|name| (name, "?")));
    symlink("nowhere", folder.path("p/data/secret/4.in")).unwrap();
    folder.write("p/submissions/accepted/a.go", "");
    let ran: crate::support::Ran =
        folder.command("replay p --json").env("GO", "no-such-go").output().unwrap().into();
    let report = ran
        .exits(2)
        .says("what was skipped could change the verdict")
        .says("`no-such-go` was not found")
        .json();
    let skipped: Vec<&str> =
        report["skipped"].as_array().unwrap().iter().map(|it| super::file_name(&it["path"])).collect();
    assert_eq!(skipped, ["notes", "3.in", "4.in", "a.c", "v.viva", "a.go", "a.hs"]);
}

#[test]
fn a_scored_problem_may_ignore_its_samples() {
    let folder = package("type: scoring", &[("data/testdata.yaml", "grader_flags: ignore_sample")]);
    submit(&folder, &[("accepted/not_one", "n > 1 ? 2 * n : 0")]);
    folder.run("replay p").exits(0).says("not_one.c gets wrong_answer on sample/1");
    fs::remove_dir_all(folder.path("p/data/secret")).unwrap();
    folder.run("replay p").exits(2).says("p/data/secret: there is no test to judge by");
}

#[test]
fn a_submission_that_does_not_compile_is_an_error_unless_it_claims_that() {
    let folder = package("", &[("submissions/mixed/a.c", "? @EXPECTED_RESULTS@: CORRECT, COMPILER-ERROR")]);
    assert_eq!(table(&folder.run("replay p --json").exits(0))[1], "a.c mixed compile_error -");
    folder.write("p/submissions/wrong_answer/b.c", "?");
    folder.run("replay p").exits(2).says("p/submissions/wrong_answer/b.c does not compile");
}

#[test]
fn settings_from_windows_are_read_and_tests_are_judged_as_they_are() {
    let metadata = "\u{feff}name: P\r\nvalidator_flags: space_change_sensitive\r\n";
    package(metadata, &[]).run("replay p").exits(0);
    for (file, text, status) in [("1.in", "\u{feff}20\n", 2), ("1.ans", "40", 1), ("2.ans", "198\r\n", 1)] {
        let folder = package(metadata, &[(&format!("data/secret/{file}"), text)]);
        folder
            .run("replay p")
            .exits(status)
            .says(&format!("{file} has a byte-order mark, CRLF or no last newline"));
    }
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    for (metadata, file, reason) in [
        ("type: [pass-fail, multi-pass]", "x", "this is a multi-pass problem"),
        ("type: submit-answer", "x", "this is a submit-answer problem"),
        ("problem_format_version: 2031-01", "x", "and not `2031-01`"),
        ("validation: custom", "x", "calls for the package's own output validator, and there is none"),
        ("validator_flags: float_tolerence 1", "x", "did you mean `float_tolerance`?"),
        ("limits:\n  memory: much", "x", "p/problem.yaml: `limits.memory`: invalid type"),
        ("limits: [", "x", "p/problem.yaml: "),
        ("type: interactive", "output_validators/Makefile", "there is none"),
        ("type: [pass-fail, scoring]", "x", "either `pass-fail` or `scoring`"),
        ("- a list", "x", "expected lines of the form `key: value`"),
    ] {
        package(metadata, &[(file, "")]).run("check p").exits(2).says(reason);
    }
    let folder = package("", &[]);
    let listing = [("submissions/submissions.yaml", "accepted:\n  secert:\n    permitted: [AC]")];
    package(CURRENT, &listing).run("check p").exits(2).says("submissions.yaml: `secert` matches no test");
    package(CURRENT, &[(listing[0].0, "accepted:\n  permited: [AC]")])
        .run("check p")
        .exits(2)
        .says("unknown key `permited`");
    folder.run("check p --like nothing.in").exits(2).says("nothing.in: ");
    folder.run("check p --tolerance 0.1").exits(2).says("--tolerance: a package takes only");
    folder.run("check fatmouse --write-tests").exits(2).says("is for a Kattis or Polygon package");
    fs::remove_dir_all(folder.path("p/data")).unwrap();
    folder.run("check p").exits(2).says("there is no test to judge by");
}

#[test]
fn a_problem_file_with_a_reference_stands_on_its_own() {
    let folder = package("type: multi-pass", &[("problem.toml", "reference = 'cmd:cat'\ninput = 'n: 1..9'")]);
    let report = folder.run("check p cmd:cat --cases 5 --json").exits(0).json();
    assert!(report.get("submissions").is_none());
}

#[test]
fn an_interactive_package_is_judged_by_its_output_validator() {
    if has(&["python3"]) {
        let interactor = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(42 if sys.stdin.readline().strip() == str(2 * n) else 43)";
        let folder =
            package("validation: custom interactive", &[("output_validators/talk/talk.py", interactor)]);
        folder.write("p/submissions/wrong_answer/mid.c", printing("n > 20 && n < 99 ? 0 : 2 * n"));
        let ran = folder.run("check p --seed 1 --cases 60 --json --write-tests").exits(1);
        assert_eq!(findings(&ran), ["mid.c wrong-answer 21"]);
        assert_eq!(ran.json()["findings"][0]["dialogue"], "< 21\n> 0\n");
        folder.run("replay p").exits(0);
    }
}

#[test]
fn a_dialogue_that_no_accepted_submission_wins_is_not_held_against_another() {
    if has(&["python3"]) {
        let interactor = "import sys\nn = int(open(sys.argv[1]).read())\nprint(n, flush=True)\nsys.exit(42 if int(input()) == 2 * n and n != 2 else 43)";
        let folder = package("validation: custom interactive", &[("output_validators/talk.py", interactor)]);
        folder.write("mine.c", printing("n < 5 ? 2 * n : 0"));
        assert_eq!(folder.finding("check p mine.c --no-replay --seed 1 --cases 60")["input"], "5\n");
        assert_eq!(folder.finding("check p --seed 1 --cases 300")["input"], "2\n");
    }
}

#[test]
fn skipped_settings_leave_a_search_undecided_without_the_stored_tests_too() {
    let folder = package(CURRENT, &[("data/testdata.yml", "")]);
    for flags in ["", "--no-replay"] {
        let ran = folder
            .run(&format!("check p p/submissions/accepted/right.c --seed 1 --cases 20 {flags}"))
            .exits(2);
        assert_eq!((ran.stdout + &ran.stderr).matches("could change the verdict").count(), 1);
    }
}

#[test]
fn a_misnamed_test_or_file_of_settings_leaves_the_verdict_undecided() {
    for name in ["data/secret/test_group.yml", "data/testdata.yml", "data/secret/4.IN", "submissions.yaml"] {
        package(CURRENT, &[(name, "")]).run("replay p").exits(2).says("could change the verdict").says(name);
    }
}

#[test]
fn no_claim_or_tolerance_is_dropped_unseen() {
    let claims = "submissions/submissions.yaml";
    let flags = "data/secret/test_group.yaml";
    for (file, text, reason) in [
        (claims, "accepted/right.c: {required: [WA]}\naccepted/right.c: {}", "duplicate"),
        (flags, "output_validator_args: [float_tolerance, 1, float_absolute_tolerance, 2]", "twice"),
        (flags, "output_validator_args: [float_tolerance 1]", "make each word an item"),
    ] {
        package(CURRENT, &[(file, text)]).run("replay p").exits(2).says(reason);
    }
}

#[test]
fn a_failure_on_a_stored_test_is_repeated_with_the_flags_of_its_group() {
    let flags = ("data/secret/test_group.yaml", "output_validator_args: [float_tolerance, 1.5]");
    let folder = package(CURRENT, &[flags]);
    submit(&folder, &[("accepted/near", "2 * n + 1")]);
    let repro = "shrink p p/submissions/accepted/near.c p/data/sample/1.in";
    folder.run("replay p").exits(1).says(repro);
    folder.run(repro).exits(1);
}

#[test]
fn an_accepted_submission_without_the_full_score_gets_a_warning() {
    let settings = "accept_score: 45\nrange: 0 100";
    let folder =
        package("type: scoring", &[("data/testdata.yaml", "range: 0 100\ngrader_flags: ignore_sample")]);
    folder.write("p/data/secret/testdata.yaml", format!("{settings}\ngrader_flags: sum"));
    folder.run("replay p").exits(0).says("right.c passes every test, and scores only 90 of 100");
}
