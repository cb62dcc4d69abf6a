//! A problem with a generator and a statement. The generator's values are small, and the solution's bug needs a low one.

use crate::against::committed;
use crate::support::{Folder, numbers, repro};

const RIGHT: &str = "input()\nprint(max(map(int, input().split())))\n";
const WRONG_ON_LOW_VALUES: &str = "input()\nprint(max([-50, *map(int, input().split())]))\n";
const WRONG_ON_NEGATIVE_VALUES: &str = "input()\nprint(max([0, *map(int, input().split())]))\n";
const GENERATOR: &str = "import random, sys\nrandom.seed(int(sys.argv[1]))\nn = random.randint(1, 6)\nprint(n)\n\
                         print(*(random.randint(-9, 9) for _ in range(n)))\n";
const STATEMENT: &str = "Input\nThe first line has an integer n (1 <= n <= 50). The second line has n integers \
                         a_1, ..., a_n (-99 <= a_i <= 99).\nOutput\nPrint the largest.\n\
                         Sample Input 1\n2\n1 3\nSample Output 1\n3\n";
const PROBLEM_FILE: &str = "statement = 'statement.txt'\ngenerator = 'gen.py'\nsmall = { n = 8 }\n";
const CHECK: &str = "a.py --seed 1 --cases 200";

/// The solution was right when it was committed.
fn broken_by_a_change() -> Option<Folder> {
    let files = [("a.py", RIGHT), ("brute.py", RIGHT), ("gen.py", GENERATOR), ("statement.txt", STATEMENT)];
    let folder = committed(&files)?;
    folder.write("a.py", WRONG_ON_LOW_VALUES);
    Some(folder)
}

#[test]
fn every_command_that_searches_tries_the_statements_limits() {
    let Some(folder) = broken_by_a_change() else { return };
    for command in [CHECK.to_owned(), format!("{CHECK} --against HEAD"), format!("fuzz {CHECK}")] {
        let finding = folder.finding(&format!("{command} --no-replay"));
        assert_eq!(numbers(&finding), [1, -51], "{command}");
        folder.run(&repro(&finding)).exits(1);
    }
    folder.run("replay a.py").exits(1);
    folder.run("prove a.py --size 1 --max-value 60").exits(1);
    folder.write("large.in", "1\n100\n");
    folder.run("validate large.in --generator gen.py --statement statement.txt").exits(1);
}

#[test]
fn the_earlier_version_alone_judges_the_statements_inputs_too() {
    let Some(folder) = broken_by_a_change() else { return };
    std::fs::remove_file(folder.path("brute.py")).unwrap();
    assert_eq!(numbers(&folder.finding(&format!("{CHECK} --against HEAD"))), [1, -51]);
    for flags in ["", "--unread 'no value is low'"] {
        let ran = folder.run(&format!("{CHECK} --against HEAD --no-replay {flags}"));
        ran.says("give a --validator").never_says("assert");
    }
}

#[test]
fn a_problem_file_with_both_keys_has_both_searched() {
    let Some(folder) = broken_by_a_change() else { return };
    let finding = folder.write("problem.toml", PROBLEM_FILE).finding(CHECK);
    assert_eq!(numbers(&finding), [1, -51]);
    folder.run(&repro(&finding)).exits(1);
    assert!(folder.path("corpus/problem-statement").is_dir());
    folder.run("replay a.py").exits(1);
    folder.run("replay a.py --input ''").exits(1);
    folder.write("problem.toml", "generator = 'gen.py'").run("replay a.py").exits(1);
}

#[test]
fn an_empty_flag_leaves_a_source_out() {
    let Some(folder) = broken_by_a_change() else { return };
    folder
        .run(&format!("{CHECK} --input ''"))
        .exits(0)
        .says("only as large as the generator makes them; give the limits as --input")
        .says("statement.txt");
    folder.run(&format!("{CHECK} --generator ''")).exits(1).never_says("gen.py");
}

#[test]
fn a_failure_that_may_break_an_unread_rule_is_a_doubt_although_the_generators_inputs_pass() {
    let Some(folder) = broken_by_a_change() else { return };
    let check = format!("{CHECK} --unread 'no value is low'");
    folder
        .run(&check)
        .exits(2)
        .says("on inputs from the generator: right")
        .says("give --input '', and delete the saved last.in");
    std::fs::remove_file(folder.path("corpus/last.in")).unwrap();
    folder.run(&format!("{check} --input ''")).exits(0);
}

#[test]
fn a_failure_within_the_generators_ranges_may_break_a_rule_that_only_the_generator_keeps() {
    let Some(folder) = broken_by_a_change() else { return };
    // The largest value comes twice in each of its inputs.
    let generator = "import random, sys\nrandom.seed(int(sys.argv[1]))\n\
                     a = [random.randint(-9, 9) for _ in range(random.randint(1, 5))]\n\
                     a += [max(a)] * (len(a) > 1)\nrandom.shuffle(a)\nprint(len(a))\nprint(*a)\n";
    let second_largest = "n = int(input())\nprint(sorted(map(int, input().split()))[-2 if n > 2 else -1])";
    folder.write("gen.py", generator);
    // After this finding the statement is searched first, and after the doubt the generator is.
    folder.run(CHECK).exits(1);
    folder.write("a.py", second_largest);
    for _ in 0..2 {
        folder.run(CHECK).exits(2).says("may break a rule that the generator keeps");
    }
    // A doubt about the generator's inputs is no failure on them.
    folder.write("a.py", second_largest.replace("print(", "print(1.0 * "));
    folder.run(CHECK).exits(2).says("may break a rule that the generator keeps");
    folder.write("a.py", second_largest).run(&format!("{CHECK} --generator ''")).exits(1);
}

#[test]
fn the_last_input_is_that_of_a_finding_rather_than_of_an_earlier_doubt() {
    let Some(folder) = broken_by_a_change() else { return };
    folder.write("a.py", WRONG_ON_LOW_VALUES.replace("print(", "print(1.0 * "));
    folder.run(CHECK).exits(1).says("doubt: ");
    assert_eq!(folder.read("corpus/last.in"), "1\n-51\n");
}

#[test]
fn a_generators_input_is_shrunk_within_the_statements_limits() {
    let Some(folder) = broken_by_a_change() else { return };
    folder
        .write("gen.py", GENERATOR.replace("randint(1, 6)", "randint(2, 6)"))
        .write("statement.txt", STATEMENT.replace("1 <= n", "2 <= n"))
        .write("a.py", WRONG_ON_NEGATIVE_VALUES);
    assert_eq!(numbers(&folder.finding(CHECK)), [2, -1, -1]);
}

#[test]
fn with_keep_going_a_pass_on_one_source_says_nothing_of_a_failure_on_the_other() {
    let Some(folder) = broken_by_a_change() else { return };
    folder.run(CHECK).exits(1);
    let json = folder.run(&format!("{CHECK} --keep-going --against HEAD --json")).exits(1).json();
    let sources = json["solvers"].as_array().unwrap().iter().map(|it| it["inputs_from"].as_str().unwrap());
    assert_eq!(Vec::from_iter(sources), ["statement", "generator"]);
    assert!(json["doubts"].as_array().unwrap().is_empty() && json["against"]["agreed"].is_null(), "{json}");
}

#[test]
fn a_fix_is_told_once_and_the_source_of_the_last_failure_comes_first() {
    let Some(folder) = broken_by_a_change() else { return };
    folder.write("a.py", WRONG_ON_NEGATIVE_VALUES).run(CHECK).exits(1).says("1 finding");
    folder.write("a.py", WRONG_ON_LOW_VALUES).run(CHECK).exits(1).says("from the generator: right");
    folder.run(CHECK).exits(1).never_says("from the generator").never_says("fixed");

    let ran = folder.write("a.py", RIGHT).run(&format!("{CHECK} --against HEAD")).exits(0);
    let ran =
        ran.says("from the generator: right").says("from the statement: right").never_says("only as large");
    for line in ["fixed", "read from statement.txt", "agrees with HEAD"] {
        assert_eq!(format!("{}{}", ran.stdout, ran.stderr).matches(line).count(), 1, "{ran:?}");
    }
    assert!(ran.stdout.lines().count() <= 8, "{ran:?}");
}

#[test]
fn a_pass_with_much_to_say_has_eight_lines_and_its_description_can_be_given_back() {
    let statement = "Input\nThe first line has an integer n (1 <= n <= 50). Each of the next n lines has an integer a_i \
                     (-99 <= a_i <= 99). The next line has an integer q (1 <= q <= 50). Each of the next q lines has an \
                     integer b_i (1 <= b_i <= 99). It is guaranteed that the moon is full. It is guaranteed that the tide is low.\n\
                     Output\nPrint the largest.\nSample Input 1\n2\n1\n3\n1\n2\nSample Output 1\n3\n";
    let right = "print(max(int(input()) for _ in range(int(input()))))\n";
    let generator = "import sys\ns = int(sys.argv[1])\nprint(2, -3, s % 90, 1, 1 + s % 97, sep='\\n')\n";
    let files = [("a.py", right), ("brute.py", right), ("gen.py", generator), ("statement.txt", statement)];
    let Some(folder) = committed(&files) else { return };
    folder.write("a.py", "print(3)\n").run(CHECK).exits(1);

    let ran = folder.write("a.py", right).run("a.py --seed 1 --cases 100 --against HEAD").exits(0);
    let ran = ran.says("; end; q: 1..50").says("moon").says("tide").says("fixed").says("agrees with HEAD");
    assert_eq!(ran.stderr.matches("little evidence").count(), 2, "{ran:?}");
    assert!(ran.stdout.lines().count() + ran.stderr.lines().count() <= 8, "{ran:?}");
    let flags = ran.stdout.lines().next().unwrap().strip_prefix("read from statement.txt: ").unwrap();
    folder.run(&format!("{CHECK} {flags}")).exits(0);
    folder.run("gen --statement statement.txt").exits(0).says("may break what was not read").says("moon");
}

#[test]
fn a_summary_tells_of_the_unjudged_cases_of_either_source() {
    let Some(folder) = broken_by_a_change() else { return };
    let endless =
        format!("import sys\nwhile sys.stdin.buffer.peek().startswith(b'1\\n1000'):\n    pass\n{RIGHT}");
    let generator = GENERATOR.replace(
        "n = random",
        "if int(sys.argv[1]) % 40 == 0:\n    print(1, 1000, sep='\\n')\n    exit()\nn = random",
    );
    folder.write("a.py", RIGHT).write("brute.py", endless).write("gen.py", generator);
    folder.run(CHECK).exits(0).says("from the generator: brute.py is too slow");
}

#[test]
fn a_doubt_of_both_searches_is_told_once() {
    let Some(folder) = broken_by_a_change() else { return };
    folder.write("a.py", "input()\nprint(float(max(map(int, input().split()))))\n");
    let ran = folder.run(CHECK).exits(2).says("undecided: 1 doubt,");
    assert_eq!(ran.stdout.matches("doubt:").count(), 1, "{ran:?}");
}
