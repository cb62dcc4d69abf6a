//! Warm runs see what fresh ones would, at the fastest step that is sound, and decide nothing.

use serde_json::{Value, json};

use crate::support::{Folder, has, numbers};

const SUM: &str =
    "#include <stdio.h>\nint main() { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b); }";
pub const CHECK: &str = "--seed 1 --cases 150 --jobs 1 --no-replay --sanitize=false";

/// The problem is to add two numbers.
pub fn sums(keys: &str) -> Folder {
    let folder = Folder::new();
    folder
        .write("p.toml", format!("reference = 'sum.c'\ninput = 'a: 1..20, b: 1..20'\n{keys}"))
        .write("sum.c", SUM);
    folder
}

/// How a right program ends up being run. A run that saw another's traces would make it "differ".
#[track_caller]
pub fn how_it_ran_in(folder: &Folder, name: &str, source: &str) -> String {
    let report =
        folder.write(name, source).run(&format!("check p.toml {name} {CHECK} --json")).exits(0).json();
    let program = &report["programs"][0];
    assert!(program["ran"] == "fresh" || program["warm_runs"].as_u64().unwrap() > 100, "{program}");
    format!("{} {}", program["ran"].as_str().unwrap(), program["reason"].as_str().unwrap_or(""))
        .trim()
        .to_owned()
}

#[track_caller]
pub fn how_it_ran(name: &str, source: &str) -> String {
    how_it_ran_in(&sums(""), name, source)
}

/// `body` leaves 0 in `extra`, in a fresh process.
pub fn c(globals: &str, body: &str) -> String {
    let headers = ["stdio", "stdlib", "string", "time", "unistd", "pthread", "sys/mman"]
        .map(|name| format!("#include <{name}.h>\n"));
    let read = "int a, b; volatile long extra = 0; scanf(\"%d %d\", &a, &b);";
    format!(
        "{}{globals}\nint main() {{ {read} {body} printf(\"%ld\\n\", a + b + extra); }}",
        headers.concat()
    )
}

pub fn python(lines: &str) -> String {
    format!("extra = 0\n{lines}\nprint(sum(map(int, input().split())) + extra)\n")
}

fn java(members: &str, body: &str) -> String {
    format!(
        "import java.io.*; import java.util.*;\npublic class Main {{ {members}\npublic static void main(String[] x) throws Exception {{ {body} }} }}"
    )
}

#[test]
fn c_gets_its_memory_files_and_clock_back() {
    if !has(&["cc"]) {
        return;
    }
    let traces = [
        ("volatile int seen[5000000], start[9000] = {1};", "extra = seen[a * b * 9999]++ + start[a * b]++;"),
        ("__thread int calls;", "extra = calls++ + (rand() != 1804289383);"),
        (
            "",
            "volatile char *small = malloc(90000), *large = malloc(9000000); extra = small[a * 999]++ + large[b]++;",
        ),
        (
            "",
            "for (int i = 0; i < 2; i++) { volatile char *p[30]; for (int j = 0; j < a; j++) extra += (p[j] = calloc(99999, 1))[b * 99]++; for (int j = a; j--;) free((void *)p[j]); }",
        ),
        ("", "for (int i = 0; i < 3; i++) extra += ((volatile char *)calloc(70000, 1))[a * b * 99]++;"),
        (
            "int deep(int n) { volatile char room[4000]; int old = room[9]; room[9] = 1; return n ? deep(n - 1) + room[9] - 1 : old; }",
            "extra = deep(40 * a);",
        ),
        (
            "",
            "extra = fileno(fopen(\"/dev/null\", \"r\")) > 30; freopen(\"/dev/null\", \"w\", stderr); fclose(stdin);",
        ),
        ("", "extra = clock() > CLOCKS_PER_SEC / 10; while (clock() < CLOCKS_PER_SEC / 500) {}"),
        ("", "extra = access(\"note\", F_OK) + 1; fclose(fopen(\"note\", \"w\"));"),
    ];
    for (globals, body) in traces {
        assert_eq!(how_it_ran("a.c", &c(globals, body)), "same-process", "{body}");
    }
    let own_names = "int scanf(), printf(), pipe[9], open, fork; int read() { int x; scanf(\"%d\", &x); return x; }\n\
                     int main() { printf(\"%d\\n\", read() + read() + pipe[open++]++); }";
    assert_eq!(how_it_ran("a.c", own_names), "same-process");
}

#[test]
fn c_falls_back_by_steps() {
    if !has(&["cc"]) {
        return;
    }
    let thread = c(
        "void *nothing(void *it) { return it; }",
        "pthread_t it; pthread_create(&it, 0, nothing, 0); pthread_join(it, 0);",
    );
    assert_eq!(how_it_ran("a.c", &thread), "fork it starts a thread or a process");
    assert_eq!(
        how_it_ran("a.c", &c("", "extra = alarm(99);")),
        "fork it makes a system call that may leave something behind"
    );
    assert_eq!(how_it_ran("a.c", &c("", "if (!fork()) pause();")), "fresh it leaves processes behind");
    let sanitized = sums("").run(&format!("check p.toml sum.c -v {}", CHECK.replace("=false", ""))).exits(0);
    sanitized.says("sum.c ran each input in a fork of one process: it is built with sanitizers");
}

#[test]
fn cpp_reads_in_constructors_and_prints_in_destructors() {
    let source = "#include <iostream>\nint next() { int x; std::cin >> x; return x; }\n\
                  struct Sum { int it = (std::ios::sync_with_stdio(false), next()); ~Sum() { std::cout << it; } } sum;\n\
                  int main() { sum.it += next(); }";
    assert!(!has(&["cc", "c++"]) || how_it_ran("a.cpp", source) == "same-process");
}

#[test]
fn rust_runs_in_one_process() {
    let source = "static mut SUM: u32 = 0;\nfn main() { for line in std::io::stdin().lines() { for word in line.unwrap().split(' ') { \
                  unsafe { SUM += word.parse::<u32>().unwrap() } } } println!(\"{}\", unsafe { SUM }); }";
    assert!(!has(&["cc", "rustc"]) || how_it_ran("a.rs", source) == "same-process");
}

#[test]
fn python_gets_its_modules_and_settings_back() {
    if !has(&["cc", "python3"]) {
        return;
    }
    let folder = sums("");
    folder.write("table.py", "rows = []").write("wire.py", "ZERO = 0");
    let traces = [
        "import table, wire; extra = len(table.rows) + wire.ZERO; table.rows.append(1)",
        "import sys; extra = sys.getrecursionlimit() - 1000; sys.setrecursionlimit(5000)",
        "def depth(n):\n try: return depth(n + 1)\n except RecursionError: return n\nextra = depth(1) - 999",
        "from decimal import *; extra = getcontext().prec - 28; getcontext().prec = 50",
        "import random; extra = random.random() == random.Random(1).random(); random.seed(1)",
        "import threading, typing\nclass A: pass\nrows: typing.List[A] = []\nout = open(1, 'w'); print = lambda it: out.write(str(it))",
        "import sys; extra = (sys.stdin.mode, sys.stdout.name) != ('r', '<stdout>')",
        "import sys; extra = sys.stdout.line_buffering; sys.stdout.reconfigure(line_buffering=True)",
        "from sys import stderr; extra = stderr.closed; stderr.close()",
        "import atexit; show, print = print, lambda it: atexit.register(show, it)",
        "import sys, os; sys.stdin = open(0); extra = os.path.exists('note'); open('note', 'w')",
    ];
    for lines in traces {
        assert_eq!(how_it_ran_in(&folder, "a.py", &python(lines)), "same-process", "{lines}");
    }
}

#[test]
fn python_falls_back_by_steps() {
    if !has(&["cc", "python3"]) {
        return;
    }
    let reasons = [
        ("import math as m; m.tau += 1; extra = int(m.tau) - 7", "fork it changes `math`"),
        (
            "from collections import Counter as C; extra = hasattr(C, 'x'); C.x = 1",
            "fork it changes `collections.Counter`",
        ),
        ("from os import umask; extra = umask(0o777) == 0o777", "fork it uses `os.umask`"),
        ("extra = eval('0')", "fork it uses `eval`"),
        (
            "import subprocess; subprocess.Popen(['sleep', '9'], close_fds=False)",
            "fresh it leaves processes behind",
        ),
    ];
    for (lines, expected) in reasons {
        assert_eq!(how_it_ran("a.py", &python(lines)), expected);
    }
}

#[test]
fn java_gets_its_statics_and_streams_back() {
    if !has(&["cc", "javac"]) {
        return;
    }
    let members = "static int sum; static Scanner in = new Scanner(new FileInputStream(FileDescriptor.in));\n\
                   static void solve() { sum += in.nextInt() + in.nextInt(); System.out.println(sum); }";
    let exits = "Thread t = new Thread(() -> { try { solve(); System.exit(0); } finally { System.out.println(0); } }); t.start();";
    assert_eq!(how_it_ran("Main.java", &java(members, exits)), "same-process");
    let folder = sums("");
    folder.write("Main.java", java(members, "System.setProperty(\"a\", \"b\"); solve();"));
    folder
        .run("check p.toml Main.java --cases 3 --jobs 1 -v")
        .exits(0)
        .says("a new process: it uses `java.lang.System.setProperty`");
}

#[test]
fn java_starts_each_run_with_the_statics_of_a_fresh_one() {
    if !has(&["cc", "javac"]) {
        return;
    }
    let traces = [
        (
            "static final List<Long> SEEN = new ArrayList<>(); static long step = 1;",
            "SEEN.add(1L); extra = SEEN.size() - step++;",
        ),
        (
            "static class Count { static char calls; static final int ONE = 1; }",
            "extra = ++Count.calls - Count.ONE;",
        ),
        (
            "static int n; static class Late { static int[] row = new int[n]; }",
            "n = a; extra = Late.row.length - a;",
        ),
        (
            "static int calls;",
            "extra = calls++; if (a > 9) { System.out.println(a + b + extra); System.exit(0); }",
        ),
    ];
    for (members, lines) in traces {
        let reading =
            "Scanner in = new Scanner(System.in); int a = in.nextInt(), b = in.nextInt(); long extra;";
        let body = format!("{reading} {lines} System.out.println(a + b + extra); ");
        assert_eq!(how_it_ran("Main.java", &java(members, &body)), "same-process", "{members}");
    }
}

#[test]
fn a_reference_whose_answer_depends_on_the_hash_seed_is_asked_in_fresh_processes() {
    if has(&["python3"]) {
        let folder = Folder::new();
        folder.write("brute.py", "print(*set('abcdefghij'))").write("a.py", "print(0)");
        folder.run("a.py --input 'x: 1..9' --seed 1").exits(2).says("the reference is broken");
    }
}

#[test]
fn every_role_runs_warm() {
    if !has(&["cc", "python3"]) {
        return;
    }
    let folder = sums("checker = 'check.py'\nvalidator = 'valid.py'\ngenerator = 'make.c'");
    folder.write("check.py", "import sys; sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())");
    folder.write("valid.py", "assert input().split()[0] != '5'");
    let generator = "#include <stdio.h>\n#include <stdlib.h>\n\
                     int main(int n, char **it) { int seed = atoi(it[1]); printf(\"%d %d\\n\", seed % 20 + 1, seed % 19 + 1); }";
    folder.write("make.c", generator);
    let [warm, cold] = ["", "--cold"].map(|flag| {
        folder.run(&format!("check p.toml sum.c --seed 1 --cases 40 --json {flag}")).exits(0).json()
    });
    let levels: Vec<Value> =
        warm["programs"].as_array().unwrap().iter().map(|it| json!([it["role"], it["ran"]])).collect();
    assert_eq!(
        levels,
        ["solver", "reference", "checker", "validator", "generator"]
            .map(|role| json!([role, "same-process"]))
    );
    assert!(warm["rejected"].as_u64().unwrap() > 0 && cold["programs"].is_null());
    assert_eq!([&warm["cases"], &warm["rejected"]], [&cold["cases"], &cold["rejected"]]);
}

#[test]
fn a_checker_and_a_generator_that_take_many_inputs_at_a_time_find_the_same_case() {
    if !has(&["cc"]) {
        return;
    }
    let folder = sums("checker = 'check.c'\ngenerator = 'make.c'");
    let checker = "#include <stdio.h>\nint of(char *path) { int n = 0; fscanf(fopen(path, \"r\"), \"%d\", &n); return n; }
                   int main(int n, char **it) { return of(it[2]) != of(it[3]); }";
    let generator = "#include <stdio.h>\n#include <stdlib.h>\n\
                     int main(int n, char **it) { int seed = atoi(it[1]); printf(\"%d %d\\n\", seed % 20 + 1, seed % 19 + 1); }";
    folder
        .write("check.c", checker)
        .write("make.c", generator)
        .write("a.c", c("", "if (a == 7 && b == 13) extra = 1;"));
    let [warm, cold] = ["", "--cold"]
        .map(|flag| folder.finding(&format!("check p.toml a.c --seed 1 --cases 9000 --no-replay {flag}")));
    assert_eq!((numbers(&warm), &warm["case_id"]), (vec![7, 13], &cold["case_id"]));
}

#[test]
fn named_files_are_laid_out_for_each_run() {
    let folder = sums("input-file = 'a.in'\noutput-file = 'a.out'");
    let source = SUM.replace(
        "int a, b;",
        "freopen(\"a.in\", \"r\", stdin); freopen(\"a.out\", \"w\", stdout); int a, b;",
    );
    assert!(!has(&["cc"]) || how_it_ran_in(&folder, "a.c", &source) == "same-process");
}

#[test]
fn findings_are_those_of_a_cold_run() {
    if !has(&["cc"]) {
        return;
    }
    let faults = [
        ("extra = 1;", "wrong-answer"),
        ("abort();", "crash"),
        ("exit(3);", "crash"),
        ("for (;;) extra++;", "timeout"),
        ("extra = strlen(memset(calloc(70 << 20, 1), 1, 69 << 20)) == 0;", "memory"),
        ("for (;;) puts(\"more and more and more and more\");", "output-limit"),
    ];
    for (fault, kind) in faults {
        let folder = sums("memory-limit = '64M'\ntime-limit = '400ms'");
        folder.write("a.c", c("", &format!("if (a == 7 && b == 13) {{ {fault} }}")));
        let [warm, cold] = ["", "--cold"].map(|flag| {
            folder.finding(&format!("check p.toml a.c --seed 1 --cases 9000 --no-replay {flag}"))
        });
        assert_eq!(
            (numbers(&warm), &warm["kind"], &warm["flaky"]),
            (vec![7, 13], &json!(kind), &json!(false))
        );
        for field in ["input", "kind", "case_id", "detail"] {
            assert_eq!(warm[field], cold[field], "{field} of {fault}");
        }
    }
}

#[test]
fn a_warm_run_that_differs_is_no_finding_and_no_pass() {
    if !has(&["cc"]) {
        return;
    }
    let is_warm = "(getenv(\"_ISSENT_WARM\") != 0)";
    let folder = sums("");
    folder.write("alarming.c", c("", &format!("extra = {is_warm} && a == 17;")));
    let alarming = folder.run(&format!("check p.toml alarming.c {CHECK} -v")).exits(0);
    alarming.says("runs: it answered otherwise in a new process").says("those runs do not count");
    folder.write("hiding.c", c("", &format!("extra = !{is_warm} && a + b > 9;")));
    assert_eq!(numbers(&folder.finding("check p.toml hiding.c --seed 1 --time 2m")).iter().sum::<i64>(), 10);
}

#[test]
fn a_warm_failure_that_never_comes_again_is_a_flaky_finding() {
    if !has(&["cc"]) {
        return;
    }
    let folder = sums("");
    folder.write(
        "a.c",
        c("#include <sys/stat.h>", "extra = a + b > 30 && mkdir(getenv(\"MARKER\"), 0700) == 0;"),
    );
    let finding = folder.finding(&format!("check p.toml a.c {CHECK}"));
    assert!(finding["flaky"] == true && finding["path"].is_string(), "{finding}");
}

#[test]
fn a_generator_that_ignores_its_seed_stays_warm_and_varies() {
    if !has(&["cc", "python3"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .write("p.toml", "reference = 'twin.c'\ngenerator = 'make.py'")
        .write("sum.c", SUM)
        .write("twin.c", SUM);
    folder.write("make.py", "from random import randint\nprint(randint(1, 10**9), randint(1, 10**9))");
    let ran = folder
        .run("check p.toml sum.c --cases 400 -v")
        .exits(0)
        .says("make.py ran many inputs in one process");
    assert_eq!(ran.stderr, "");
}

#[test]
fn an_index_out_of_bounds_meets_what_it_would_in_a_fresh_run() {
    if !has(&["cc"]) {
        return;
    }
    let end_of_data = c(
        "extern char end; volatile char table[1000];",
        "printf(\"%ld %ld \", &end - table, (&end - (char *)0) % 4096);",
    );
    let folder = sums("");
    folder.write("sum.c", &end_of_data);
    assert_eq!(how_it_ran_in(&folder, "a.c", &end_of_data), "same-process");
    folder.write("sum.c", SUM);
    folder.write("a.c", c("", "if (a == 7 && b == 13) ((volatile char *)malloc(9))[400000] = 1;"));
    assert_eq!(folder.finding("check p.toml a.c --seed 1 --cases 9000")["kind"], "crash");
}
