//! Programs as contestants write them: the harness beside a shell loop around the same ones.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::command::{dissent, harness_rate};
use crate::measure::{compare, rate};

const ONE_CASE: &str = "input = '''\nn: 1..5, k: 1..5\nrepeat n\n  cheese[n]: 0..100\n'''";

struct Language {
    title: &'static str,
    source: &'static str,
    /// How the loop starts the program.
    command: String,
    /// Enough for the loop to take about two seconds.
    shell_cases: u64,
}

pub fn run() {
    ["generator.cpp", "mouse.cpp", "mouse.py", "Mouse.java"].into_iter().for_each(copy_here);
    shell("c++ -O2 generator.cpp -o generator && c++ -O2 mouse.cpp -o mouse && javac Mouse.java");
    let python = real_python();
    let languages = [
        Language { title: "C++", source: "mouse.cpp", command: "./mouse".to_owned(), shell_cases: 300 },
        Language {
            title: "Python",
            source: "mouse.py",
            command: format!("{python} mouse.py"),
            shell_cases: 30,
        },
        Language { title: "Java", source: "Mouse.java", command: "java Mouse".to_owned(), shell_cases: 15 },
    ];
    languages.iter().for_each(one_case_to_an_input);
    many_cases_to_an_input(&languages[0]);
}

pub fn copy_here(program: &str) {
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/compare/programs").join(program), program)
        .unwrap();
}

/// The interpreter as a word of shell. A version manager's shim would make each start several times as slow.
pub fn real_python() -> String {
    shell("${PYTHON:-python3} -c 'import shlex, sys; print(shlex.quote(sys.executable))'")
}

fn one_case_to_an_input(language: &Language) {
    let source = language.source;
    fs::write("one-case.toml", format!("reference = '{source}'\n{ONE_CASE}")).unwrap();
    // This fills the cache, so that no round includes a build.
    dissent(&format!("check one-case.toml {source} --cases 1"));
    let check = |options: &str| harness_rate(&format!("one-case.toml {source} {options}"));
    compare(
        &format!("{}, one case to an input", language.title),
        &[
            ("A shell loop", &|| shell_loop(language)),
            ("`check --cold`, one job", &|| check("--time 2s --jobs 1 --cold")),
            ("`check`, one job", &|| check("--time 10s --jobs 1")),
            ("`check`, two jobs", &|| check("--time 10s --jobs 2")),
        ],
    );
}

fn many_cases_to_an_input(language: &Language) {
    let check = || harness_rate(&format!("fatmouse {} --time 3s --jobs 1", language.source));
    let title = format!("{}, many cases to an input", language.title);
    compare(&title, &[("A shell loop", &|| shell_loop(language)), ("`check`, one job", &check)]);
}

fn shell_loop(Language { command, shell_cases, .. }: &Language) -> f64 {
    let body =
        format!("./generator $i > in; {command} < in > out; {command} < in > ans; diff out ans || exit 1");
    rate(*shell_cases, || drop(shell(&format!("for ((i = 1; i <= {shell_cases}; i++)); do {body}; done"))))
}

pub fn shell(script: &str) -> String {
    let output = Command::new("bash").args(["-c", script]).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
