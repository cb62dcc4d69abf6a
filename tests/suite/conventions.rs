//! What judges do, and what contestants rely on.

use crate::support::{Folder, Ran, has, problem};

const CHECK: &str = "check p.toml --seed 1 --cases 20";
const SAME: [(&str, &str); 2] = [("reference", "cat"), ("solver", "cat")];

#[test]
fn case_matters_unless_the_key_or_the_flag_says_otherwise() {
    let scripts = [("reference", "echo YES"), ("solver", "echo Yes")];
    problem("", "x: 1..9", &scripts).run(CHECK).exits(2).says("give --ignore-case");
    problem("ignore-case = false", "x: 1..9", &scripts).run(CHECK).exits(1);
    problem("", "x: 1..9", &scripts).run(&format!("{CHECK} --ignore-case")).exits(0);
    problem("ignore-case = true", "x: 1..9", &scripts).run(CHECK).exits(0);
    problem("ignore-case = true\nchecker = 'cmd:true'", "x: 1..9", &scripts)
        .run(CHECK)
        .exits(2)
        .says("would be ignored");
}

#[test]
fn a_solver_has_to_use_the_named_files_and_the_reference_may() {
    let status = |reference: &str, solver: &str| {
        let keys = "input-file = 'a.in'\noutput-file = 'a.out'";
        problem(keys, "x: 1..9", &[("reference", reference), ("solver", solver)]).run(CHECK).status.unwrap()
    };
    assert_eq!([status("cp a.in a.out", "cp a.in a.out"), status("cat", "cp a.in a.out")], [0, 0]);
    assert_eq!(["cat a.in", "cat > a.out", "echo 0 > a.out"].map(|solver| status("cat", solver)), [1, 1, 1]);
    problem("input-file = '../a.in'", "x: 1..9", &SAME).run(CHECK).exits(2).says("without a folder");
}

#[test]
fn a_lists_arguments_are_passed_as_written() {
    let keys = "generator = ['sh', 'generator', 'p.toml', '$(7) x{seed}']\n\
                checker = ['sh', 'checker', 'exact']\nchecker-style = 'kattis'";
    let generator = "case \"$1 $2\" in 'p.toml $(7) x'[1-9]*) echo 7;; esac";
    let checker = "[ -d \"$3\" ] && [ \"$4\" = exact ] || exit 1; cmp -s - \"$2\" && exit 42; exit 43";
    problem(keys, "x: 1..9", &[SAME[0], SAME[1], ("generator", generator), ("checker", checker)])
        .run(CHECK)
        .exits(0);
}

#[test]
fn a_checker_that_dies_of_an_output_is_told_how_to_reject_it() {
    if !has(&["python3"]) {
        return;
    }
    let folder =
        problem("checker = 'check.py'", "x: 1..1", &[("reference", "echo 9"), ("solver", "echo wrong")]);
    let reading = "import sys\nout, ans = (open(name).read() for name in sys.argv[2:])\n";
    let asserting = folder.write("check.py", format!("{reading}assert out == ans")).run(CHECK);
    asserting.exits(2).says("it has to call `exit(1)`").says("actual    wrong");
}

#[test]
fn testlibs_points_have_to_be_those_of_the_expected_output() {
    let status = |checker: &str, solver: &str| {
        let scripts = [("reference", "echo 9"), ("solver", solver), ("checker", checker)];
        problem("checker = 'cmd:sh checker'", "x: 1..1", &scripts).run(CHECK).status.unwrap()
    };
    let points = "echo points $(cat $2) of them >&2; exit 7";
    assert_eq!([status(points, "echo 9"), status(points, "echo 8")], [0, 1]);
    let none_of_them = "cmp -s $2 $3 || echo 'partially correct (0) nothing' >&2";
    assert_eq!([status(none_of_them, "echo 9"), status(none_of_them, "echo 8")], [0, 1]);
}

#[test]
fn a_generators_bytes_reach_the_programs_and_the_corpus_unchanged() {
    for (input, bytes) in [("", &b"\n  a\xff\r\nb"[..]), ("input = 'x: 1..9, y: 1..9'", b" 1\r\n2")] {
        let folder = Folder::new();
        folder
            .write("p.toml", format!("reference = 'cmd:echo fine'\ngenerator = 'cmd:sh generator'\n{input}"));
        folder.write("bytes", bytes).write("generator", "cat \"$(dirname \"$0\")/bytes\"");
        folder.write("solver", "cmp -s - \"$(dirname \"$0\")/bytes\" || echo fine");
        let finding = folder.finding("check p.toml 'cmd:sh solver' --seed 1 --cases 3");
        assert_eq!(std::fs::read(folder.path(finding["path"].as_str().unwrap())).unwrap(), bytes);
        folder.run("replay p.toml 'cmd:sh solver'").exits(1);
    }
}

#[test]
fn outputs_that_are_not_utf_8_are_compared_byte_for_byte() {
    let folder =
        problem("", "x: 1..1", &[("reference", r"printf '\312\307'"), ("solver", r"printf '\267\361'")]);
    folder.run(CHECK).exits(1).says(r"\xb7\xf1");
    folder.run("replay p.toml 'cmd:sh reference'").exits(0);
}

/// Runs a source file once.
fn solved(folder: &Folder, source: &str, options: &str, variables: &[(&str, &str)]) -> Ran {
    let mut command =
        folder.write("in", "1 1 0").command(&format!("solve fatmouse in --solver {source} {options}"));
    command.envs(variables.iter().copied()).output().unwrap().into()
}

#[test]
fn the_cache_notices_a_header_that_would_now_be_found_first_and_a_compiler_behind_a_shim() {
    if !has(&["cc"]) {
        return;
    }
    let folder = Folder::new();
    folder.write("main.c", "#include <stdio.h>\n#include <n.h>\nint main(void) { printf(\"%d\", N); }");
    folder.write("shim", "if [ $1 = --version ]; then cat version; else cc \"$@\"; fi");
    folder.write("version", "1").write("first/other.h", "").write("second/n.h", "#define N 1");
    let variables = [("CC", "sh shim"), ("C_INCLUDE_PATH", "first:second"), ("DISSENT_CACHE", "cache")];
    let answer = || solved(&folder, "main.c", "", &variables).exits(0).stdout;
    assert_eq!(answer(), "1");
    folder.write("second/n.h", "#define N 2");
    assert_eq!(answer(), "2");
    folder.write("first/n.h", "#define N 3");
    assert_eq!(answer(), "3");
    let builds = || folder.list("cache").len();
    let before = builds();
    assert_eq!((answer(), builds()), ("3".into(), before));
    folder.write("version", "2");
    assert!(answer() == "3" && builds() > before);
}

#[test]
fn sanitizing_checks_indices_and_allows_for_its_own_memory_and_the_users_options() {
    if !has(&["c++"]) {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "index.cpp",
        "#include <vector>\nint main() { std::vector<int> v; v.reserve(9); return v[0] = 0; }",
    );
    solved(&folder, "index.cpp", "--sanitize", &[]).exits(1).says("Assertion");
    let churn = "#include <cstring>\nchar *volatile p;\n\
                 int main() { for (int i = 0; i < 99; i++) { delete[] p; p = new char[1 << 20]; memset(p, 1, 1 << 20); } p = 0; }";
    folder.write("churn.cpp", churn);
    solved(&folder, "churn.cpp", "--sanitize --memory-limit 32M", &[("ASAN_OPTIONS", "verbosity=0")])
        .exits(0);
    folder.write("past.cpp", "char *volatile p = new char;\nint main() { delete p; return *p; }");
    solved(&folder, "past.cpp", "--sanitize", &[("ASAN_OPTIONS", "exitcode=9")])
        .exits(1)
        .says("exit status: 9");
}

#[test]
fn threads_start_under_any_memory_limit() {
    if has(&["c++"]) {
        let folder = Folder::new();
        folder.write("main.cpp", "#include <thread>\nint main() { std::thread([] {}).join(); }");
        solved(&folder, "main.cpp", "--memory-limit 1024G", &[]).exits(0);
    }
}

#[test]
fn java_gets_the_files_beside_it_its_own_main_and_room_for_garbage() {
    if !has(&["javac", "java"]) {
        return;
    }
    let folder = Folder::new();
    let main = "class A { static void call() { Z.main(); } }\n\
                class Z { static byte[] junk; static public void main(String... words) {\n\
                    for (int i = 0; i < 200; i++) java.util.Arrays.fill(junk = new byte[20 << 20], (byte) 1);\n\
                    System.out.print(Helper.N); } }";
    for number in ["1", "2"] {
        let helper = format!(
            "class Helper {{ static final int N = {number}; public static void main(String[] words) {{}} }}"
        );
        folder.write("solution.java", main).write("Helper.java", helper);
        assert_eq!(
            solved(&folder, "solution.java", "--memory-limit 128M --time-limit 1m", &[]).exits(0).stdout,
            number
        );
    }
}

#[test]
fn the_python_variable_may_carry_arguments() {
    if has(&["python3"]) {
        let folder = Folder::new();
        folder.write("main.py", "import os\nprint(__debug__, os.environ.get('X'))");
        let printed = |python| solved(&folder, "main.py", "", &[("PYTHON", python)]).exits(0).stdout;
        assert_eq!(["python3 -O", "env X=1 python3"].map(printed), ["False None\n", "True 1\n"]);
    }
}

#[test]
fn a_bare_name_that_is_only_a_command_gets_the_spelling_that_works() {
    let folder = Folder::new();
    folder.write("p.toml", "reference = ['cat']\nsolution = 'cmd:cat'\ninput = 'x: 1..9'");
    folder.run(CHECK).exits(2).says("write `cmd:cat`");
}

#[test]
fn a_users_undescribed_file_reaches_programs_with_plain_line_ends() {
    let folder = Folder::new();
    folder.write("p.toml", "reference = 'cmd:cat'\ngenerator = 'cmd:echo 1'");
    for text in ["1\n2\n", "1\r\n2\r\n", "1\r2\r"] {
        folder.write("a.in", text);
        assert_eq!(folder.run("solve p.toml a.in").exits(0).stdout, "1\n2\n");
    }
}
