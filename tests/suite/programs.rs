//! Real compiled programs, each with one fault.

use std::process::{Child, Command};

use serde_json::Value;

use crate::support::{Folder, Ran, eventually, has, numbers, problem, repro};

/// The finding for the test program with `fault`, or nothing if there is no compiler.
fn found(problem: &str, fault: &str, options: &str) -> Option<(Folder, Value)> {
    let folder = has(&["c++"]).then(Folder::new)?;
    let finding = folder.finding(&format!(
        "check {problem} {} --no-replay --seed 1 --cases 1e7 {options}",
        folder.faulty(problem, fault)
    ));
    Some((folder, finding))
}

pub fn interrupt(child: Child) -> Ran {
    assert!(
        Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status().unwrap().success()
    );
    child.wait_with_output().unwrap().into()
}

#[test]
fn right_programs_pass_in_one_table_with_their_slowest_case() {
    if !has(&["c++"]) {
        return;
    }
    let folder = Folder::new();
    for (problem, mutant) in [("fatmouse", "greedy"), ("square-destroyer", "greedy")] {
        let right = folder.faulty(problem, "DEEP_STACK");
        let ran =
            folder.run(&format!("check {problem} {right} mutant:{mutant} --seed 1 --cases 150")).exits(1);
        let row = ran.stdout.lines().find(|line| line.contains(&right)).unwrap();
        assert!(row.contains("pass") && row.contains("s of 2s, size "), "{row}");
    }
}

#[test]
fn wrong_answers_are_found_and_shrunk() {
    // The fault, then n and the most missing sticks that the shrunk input may have.
    let faults = [
        ("NEVER_ZERO", 1, 1),
        ("WRONG_NUMBERING", 2, 2),
        ("ROOM_16", 3, 17),
        ("GREEDY_BRANCHING", 3, 3),
        ("SHIFT_32", 4, 2),
        ("NEARLY_COMPLETE", 4, 1),
        ("START_TOO_DEEP", 4, 9),
    ];
    for (fault, n, missing) in faults {
        let Some((_, finding)) = found("square-destroyer", fault, "") else { return };
        let input = numbers(&finding);
        assert!(
            finding["kind"] == "wrong-answer" && input[0] == 1 && (input[1], input[2]) <= (n, missing),
            "{fault}: {input:?}"
        );
    }
    let Some((_, finding)) = found("fatmouse", "EMPTY_START", "") else { return };
    assert_eq!((numbers(&finding)[0], &finding["expected"]), (2, &"1\n".into()));
}

#[test]
fn leaked_state_is_named_and_reproduced() {
    let Some((folder, finding)) = found("square-destroyer", "STATE_LEAK", "") else { return };
    assert!(finding["state_leak"] == true && numbers(&finding)[0] == 2, "{finding}");
    assert_eq!(folder.finding(&repro(&finding))["input"], finding["input"]);
    folder.run(&repro(&finding)).exits(1).says("state leaks between cases");
}

#[test]
fn each_misbehaviour_has_its_kind_and_a_minimal_input() {
    let faults = [
        ("SEGFAULT", "", "crash", "SIGSEGV"),
        ("OVERRUN", "--sanitize", "crash", "heap-buffer-overflow"),
        ("SPIN", "--time-limit 100ms", "timeout", "CPU time"),
        ("SLEEP", "--time-limit 100ms", "timeout", "idle"),
        ("FLOOD_STDERR", "--time-limit 100ms", "timeout", "CPU time"),
        ("HOG", "--memory-limit 64M", "memory", "64 MiB"),
        ("FLOOD", "", "output-limit", "printed more"),
        ("EXTRA_OUTPUT", "", "wrong-answer", "extra output"),
        ("MISSING_OUTPUT", "", "wrong-answer", "missing"),
    ];
    for (fault, options, kind, detail) in faults {
        let Some((_, finding)) = found("fatmouse", fault, options) else { return };
        let text = finding["detail"].as_str().unwrap();
        let is_named = text.contains(detail) || fault == "OVERRUN" && text.contains("runtime error");
        assert!(
            finding["kind"] == kind
                && is_named
                && finding["shrunk"]["size"] == 3
                && finding["flaky"] == false,
            "{fault}: {finding}"
        );
    }
}

#[test]
fn a_programs_control_codes_never_reach_the_terminal() {
    let Some((folder, finding)) = found("fatmouse", "SEGFAULT", "") else { return };
    assert!(!folder.run(&repro(&finding)).says("about to fall \\u{1b}[2J over").stdout.contains('\x1b'));
}

#[test]
fn a_failure_of_the_first_case_is_found() {
    let Some((_, finding)) = found("fatmouse", "FIRST_CASE", "") else { return };
    assert_eq!(finding["input"], "3 1\n0 0 0\n0 1 0\n0 0 0\n-1 -1\n");
}

#[test]
fn a_hang_that_needs_an_earlier_case_is_a_timeout() {
    let Some((_, finding)) = found("fatmouse", "HANG_AFTER_LARGER", "--time-limit 100ms") else { return };
    assert!(finding["kind"] == "timeout" && finding["shrunk"]["cases"] == 2, "{finding}");
}

#[test]
fn a_slow_program_times_out_on_the_complete_grid() {
    let Some((_, finding)) = found("square-destroyer", "TOO_SLOW", "--time-limit 200ms") else { return };
    assert!(
        finding["kind"] == "timeout" && finding["shrunk"]["cases"] == 1 && numbers(&finding)[2] == 0,
        "{finding}"
    );
}

#[test]
fn a_wrong_answer_takes_the_place_of_an_earlier_time_out() {
    let solver = "read n; [ $n = 1 ] && while :; do :; done; [ $n -ge 9 ] && echo 0 || echo $n";
    let folder = problem("time-limit = '300ms'", "n: 1..20", &[("reference", "cat"), ("solver", solver)]);
    folder.write("corpus/p/slow.in", "1\n");
    let ran =
        folder.run("check p.toml --seed 1 --time 1m --json").says("also timed out, on corpus/p/slow.in");
    let finding = ran.finding();
    assert_eq!((&finding["kind"], numbers(&finding)), (&"wrong-answer".into(), vec![9]));
}

#[test]
fn keep_going_finds_a_slow_programs_wrong_answers() {
    if !has(&["c++"]) {
        return;
    }
    let folder = Folder::new();
    folder.write(
        "both.cpp",
        format!("#define TOO_SLOW\n#include \"{}\"", folder.faulty("square-destroyer", "ROOM_16")),
    );
    let report = folder
        .run("check square-destroyer both.cpp --keep-going --time-limit 200ms --seed 1 --cases 60 --json")
        .exits(1)
        .json();
    let mut kinds: Vec<_> = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|finding| finding["kind"].as_str().unwrap())
        .collect();
    kinds.sort();
    assert_eq!(kinds, ["timeout", "wrong-answer"]);
}

#[test]
fn a_slow_batch_is_not_a_timeout() {
    if !has(&["python3"]) {
        return;
    }
    let folder = Folder::new();
    // Each case takes a twentieth of the limit, and the file has forty.
    let solver = "import sys, time\nfor n in sys.stdin.read().split()[2:-2:3]:\n    end = time.process_time() + 0.02\n    while time.process_time() < end: pass\n    print(n)\n";
    folder.write("slow.py", solver).write("many.in", "1 1\n7\n".repeat(40));
    folder.run("shrink fatmouse slow.py many.in --time-limit 400ms").exits(0);
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky_and_kept() {
    let Some((folder, finding)) = found("fatmouse", "FLAKY", "--cold") else { return };
    assert!(finding["flaky"] == true && finding["kind"] == "crash", "{finding}");
    assert_eq!(folder.read(finding["path"].as_str().unwrap()), finding["input"]);
}

#[test]
fn nothing_outlives_a_timeout_or_ctrl_c() {
    let Some((folder, _)) = found("fatmouse", "ORPHAN", "--time-limit 50ms") else { return };
    let count = folder.read("marker").lines().count();
    let child = folder.command("check fatmouse ORPHAN.cpp --time-limit 1h --time 1h").spawn().unwrap();
    eventually("the program forks", || folder.read("marker").lines().count() > count);
    interrupt(child).says("interrupted");
    let is_dead = |pid: &str| {
        std::fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "))
    };
    eventually("every forked process is gone", || folder.read("marker").lines().all(is_dead));
}

#[test]
fn a_program_that_never_reads_cannot_hang_the_harness() {
    let folder = Folder::new();
    folder.copy("tests/fixtures/solved/fatmouse.in", "large.in");
    assert_eq!(folder.finding("shrink fatmouse cmd:true large.in")["input"], "1 1\n0\n-1 -1\n");
}

#[test]
fn each_run_starts_in_an_empty_folder_and_leaves_none_behind() {
    let folder = Folder::new();
    folder
        .write("litter.sh", "[ -z \"$(ls -A)\" ] && touch litter && exec dissent solve fatmouse")
        .write("tmp/kept", "");
    let mut command = folder
        .command("check fatmouse 'cmd:sh litter.sh' 'cmd:dissent solve fatmouse' --no-replay --cases 30");
    Ran::from(command.env("TMPDIR", folder.path("tmp")).output().unwrap()).exits(0);
    assert_eq!(
        (folder.list(""), folder.list("tmp")),
        (vec!["litter.sh".into(), "tmp".into()], vec!["kept".into()])
    );
}

#[test]
fn every_language_builds_and_runs() {
    for (extension, tools) in
        [("c", &["cc"][..]), ("rs", &["rustc"]), ("py", &["python3"]), ("java", &["javac", "java"])]
    {
        if has(tools) {
            let folder = Folder::new();
            let name = format!("it's a $(name).{extension}");
            folder
                .copy(&format!("tests/programs/languages/start_only.{extension}"), &name)
                .write("in", "2 1 5 6 7 8 1 1 9");
            assert_eq!(
                folder
                    .run(&format!("solve fatmouse in --solver \"{}\"", name.replace('$', "\\$")))
                    .exits(0)
                    .stdout,
                "5\n9\n"
            );
        }
    }
}

#[test]
fn builds_are_cached_by_content_headers_and_flags() {
    if !has(&["c++"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .write("counting", "case $* in *-MF*) echo >> \"$MARKER\";; esac; exec c++ \"$@\"")
        .write("in", "1 1 0");
    folder.write(
        "main.cpp",
        "#include <cstdio>\n#include \"my header.h\"\nint main() { printf(\"%d\\n\", ANSWER + EXTRA); }",
    );
    let answer_and_builds = |header: &str, flags: &str| {
        folder.write("my header.h", header);
        let mut command = folder.command("solve fatmouse in --solver main.cpp");
        command.envs([("CXX", "sh counting"), ("CXXFLAGS", flags), ("DISSENT_CACHE", "cache")]);
        (Ran::from(command.output().unwrap()).exits(0).stdout, folder.read("marker").len())
    };
    assert_eq!(answer_and_builds("#define ANSWER 1", "-DEXTRA=0"), ("1\n".into(), 1));
    assert_eq!(answer_and_builds("#define ANSWER 1", "-DEXTRA=0"), ("1\n".into(), 1));
    assert_eq!(answer_and_builds("#define ANSWER 2", "-DEXTRA=0"), ("2\n".into(), 2));
    assert_eq!(answer_and_builds("#define ANSWER 2", "-DEXTRA=5"), ("7\n".into(), 3));
}

#[test]
fn compile_errors_and_missing_compilers_are_errors() {
    if !has(&["c++", "python3"]) {
        return;
    }
    let folder = Folder::new();
    folder
        .write("bad.cpp", "int main() { return undeclared; }")
        .run("check fatmouse bad.cpp")
        .exits(2)
        .says("undeclared");
    folder.write("bad.py", "print(").run("check fatmouse bad.py").exits(2).says("SyntaxError");
    let ran = Ran::from(folder.command("check fatmouse bad.cpp").env("CXX", "absent++").output().unwrap());
    ran.exits(2).says("C++ compiler `absent++` was not found");
    // Not UTF-8, and not legal since C++17.
    folder
        .write("old.cpp", b"// \xd6\xd0\nint f() throw(int) { return 0; }\nint main() { return f(); }")
        .write("in", "-1 -1");
    folder.run("solve fatmouse in --solver old.cpp").exits(0);
}
