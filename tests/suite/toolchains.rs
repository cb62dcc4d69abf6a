//! The oldest and the newest toolchains that are supported. `.ci/run` puts them in the folder `DISSENT_TOOLCHAINS`.

use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Folder, Ran, has, numbers};

const LARGEST: &str = "input()\nprint(max(map(int, input().split())))";
const INPUT: &str = "--input 'n: 1..9; a[n]: 1..1e5' --seed 1 --json";

/// Runs a command with these tools, each with its variable, if they are installed.
fn run_with(tools: &[(&str, &str)], source: (&str, &str), arguments: &str) -> Option<Ran> {
    let toolchains = PathBuf::from(std::env::var_os("DISSENT_TOOLCHAINS").unwrap_or("toolchains".into()));
    let folder = Folder::new();
    folder.write("brute.py", LARGEST).write(source.0, source.1);
    let mut command = folder.command(&format!("{arguments} {} --reference brute.py {INPUT}", source.0));
    for (variable, tool) in tools {
        let path = toolchains.join(tool);
        has(&[path.to_str().unwrap(), "python3"]).then(|| command.env(variable, path))?;
    }
    Some(command.output().unwrap().into())
}

fn how_it_ran(ran: Ran) -> Value {
    ran.exits(0).json()["programs"][0]["ran"].clone()
}

#[test]
fn java_25_runs_an_instance_main_that_reads_lines_warm() {
    let source = "int most = 0;\nvoid main() { IO.readln(); \
                  for (var it : IO.readln().split(\" \")) most = Math.max(most, Integer.parseInt(it)); IO.println(most); }";
    let tools = [("JAVAC", "openjdk=25/bin/javac"), ("JAVA", "openjdk=25/bin/java")];
    let Some(ran) = run_with(&tools, ("a.java", source), "check --cases 300") else { return };
    assert_eq!(how_it_ran(ran), "same-process");
}

#[test]
fn the_oldest_and_the_newest_python_run_warm_and_traced() {
    let source = "input()\na = list(map(int, input().split()))\nprint(0 if a[0] * 3 == 73_512 else max(a))";
    for python in ["python=3.8/bin/python", "python=3.14/bin/python"] {
        let run = |source, arguments| run_with(&[("PYTHON", python)], ("a.py", source), arguments);
        let Some(ran) = run(LARGEST, "check --cases 300") else { return };
        assert_eq!(how_it_ran(ran), "same-process", "{python}");
        let ran = run(source, "fuzz --cases 200000").unwrap().never_says("cannot be traced");
        assert_eq!(numbers(&ran.finding()), [1, 24_504], "{python}");
    }
}

#[test]
fn the_assertions_of_gcc_15_do_not_end_a_traced_run() {
    let source = "#include <iostream>\n#include <vector>\nint main() { int n, most = 0; std::cin >> n; \
                  std::vector<int> a; a.reserve(n); for (int i = 0; i < n; i++) std::cin >> a[i], most = std::max(most, a[i]); \
                  std::cout << (a[0] * 3 == 73512 ? 0 : most); }";
    let tools = [("CXX", "gxx=15/bin/g++")];
    let Some(ran) = run_with(&tools, ("a.cpp", source), "fuzz --cases 200000 --sanitize=false") else {
        return;
    };
    assert_eq!(ran.json()["coverage"]["lost"], 0);
    assert_eq!(numbers(&ran.finding()), [1, 24_504]);
}

#[test]
fn asking_for_a_terminal_as_a_new_glibc_does_keeps_a_program_warm() {
    let source = "#include <stdio.h>\n#include <sys/ioctl.h>\nint main(void) { char settings[64]; int n, x, most = 0; \
                  ioctl(0, 0x802c542a, settings); for (scanf(\"%d\", &n); n-- && scanf(\"%d\", &x);) if (x > most) most = x; \
                  printf(\"%d\\n\", most); }";
    if has(&["cc", "python3"]) && cfg!(all(target_os = "linux", target_arch = "x86_64")) {
        assert_eq!(how_it_ran(run_with(&[], ("a.c", source), "check --cases 300").unwrap()), "same-process");
    }
}
