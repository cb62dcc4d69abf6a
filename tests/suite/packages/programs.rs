//! The forms that a package's programs come in.

use super::{package, printing, table, validator};
use crate::support::{Ran, has};

fn all_pass(ran: Ran, count: usize) {
    let rows = table(&ran.exits(0));
    assert_eq!(rows.iter().filter(|row| row.ends_with("accepted accepted -")).count(), count, "{rows:?}");
}

#[test]
fn a_program_may_be_a_folder() {
    if has(&["c++", "python3", "javac"]) {
        let java = "public class Main { public static void main(String[] a) { System.out.println(A.twice(new java.util.Scanner(System.in).nextInt())); } }";
        let folder = package(
            "",
            &[
                ("submissions/accepted/cpp/a.cpp", "int twice(int n) { return 2 * n; }"),
                (
                    "submissions/accepted/cpp/b.cpp",
                    &format!("#include \"lib/a.h\"\n{}", printing("twice(n)")),
                ),
                ("submissions/accepted/cpp/lib/a.h", "int twice(int);"),
                ("submissions/accepted/python/a.py", "def twice(n): return 2 * n"),
                ("submissions/accepted/python/__main__.py", "import a\nprint(a.twice(int(input())))"),
                ("submissions/accepted/java/A.java", "class A { static int twice(int n) { return 2 * n; } }"),
                ("submissions/accepted/java/Main.java", java),
            ],
        );
        all_pass(folder.run("replay p --time-limit 20 --json"), 4);
        folder.write("p/submissions/accepted/cpp/a.cpp", "int twice(int n) { return n; }");
        folder.run("replay p --time-limit 20").exits(1).says("accepted/cpp: wrong-answer");
    }
}

#[test]
fn a_submission_does_not_see_its_neighbours() {
    if has(&["python3"]) {
        let source = "import bisect\nprint(bisect.bisect(range(999), 2 * int(input()) - 1))";
        let folder = package(
            "",
            &[
                ("submissions/accepted/a.py", source),
                ("submissions/accepted/bisect.py", "print(2 * int(input()))"),
            ],
        );
        all_pass(folder.run("replay p --time-limit 20 --json"), 3);
    }
}

#[test]
fn included_files_and_constants_reach_the_users_program_too() {
    let folder = package(
        "problem_format_version: 2025-09\nconstants:\n  k: {value: 2, tex: two}\n  most: 99",
        &[
            ("include/c/main.c", &format!("int solve(int);\n{}", printing("solve(n)"))),
            ("submissions/accepted/right.c", "int solve(int n) { return {{k}} * n; }"),
            ("data/secret/test_group.yaml", "input_validator_args: ['{{most}}']"),
        ],
    );
    all_pass(folder.run("replay p --json"), 1);
    all_pass(folder.write("mine.c", "int solve(int n) { return n + n; }").run("replay p mine.c --json"), 1);
}

#[test]
fn a_validator_may_bring_its_own_scripts() {
    let files = [
        ("input_validators/own/build", "#!/bin/sh\ncc v.c -o run"),
        ("input_validators/own/v.c", &validator(42).replace("99", "98")),
    ];
    let folder = package("", &files);
    folder.run("replay p").exits(2).says("a validator rejects p/data/secret/2.in");
    assert_eq!(folder.list("p/input_validators/own"), ["build", "v.c"]);
    folder.write("p/input_validators/own/v.c", "?").run("replay p").exits(2).says("`build` fails");
}

#[test]
fn checktestdata_needs_pyctd() {
    let folder = package("", &[("input_validators/range.ctd", "INT(1, 98) NEWLINE")]);
    std::fs::remove_file(folder.path("p/input_validators/range.c")).unwrap();
    Ran::from(folder.command("replay p").env("PATH", "").output().unwrap())
        .exits(2)
        .says("pip install checktestdata");
    if has(&["pyctd"]) {
        folder.run("replay p").exits(2).says("a validator rejects p/data/secret/2.in");
        folder.write("p/input_validators/range.ctd", "INT(1, 99) NEWLINE").run("replay p").exits(0);
        folder
            .write("p/input_validators/range.ctd", "INT(1,")
            .run("replay p")
            .exits(2)
            .says("does not take it");
    }
}

#[test]
fn an_output_validator_may_have_any_extension_of_its_language() {
    if has(&["python3"]) {
        let folder = package("validation: custom", &[("output_validators/refuse.py3", "exit(43)")]);
        assert_eq!(
            table(&folder.run("replay p --json").exits(1)),
            ["right.c accepted wrong_answer sample/1 !"]
        );
    }
}

#[test]
fn a_broken_output_validator_is_named_before_any_time_limit_is_derived() {
    let folder = package("validation: custom", &[("output_validators/broken.c", "int main() { return 3; }")]);
    std::fs::remove_file(folder.path("p/.timelimit")).unwrap();
    folder.run("replay p").exits(2).says("the checker is broken");
}
