//! The forms that a package's programs come in.

use super::{CURRENT, package, printing, table, validator};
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
        folder.write("p/data/testdata.yaml", "input_validator_flags: for_another");
        folder.write("p/input_validators/range.ctd", "INT(1, 99) NEWLINE");
        folder
            .run("check p --seed 1 --cases 300 --verbose")
            .exits(0)
            .says("range.ctd ran many inputs in one process");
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

#[test]
fn numbers_reach_programs_as_they_are_written() {
    let metadata =
        format!("{CURRENT}\nconstants: {{a: 1e9, b: {{value: 0.000001}}, c: 100000000000000000000}}");
    let folder = package(
        &metadata,
        &[
            (
                "submissions/accepted/right.c",
                "int puts(char *); int main(int c, char **v) { puts(\"{{a}} {{b}} {{c}}\"); puts(v[1]); }",
            ),
            ("data/test_group.yaml", "args: [0099]"),
        ],
    );
    for name in ["sample/1", "secret/1", "secret/2"] {
        folder.write(&format!("p/data/{name}.ans"), "1e9 0.000001 100000000000000000000 0099\n");
    }
    all_pass(folder.run("replay p --json"), 1);
}

#[test]
fn an_included_script_is_started_only_if_its_name_says_so() {
    if has(&["python3"]) {
        let helper = "def main(): pass\ndef twice(n): return 2 * n";
        let submission = "import a_helper\nprint(a_helper.twice(int(input())))";
        let folder = package(
            "",
            &[("include/python3/a_helper.py", helper), ("submissions/accepted/z.py", submission)],
        );
        all_pass(folder.run("replay p --time-limit 20 --json"), 2);
        folder.write("p/include/python3/main.py", "input()").run("replay p --time-limit 20").exits(1);
    }
}

#[test]
fn java_is_compiled_with_its_driver_and_under_its_own_name() {
    if has(&["javac"]) {
        let driver = "public class Main { public static void main(String[] a) { System.out.println(S.twice(new java.util.Scanner(System.in).nextInt())); } }";
        let solution = "class S { static int twice(int n) { return 2 * n; } }";
        let folder =
            package("", &[("include/java/Main.java", driver), ("submissions/accepted/any.java", solution)]);
        all_pass(folder.run("replay p --time-limit 20 --json"), 2);
        let folder = package("", &[("submissions/accepted/other.java", driver)]);
        folder.run("replay p").exits(2).says("needs a file called Main.java");
    }
}

#[test]
fn kattis_defines_nothing_unless_another_judge_is_named() {
    let source =
        format!("#ifdef ONLINE_JUDGE\n#define K 2\n#else\n#define K 0\n#endif\n{}", printing("K * n"));
    let folder = package("", &[("submissions/accepted/right.c", &source)]);
    let ran = folder.run("replay p").exits(1);
    assert!(!ran.stdout.contains("--judge"), "{}", ran.stdout);
    folder.run("replay p --judge codeforces").exits(0);
}

#[test]
fn a_submission_keeps_to_the_packages_languages_and_size() {
    package("languages: [cpp, java]", &[])
        .run("replay p")
        .exits(2)
        .says("not among the package's `languages`");
    let long = format!("{}{}", printing("2 * n"), " ".repeat(1024));
    let folder = package("limits: {code: 1}", &[]);
    folder
        .write("mine.c", long)
        .run("replay p mine.c")
        .exits(2)
        .says("it has 2 KiB, and `limits.code` allows 1");
}

#[test]
fn only_the_programs_that_a_command_needs_are_built() {
    let folder = package("", &[("input_validators/range.c", "?"), ("submissions/accepted/broken.c", "?")]);
    all_pass(folder.write("mine.c", printing("n + n")).run("replay p mine.c --json"), 1);
    folder.run("replay p").exits(2).says("range.c does not compile");
}

#[test]
fn a_command_that_judges_no_output_builds_no_checker() {
    let broken = [("output_validators/check.c", "?"), ("submissions/accepted/right.c", "?")];
    let folder = package("validation: custom", &broken);
    folder.write("mine.c", printing("n + n")).write("one.in", "4\n");
    folder.run("gen p --seed 1").exits(0);
    folder.run("validate p one.in").exits(0);
    folder.run("solve p one.in --solver mine.c").exits(0).says("8");
    folder.run("replay p mine.c").exits(2).says("check.c does not compile");
}

#[test]
fn a_build_beyond_the_stated_limits_is_a_doubt_even_when_it_is_cached() {
    package("limits: {compilation_time: 600, compilation_memory: 4096}", &[]).run("replay p").exits(0);
    let folder = package("limits: {compilation_memory: 1, code: 4096}", &[]);
    // The compiler has to take more memory than dissent has, for its own to be told apart.
    let large = printing("n + n") + "\nint table[] = {" + &"1,".repeat(900_000) + "};";

    folder.write("p/submissions/accepted/right.c", large);
    for _ in 0..2 {
        folder.run("replay p").exits(2).says("to compile here, and `limits.compilation_memory` allows 1");
    }
}
