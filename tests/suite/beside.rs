//! `dissent a.py`: what is found beside a solution, and what is said of it.

use crate::support::{Folder, has, repro};

pub const WRONG: &str = "input()\nprint(max([0, *map(int, input().split())]))\n";
pub const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
pub const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 6)\nprint(n)\n\
                         print(*(random.randint(-9, 9) for _ in range(n)))\n";
pub const FAILING: &str = "3\n-4 -1 -7\n";

pub fn with(files: &[(&str, &str)]) -> Option<Folder> {
    let folder = has(&["python3"]).then(Folder::new)?;
    files.iter().for_each(|(name, text)| _ = folder.write(name, text));
    Some(folder)
}

pub fn three_files() -> Option<Folder> {
    with(&[("a.py", WRONG), ("brute.py", RIGHT), ("gen.py", GENERATOR)])
}

#[test]
fn a_sample_that_is_added_to_a_folder_does_not_start_a_new_corpus() {
    let Some(folder) = three_files() else { return };
    folder.write("test/1.in", "1\n5\n").run("a.py --seed 1").exits(1);
    folder.write("test/2.in", FAILING).write("a.py", RIGHT).run("a.py --cases 5").exits(0).says("now pass");
}

#[test]
fn two_candidates_are_a_question_that_a_flag_or_a_name_settles() {
    let Some(folder) = three_files() else { return };
    folder
        .write("Naive.py", RIGHT)
        .run("a.py")
        .exits(2)
        .says("which is the brute force, Naive.py or brute.py?");
    let finding = folder.finding("a.py --brute Naive.py --seed 1");
    assert!(repro(&finding).ends_with("--reference Naive.py --generator gen.py"), "{finding}");
    folder.write("a_slow.py", RIGHT).run("a.py --seed 1").exits(1).says("a_slow.py as the brute force");
}

#[test]
fn a_command_that_says_where_inputs_come_from_takes_the_brute_force_and_no_generator() {
    let Some(folder) = three_files() else { return };
    let input = "--input 'n: 1..9; a[n]: -9..9' --cases 30 --seed 1";
    for command in ["check", "fuzz"] {
        folder.run(&format!("{command} a.py {input}")).exits(1).says("using: brute.py as the brute force\n");
    }
    folder.run(&format!("a.py {input}")).exits(1).never_says("gen.py");
}

#[test]
fn a_bare_command_means_the_folder_if_it_has_a_problem() {
    let Some(folder) = three_files() else { return };
    folder.run("check --seed 1").exits(1).never_says("fatmouse");
    folder.write("sub/a.py", WRONG).run_in("sub", "check --cases 5").exits(0).says("fatmouse");
    folder.write("sub/problem.toml", "input = 'n: 1..9; a[n]: -9..9'").write("sub/naive.py", RIGHT);
    folder
        .run("check sub --seed 1")
        .exits(1)
        .says("using: sub/problem.toml, sub/naive.py as the brute force");
    folder.write("sub/b.py", RIGHT).run("replay sub --refresh --reference brute.py").exits(0);
    folder.write("b.py", RIGHT).run("check").exits(2).says("which is the solution, a.py or b.py?");
}

#[test]
fn samples_are_found_as_each_tool_saves_them() {
    for (input, answer) in [
        ("test/sample-1.in", "test/sample-1.out"),
        ("A_1.in", "A_1.ans"),
        ("in1.txt", "ans1.txt"),
        ("in_1.txt", "out_1.txt"),
        ("a_input0.txt", "a_output0.txt"),
        ("tests/a/input1.txt", "tests/a/output1.txt"),
    ] {
        let Some(folder) = with(&[("a.py", WRONG), (input, FAILING), (answer, "-1\r\n")]) else { return };
        let finding = folder.finding("a.py");
        assert_eq!(finding["judge"], "stored", "{input}");
        folder.run(&repro(&finding)).exits(1);
    }
}

#[test]
fn another_solutions_samples_and_a_programs_own_output_are_left_out() {
    let files = [("b_1.in", FAILING), ("b_1.ans", "-1"), ("input.txt", FAILING), ("output.txt", "0")];
    let Some(folder) = with(&files) else { return };
    folder
        .write("a.py", WRONG)
        .run("a.py")
        .exits(2)
        .says("nothing to make inputs for a.py from")
        .says("gen.py");
    folder.write("A - Sums.html", "").run("a.py").exits(2).says("If A - Sums.html is the statement");
    folder.run("check a.py --like . --cases 5").exits(1);
    folder.run("c.py").exits(2).says("c.py: No such file");
}

#[test]
fn cph_gives_its_samples_and_limits() {
    let saved = r#"{"timeLimit": 1500, "memoryLimit": 256, "srcPath": "c:\\a.py",
        "tests": [{"input": "", "output": ""}, {"input": "3\r\n-4 -1 -7\r\n", "output": "-1\r\n"}]}"#;
    let Some(folder) = with(&[("a.py", WRONG), (".cph/.a.py_01.prob", saved), (".cph/b.py_01.prob", "")])
    else {
        return;
    };
    assert!(repro(&folder.finding("a.py")).ends_with("--time-limit 1.5s --memory-limit 256M"));
    folder.run(&repro(&folder.finding("a.py --time-limit 3s"))).exits(1);
    folder.write(".cph/a.py_02.prob", saved).run("a.py").exits(2).says("which has the samples of a.py");
    folder
        .write(".cph/a.py_02.prob", "{")
        .run("a.py --like .cph/a.py_02.prob")
        .exits(2)
        .says("not as cph writes it");
}

#[test]
fn outputs_stand_side_by_side_and_another_order_is_wrong_only_if_something_says_so() {
    let printing = |order: &str| format!("n = int(input())\nprint(n)\nprint(*range(n){order})");
    let Some(folder) = with(&[("a.py", &printing("[::-1]")), ("brute.py", &printing(""))]) else { return };
    let outputs =
        "  outputs   expected     actual\n            2            2\n            0 1       ≠  1 0\n";
    folder
        .run("a.py --input 'n: 1..9'")
        .exits(2)
        .says(outputs)
        .says("give a --checker")
        .never_says("now pass");
    folder.write("crashes.py", printing("[::-1]") + "\nassert n < 9");
    assert_eq!(folder.finding("crashes.py --input 'n: 1..9'")["kind"], "crash");
    folder.run("a.py --input 'n: 1..9' --several-answers=false").exits(1).never_says("--checker");
    folder.write("problem.toml", "input = 'n: 1..9'").run("a.py").exits(1).says("give a --checker");
}

#[test]
fn a_program_that_opens_files_is_told_of_the_flags() {
    let opening = "import sys\nsys.stdin, sys.stdout = open('max.in'), open('max.out', 'w')\n";
    let Some(folder) = three_files() else { return };
    folder.write("a.py", format!("{opening}{RIGHT}"));
    folder.run("a.py --seed 1").exits(1).says("give --input-file max.in --output-file max.out");
    folder.write(
        "a.py",
        format!("import os\nif 'ONLINE_JUDGE' not in os.environ: open('max.out', 'w')\n{WRONG}"),
    );
    folder.run("a.py --seed 1").exits(1).never_says("--output-file");

    let folder = three_files().unwrap();
    folder
        .write("a.py", RIGHT)
        .write("brute.py", format!("import sys\nsys.stdout = open('out.txt', 'w')\n{RIGHT}"));
    folder.run("a.py --seed 1").exits(2).says("brute.py opens out.txt");
    folder.write("brute.py", RIGHT).run("a.py --cases 20").exits(0);
}

#[test]
fn advice_names_a_flag_or_a_key_as_the_user_would_write_it() {
    let Some(folder) =
        with(&[("a.py", "print(input())"), ("no.py", "exit(1)"), ("p.toml", "input = 'x: 1..1e9'")])
    else {
        return;
    };
    let options = "--reference a.py --validator no.py --cases 20";
    folder.run(&format!("check a.py {options} --input 'x: 1..1e9'")).exits(2).says("rules in --input");
    folder.run(&format!("check p.toml a.py {options}")).exits(2).says("rules in `input`");
}

#[test]
fn a_brute_force_that_is_slow_on_some_large_values_still_judges_others() {
    let reading = "a, b = map(int, input().split())\n";
    let counting = format!("{reading}print(sum(1 for _ in range(a, b + 1)))");
    let Some(folder) =
        with(&[("a.py", &format!("{reading}print(int(float(b + 1) - a))")), ("brute.py", &counting)])
    else {
        return;
    };
    folder.run("a.py --input 'a: 0..1e18, b: a..1e18' --seed 1 --cases 300 --time 8s").exits(1);
}

#[test]
fn a_brute_force_that_is_slow_in_one_number_still_judges_large_values_of_the_others() {
    let reading = "k, n = map(int, input().split())\na = list(map(int, input().split()))\n";
    let slow = format!("{reading}print(sum(1 for _ in range(k)) + sum(a))");
    let wrong = format!("{reading}print(k + min(sum(a), 2 * 10**17))");
    let Some(folder) = with(&[("a.py", &wrong), ("brute.py", &slow)]) else { return };
    folder.run("a.py --input 'k: 1..1e9, n: 7..9; a[n]: 1..1e17' --seed 2 --cases 300").exits(1);
}

#[test]
fn a_brute_force_that_recurses_too_deep_has_reached_its_end() {
    let each_case = |answer| format!("for _ in range(int(input())): n = int(input()); print({answer})");
    let recursive =
        |goes_on| format!("f = lambda n: n + f(n - 1) if {goes_on} else 0\n{}", each_case("f(n)"));
    let files = [("a.py", &*each_case("n * (n + 1) // 2")), ("brute.py", &recursive("n"))];
    let Some(folder) = with(&files) else { return };
    let command = "a.py --input 'cases t: 1..9; n: 1..1e5' --seed 1 --cases 300";
    folder.run(command).exits(0);
    folder.write("brute.py", recursive("True"));
    folder.run(command).exits(2).says("the reference is broken: crash").says("RecursionError");
}

#[test]
fn a_brute_force_that_is_taken_despite_a_flag_comes_with_its_checker_and_validator() {
    let checker =
        "import sys\nx, got = (int(open(path).read()) for path in sys.argv[1:3])\nsys.exit(abs(got) != x)";
    let files = [
        ("a.py", "x = int(input())\nprint(-x if x != 7 else 0)"),
        ("brute.py", "print(input())"),
        ("checker.py", checker),
        ("validator.py", "assert input() != '7'"),
    ];
    let Some(folder) = with(&files) else { return };
    folder.run("check a.py --input 'x: 1..9'").exits(0).says("checker.py as the checker");
}

#[test]
fn large_answers_that_look_rounded_are_a_doubt_where_the_brute_force_does_not_reach() {
    let halving = |by| format!("n = int(input())\nprint(int(n * (n + 1) {by} 2))");
    let files = [("a.py", &*halving("/")), ("brute.py", "print(sum(range(int(input()) + 1)))")];
    let Some(folder) = with(&files) else { return };
    let command = "a.py --input 'n: 1..1e9' --small n=1000 --seed 1 --cases 2000";
    folder.run(command).exits(2).says("all look rounded by floating point; compute them in integers");
    folder.write("a.py", halving("//")).run(command).exits(0);
}

#[test]
fn answers_that_turn_negative_beyond_the_brute_force_are_a_doubt_that_a_range_settles() {
    let wrapping = "n = int(input())\nprint((n * n + 2**31) % 2**32 - 2**31)";
    let files = [("a.py", wrapping), ("brute.py", "print(int(input()) ** 2)")];
    let Some(folder) = with(&files) else { return };
    let flags = "--reference brute.py --input 'n: 1..1e9' --small n=1000 --seed 1 --cases 1000";
    folder.run(&format!("a.py {flags}")).exits(0);
    // The language of a command is not known, so its integers may overflow.
    folder.write("a", "read n; echo $(((n * n + 2147483648) % 4294967296 - 2147483648))");
    let command = &format!("check 'cmd:sh a' {flags}");
    folder.run(command).exits(2).says("so an integer may overflow; use a wider type").says("\n  input     ");
    folder.run(&format!("{command} --output=-1e18..1e18")).exits(0);
    folder.run(&format!("{command} --output 0..1e18")).exits(1);
}

#[test]
fn beyond_the_brute_force_an_answer_that_wraps_around_is_a_doubt_and_a_crash_on_the_way_a_finding() {
    let cubing = "n = int(input())\nprint(n ** 3 % 2**32)";
    let Some(folder) = with(&[("a.py", cubing), ("brute.py", "print(int(input()) ** 3)")]) else { return };
    let command = "a.py --input 'n: 1..2000; a[n]: 1..9' --small n=50 --seed 1";
    folder.run(command).exits(2).says("grows steadily to").says("--output=0..4294967295\n  input     ");
    // The search for a fall aims at this size, whose cube is just below 2^31.
    let crash = "assert n != 1222 or set(input().split()) != {'9'}";
    let finding = folder.write("a.py", format!("{cubing}\n{crash}")).finding(command);
    assert_eq!(finding["source"], "cases of one shape and of growing size");
}

#[test]
fn an_answer_that_wraps_around_as_a_lone_value_grows_is_a_doubt_at_any_place_in_the_output() {
    let summing = |sum| format!("n = int(input())\nprint('sum', {sum}, 'of', 1)");
    let files =
        [("a.py", &*summing("n * (n + 1) % 2**32 // 2")), ("brute.py", &summing("sum(range(n + 1))"))];
    let Some(folder) = with(&files) else { return };
    let ran = folder.run("a.py --input 'n: 1..1e6' --small n=1000 --seed 1");
    ran.exits(2).says("with values up to").says("where the trend gives 2^31 more");
}

#[test]
fn decimals_in_the_place_of_integers_are_told_to_be_integers() {
    let Some(folder) = with(&[("a.py", "print(float(input()))"), ("brute.py", "print(input())")]) else {
        return;
    };
    folder.run("a.py --input 'x: 1..9'").exits(2).says("where integers are expected; print integers");
}

#[test]
fn answers_vary_also_where_every_output_has_the_same_lines() {
    let source = "x = int(input())\nprint(*(['YES', 'NO'] if x % 2 else ['NO', 'YES']), sep='\\n')";
    let Some(folder) = with(&[("a.py", source), ("brute.py", source)]) else { return };
    folder.run("a.py --input 'x: 1..1e9' --cases 500").exits(0).never_says("same answer");
}

#[test]
fn a_sample_that_the_set_up_contradicts_is_an_error_with_a_remedy() {
    let files = [("a.py", "print(1, 2)"), ("brute.py", "print(1, 2)"), ("1.in", "50"), ("1.ans", "2 1")];
    let Some(folder) = with(&files) else { return };
    folder.run("a.py").exits(2).says("give a --checker");
    folder.run("a.py --input 'x: 1..9'").exits(2).says("has to allow every sample").never_says("judged");
}

#[test]
fn each_description_in_the_help_makes_an_input() {
    let folder = Folder::new();
    let help = folder.run("check --help").stdout;
    let descriptions =
        Vec::from_iter(help.lines().filter_map(|line| Some(line.strip_prefix("  '")?.split_once('\'')?.0)));
    assert_eq!(descriptions.len(), 9);
    descriptions.iter().for_each(|text| _ = folder.run(&format!("gen --size 3 --input '{text}'")).exits(0));
}

#[test]
fn a_cargo_project_keeps_its_brute_force_in_src_bin() {
    let Some(folder) = has(&["cargo", "python3"]).then(Folder::new) else { return };
    folder.write("Cargo.toml", "[package]\nname = 'p'\nedition = '2021'\n[workspace]");
    folder.write("src/main.rs", "fn main() { println!(\"1\"); }").write("src/bin/brute.py", "print(2)");
    assert_eq!(folder.finding("src/main.rs --input 'x: 1..9' --sanitize=false")["expected"], "2\n");
}

#[test]
fn no_program_is_blamed_where_the_description_has_a_samples_values_on_other_lines() {
    if !has(&["python3"]) {
        return;
    }
    let by_lines = "a, b = map(int, input().split())\nprint(a + b)\n";
    let by_tokens = "print(sum(map(int, open(0).read().split())))\n";
    let check = "a.py --input 'a: 1..9; b: 1..9' --cases 20";
    let folder = Folder::new();
    folder.write("1.in", "4 2\n").write("1.ans", "6\n");
    for (solution, brute_force) in [(by_lines, by_tokens), (by_tokens, by_lines)] {
        let ran = folder.write("a.py", solution).write("brute.py", brute_force).run(check).exits(2);
        ran.says("1.in has the line `4 2` where the input's description has `4`").never_says("ValueError");
    }
    folder.write("brute.py", by_tokens).run(check).exits(0);
    folder.write("a.py", "print(6)\n").run(check).exits(1);
}
