//! Problems that are named by flags, learned from a generator or from samples, or have no reference.

use serde_json::json;

use crate::support::{Folder, has, numbers, repro};

const ARRAY: &str = "--input 'n: 1..50; a[n]: -100..100'";
const MAXIMUM: &str = "input()\nprint(max(map(int, input().split())))";
const NEVER_NEGATIVE: &str = "input()\nprint(max(0, *map(int, input().split())))";
const PRELUDE: &str = "import random, sys\n";

/// With a right `brute.py` and a wrong `solution.py`.
fn maximum() -> Option<Folder> {
    let folder = has(&["python3"]).then(Folder::new)?;
    folder.write("brute.py", MAXIMUM).write("solution.py", NEVER_NEGATIVE);
    folder
        .write("1.in", "3\n5 -2 7\n")
        .write("1.ans", "7\n")
        .write("2.in", "2\n-8 4\n")
        .write("2.out", "4\n");
    Some(folder)
}

#[test]
fn flags_stand_for_a_problem_file_in_every_command() {
    let Some(folder) = maximum() else { return };
    let flags = format!("--reference brute.py {ARRAY}");
    let finding = folder.finding(&format!("check solution.py {flags} --seed 1"));
    assert_eq!(numbers(&finding), [1, -1]);
    assert_eq!(folder.finding(&repro(&finding))["input"], finding["input"]);
    assert_eq!(folder.finding(&format!("replay solution.py {flags}"))["source"], finding["path"]);
    folder.run(&format!("replay brute.py {flags}")).exits(0);
    folder.write("big.in", "3\n-7 -9 -8\n");
    assert_eq!(numbers(&folder.finding(&format!("shrink solution.py big.in {flags}"))), [1, -1]);
    assert_eq!(numbers(&folder.finding(&format!("shrink big.in --solution solution.py {flags}"))), [1, -1]);
    assert_eq!(folder.run(&format!("solve big.in {flags}")).exits(0).stdout, "-7\n");
    folder.run(&format!("validate big.in {ARRAY}")).exits(0);
    assert_eq!(folder.run("gen --input 'n: 2..2; repeat n; x: 5..5; \"y\"'").stdout, "2\n5\ny\n5\ny\n");
    // Another problem in the same folder does not get this one's findings.
    folder
        .run("replay solution.py --reference brute.py --input 'n: 1..5; a[n]: 1..9'")
        .says("no case was run");
}

#[test]
fn a_flag_overrides_its_key_and_is_relative_to_the_current_folder() {
    let Some(folder) = maximum() else { return };
    folder.write("p/problem.toml", "reference = 'absent.py'\nignore-case = true\nlike = ['absent.in']");
    let check = format!("check p solution.py --reference brute.py {ARRAY} --like 1.in --small n=9 --seed 1");
    assert!(folder.finding(&check)["path"].as_str().unwrap().starts_with("p/corpus/problem/"));
    folder.write("p/problem.toml", "reference = 'absent.py'\nignore-case = true");
    let yes = "check p 'cmd:echo YES' --reference 'cmd:echo yes' --input 'n: 1..1' --no-replay --cases 5";
    folder.run(yes).exits(0);
    folder.run(&format!("{yes} --ignore-case=false")).exits(1);
}

#[test]
fn a_flag_is_named_in_its_error() {
    let Some(folder) = maximum() else { return };
    for (flags, message) in [
        ("--input 'n: 1..5; a[m]: 1..9'", "--input:1:12: "),
        ("--input 'n: 1..5' --small k=3", "--small: unknown name `k`"),
        ("--input 'n: 1..5' --small 3", "--small: the input has no count"),
        ("--input 'n: 1..5' --small n=3,4", "--small: expected names and limits"),
        ("--input 'n: 1..5' --tolerance much", "--tolerance: expected a number"),
        ("--input 'n: 1..5' --like nosuch.in", "nosuch.in: No such file"),
        ("--input 'n: 1..5' --checker-style kattis", "--checker-style: there is no checker"),
        ("--like 1.in 1.ans", "1.ans is an answer"),
        ("--like 1.in brute.py", "brute.py is a program and no sample"),
    ] {
        folder.run(&format!("check solution.py {flags}")).exits(2).says(message);
    }
    folder.run("check fatmouse --reference brute.py").exits(2).says("fatmouse is built in");
}

#[test]
fn a_generators_input_is_shrunk_within_the_rules_that_it_keeps() {
    let Some(folder) = maximum() else { return };
    let body = "n = random.randint(20, 30)\nprint(n)\nprint(*sorted(random.sample(range(-90, -9), n)))";
    folder.write("gen.py", format!("{PRELUDE}random.seed(sys.argv[1])\n{body}"));
    folder.write("wild.py", format!("{PRELUDE}{body}"));
    folder.write("third.py", "input()\na = list(map(int, input().split()))\nprint(a[min(1, len(a) - 1)])");
    for (generator, command) in [("gen.py", "repro"), ("wild.py", "shrink")] {
        let check = format!("check third.py --reference brute.py --generator {generator} --seed 1");
        let finding = folder.finding(&check);
        assert_eq!(numbers(&finding), [3, -12, -11, -10]);
        assert_eq!(finding["guessed_description"], "n: 1..30\na[n]: -90..-10 distinct sorted\n");
        assert!(folder.read(finding["original_path"].as_str().unwrap()).split_whitespace().count() > 20);
        assert_eq!(finding["repro"][1], command);
        folder.run(&repro(&finding)).exits(1);
    }
    folder
        .run("check solution.py --reference brute.py --generator gen.py --no-replay")
        .says("if the statement forbids it");
}

#[test]
fn a_candidate_on_which_the_reference_crashes_is_illegal() {
    let Some(folder) = maximum() else { return };
    folder.write(
        "gen.py",
        format!("{PRELUDE}random.seed(sys.argv[1])\nprint(9)\nprint(*random.choices(range(1, 9), k=9))"),
    );
    folder
        .write("picky.py", "assert int(input()) >= 4\nprint(1)")
        .write("crash.py", "exit(3)")
        .write("two.py", "print(2)");
    for solver in ["crash.py", "two.py"] {
        let finding =
            folder.finding(&format!("check {solver} --reference picky.py --generator gen.py --no-replay"));
        assert_eq!(numbers(&finding), [4, 1, 1, 1, 1]);
    }
}

#[test]
fn samples_are_guessed_from_aloud_and_replayed() {
    let Some(folder) = maximum() else { return };
    let like = "--reference brute.py --like 1.in 2.in";
    let ran = folder
        .run(&format!("check solution.py --seed 1 {like}"))
        .exits(1)
        .says("keeps to the ranges and rules");
    assert!(ran.stdout.starts_with("guessed from the samples") && ran.stdout.contains("a[n]: -100..100"));
    let pass =
        folder.run(&format!("check brute.py --cases 50 --json {like}")).exits(0).says("limits were guessed");
    assert_eq!(pass.json()["solvers"][0]["replayed"], 3);
    folder.write("big.in", "2\n-7 -9\n");
    assert_eq!(numbers(&folder.finding(&format!("shrink solution.py {like} big.in"))), [1, -1]);

    folder
        .write("p/p.toml", "reference = '../brute.py'\nlike = ['../1.in', '../2.in']")
        .write("1.ans", "8\n");
    folder.run("replay p/p.toml brute.py").exits(2).says("1.in: its answer file disagrees");
    folder.run("replay p/p.toml --refresh");
    assert_eq!(folder.read("1.ans"), "8\n");
}

#[test]
fn a_reference_that_hangs_on_a_small_guessed_input_is_told_of_the_limits() {
    let folder = Folder::new();
    folder
        .write("hangs", "read x; while [ $x -lt 5 ]; do :; done; echo $x")
        .write("1.in", "9")
        .write("2.in", "30");
    let check =
        "check cmd:cat --reference 'cmd:sh hangs' --like 1.in 2.in --time-limit 100ms --seed 1 --cases 50";
    folder.run(check).exits(2).says("if the statement forbids that input, correct the limits above");
}

#[test]
fn a_guessed_input_on_which_the_reference_crashes_is_rejected() {
    let Some(folder) = maximum() else { return };
    folder.write("picky.py", "assert int(input()) > 1\nprint(max(map(int, input().split())))");
    let ran = folder.run("check brute.py --reference picky.py --like 1.in 2.in --seed 1 --cases 60 -v");
    ran.exits(0).says("the reference rejected");
    folder
        .run("check brute.py --reference cmd:false --like 1.in 2.in")
        .exits(2)
        .says("the reference fails on it");
    // Limit files too, though they are beyond what the reference is asked to judge.
    folder.write("short.py", "assert int(input()) <= 6\nprint(1)");
    ["1.ans", "2.out"].iter().for_each(|answer| _ = std::fs::remove_file(folder.path(answer)));
    folder
        .run("check short.py --reference short.py --like 1.in 2.in --seed 1 --cases 20 --no-replay")
        .exits(0);
}

#[test]
fn a_failing_test_beyond_the_guess_is_one_more_sample() {
    let Some(folder) = maximum() else { return };
    folder.write("big.in", "2\n-7000 -9000\n");
    let finding = folder.finding("shrink solution.py big.in --reference brute.py --like 1.in 2.in");
    assert_eq!(numbers(&finding), [2, -1, -2]);
    folder.run(&repro(&finding)).exits(1);
    folder.run("replay solution.py --reference brute.py --like big.in 2.in 1.in").exits(1);
    folder.run("replay solution.py --reference brute.py --like 1.in").exits(0).says("no finding is saved");
}

#[test]
fn odd_samples_give_a_draft_that_takes_them_or_the_true_reason() {
    let folder = Folder::new();
    let huge = "2\n1.5 17014118346046923173168730371588410572.5\n";
    for (name, sample) in [("huge", huge), ("quotes", "3\n'''\n'''\n'''\n")] {
        folder.write("1.in", sample).run(&format!("init {name} --like 1.in")).exits(0);
        folder.run(&format!("validate {name} 1.in")).exits(0);
    }
    folder.write("1.in", String::from_iter(('\u{4e00}'..).take(2000)));
    folder.run("init letters --like 1.in").exits(2).says("at most 1000");
}

#[test]
fn a_checker_without_a_reference_is_said_to_be_idle() {
    let check = "check cmd:cat --input 'n: 1..5' --checker cmd:false --cases 5";
    Folder::new().run(check).exits(2).says("name the solution as the --reference too");
}

#[test]
fn init_writes_a_draft_and_copies_the_samples() {
    let Some(folder) = maximum() else { return };
    folder.run("init mine --like 1.in 2.in").exits(0).says("2 samples and 2 answers");
    assert!(folder.read("mine/problem.toml").contains("a[n]: -100..100  # guess; seen a -8..7"));
    assert_eq!(
        folder.list("mine/corpus/problem"),
        ["sample-1.ans", "sample-1.in", "sample-2.ans", "sample-2.in"]
    );
    assert_eq!(folder.finding("replay mine 'cmd:echo 7'")["expected"], "4\n");
    folder.run("init mine --like 1.in").exits(2).says("already there");
    folder.write("3.in", "4\n1 2 3\n");
    folder.run("init other --like 1.in 2.in 3.in").exits(2).says("3.in:2: no description fits");
    assert!(!folder.path("other").exists());
}

#[test]
fn without_a_reference_solvers_are_compared_and_the_minority_is_blamed() {
    let Some(folder) = maximum() else { return };
    folder.write("same.py", MAXIMUM);
    for solvers in ["solution.py brute.py same.py", "brute.py same.py solution.py"] {
        let finding = folder.finding(&format!("check {solvers} {ARRAY} --seed 1 --cases 200 --no-replay"));
        assert_eq!((&finding["solver"], numbers(&finding)), (&json!("solution.py"), vec![1, -1]));
        let sides = json!([
            { "solvers": ["brute.py", "same.py"], "output": "-1\n" },
            { "solvers": ["solution.py"], "output": "0\n" },
        ]);
        assert_eq!(finding["split"], sides);
        folder.run(&repro(&finding)).exits(1).says("there is no reference");
    }
    let agreeing = folder.run(&format!("check brute.py same.py {ARRAY} --cases 50"));
    agreeing.exits(0).says("pass: the solvers were only compared with each other");
}

#[test]
fn one_solver_without_a_reference_has_to_survive_and_match_stored_answers() {
    let Some(folder) = maximum() else { return };
    std::fs::remove_file(folder.path("brute.py")).unwrap();
    let pass = folder.run(&format!("check solution.py {ARRAY} --cases 50")).exits(0);
    pass.says("pass: no answer was checked, ");
    folder.run("check solution.py --like 1.in --cases 50").exits(0).says("checked but the stored ones");
    assert_eq!(folder.finding("check 'cmd:echo 7' --like 1.in 2.in --cases 50")["judge"], "stored");
    folder.write("short.py", "assert int(input()) <= 1500\nprint(1)");
    let finding = folder.finding("check short.py --input 'n: 1..4000; a[n]: 1..9' --seed 1");
    assert_eq!((numbers(&finding)[0], &finding["cut_short"]), (1501, &json!(false)));
}

#[test]
fn a_corrected_answer_of_a_sample_is_the_one_that_counts() {
    let Some(folder) = maximum() else { return };
    folder.write("problem.toml", "like = ['1.in']").write("1.ans", "8\n");
    for problem in ["brute.py --like 1.in", "problem.toml brute.py"] {
        let check = format!("check {problem} --seed 1 --cases 5");
        assert_eq!(folder.write("1.ans", "8\n").finding(&check)["path"], "1.in");
        folder.write("1.ans", "7\n").run(&check).exits(0);
    }
}

#[test]
fn a_new_problem_under_the_old_names_starts_clean() {
    let Some(folder) = maximum() else { return };
    let generator =
        |low| format!("{PRELUDE}random.seed(sys.argv[1])\nprint(1)\nprint(random.randint({low}, 9))");
    let check = "check solution.py --reference brute.py --generator gen.py --seed 1 --cases 20";
    folder.write("gen.py", generator(-9)).run(check).exits(1);
    folder.write("gen.py", generator(1)).run(check).exits(2).says("last.in still fails");
    folder.write("brute.py", folder.read("solution.py")).run(check).exits(0).never_says("fixed");
}

#[test]
fn a_leading_one_in_every_sample_is_the_number_of_cases() {
    let folder = Folder::new();
    folder.write("1.in", "1\n4\n5 9 2 7\n").run("init mine --like 1.in").exits(0);
    folder.write("two.in", "2\n1\n5\n2\n3 3\n").run("validate mine/problem.toml two.in").exits(0);
    folder.write("cut.in", "2\n1\n5\n").run("validate mine/problem.toml cut.in").exits(1);
}

#[test]
fn what_goes_unchecked_is_named() {
    let Some(folder) = maximum() else { return };
    let check = |rest: &str| folder.run(&format!("check solution.py --seed 1 --cases 20 {rest}"));
    check(&format!("--reference ./solution.py {ARRAY}")).exits(0).says("solution.py is its own reference");
    folder.write("3.txt", "1\n4\n");
    check(&format!("brute.py {ARRAY} --no-replay")).exits(1).says("disputed");
    folder.write("p.toml", "like = ['1.in', '3.txt']");
    let unreferenced = folder.run("check p.toml solution.py --seed 1 --cases 20").exits(0);
    unreferenced.says("3.txt has no answer beside it").says("give --reference brute.py");
}

#[test]
fn an_input_that_was_shrunk_by_a_guess_fails_no_later_run() {
    let Some(folder) = maximum() else { return };
    let generator =
        "random.seed(sys.argv[1])\nn = random.randint(3, 9)\nprint(n)\nprint(*random.choices(range(9), k=n))";
    folder.write("gen.py", format!("{PRELUDE}{generator}")).write("solution.py", "print(-1)");
    let flags = "--reference brute.py --generator gen.py";
    let check = format!("check solution.py {flags} --seed 1 --cases 20");
    assert_eq!(numbers(&folder.finding(&check)), [1, 0]);
    folder.write("solution.py", format!("{}\n", MAXIMUM.replacen("input()", "1 // (int(input()) - 1)", 1)));
    folder.run(&check).exits(0);
    folder.run(&format!("replay solution.py {flags}")).exits(0);
    folder.write("solution.py", "print(-1)").run(&format!("replay solution.py {flags}")).exits(1);
}

#[test]
fn a_finding_from_samples_is_left_out_once_the_reference_refutes_it() {
    let Some(folder) = maximum() else { return };
    let flags = "--reference brute.py --like 1.in 2.in";
    let check = format!("check solution.py --seed 1 --cases 60 {flags}");
    assert_eq!(numbers(&folder.finding(&check)), [2, -1, -2]);
    let refuting = "input()\nlargest = max(map(int, input().split()))\nassert largest != -1\nprint(largest)";
    folder.write("brute.py", refuting).write("solution.py", MAXIMUM);
    folder.run(&check).exits(0).says("is left out");
    folder.run(&format!("replay --refresh {flags}")).exits(0).says("retired");
}

#[test]
fn samples_are_replayed_beside_a_description() {
    let Some(folder) = maximum() else { return };
    folder.write("2.in", "1\n-3\n").write("2.out", "-3\n").write("problem.toml", "like = ['2.in']");
    for problem in ["problem.toml solution.py", "solution.py --like 2.in"] {
        assert_eq!(folder.finding(&format!("check {problem} {ARRAY} --seed 1 --cases 5"))["source"], "2.in");
    }
    folder.run("check solution.py --input 2.in").exits(2).says("give a sample with --like");
}
