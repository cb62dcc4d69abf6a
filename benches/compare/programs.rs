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
    command: &'static str,
    /// Enough for the loop to take about two seconds.
    shell_cases: u64,
}

pub fn run() {
    ["generator.cpp", "mouse.cpp", "mouse.py", "Mouse.java", "mouse.kt"].into_iter().for_each(copy_here);
    shell("c++ -O2 generator.cpp -o generator && c++ -O2 mouse.cpp -o mouse && javac Mouse.java");
    shell("kotlinc mouse.kt -include-runtime -d mouse.jar");
    let languages = [
        Language { title: "C++", source: "mouse.cpp", command: "./mouse", shell_cases: 300 },
        Language { title: "Python", source: "mouse.py", command: "\"$PYTHON\" mouse.py", shell_cases: 30 },
        Language { title: "Java", source: "Mouse.java", command: "java Mouse", shell_cases: 15 },
        Language { title: "Kotlin", source: "mouse.kt", command: "java -jar mouse.jar", shell_cases: 15 },
    ];
    languages.iter().for_each(one_case_to_an_input);
    many_cases_to_an_input(&languages[0]);
}

pub fn copy_here(program: &str) {
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/compare/programs").join(program), program)
        .unwrap();
}

/// The interpreter's own path. A version manager's shim would make each start several times as slow.
pub fn real_python() -> String {
    let named = std::env::var_os("PYTHON").unwrap_or("python3".into());
    printed_by(Command::new(named).args(["-c", "import sys; print(sys.executable)"]))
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
    let mut bash = Command::new("bash");
    bash.args(["-c", &format!("for ((i = 1; i <= {shell_cases}; i++)); do {body}; done")])
        .env("PYTHON", real_python());
    rate(*shell_cases, || drop(printed_by(&mut bash)))
}

fn shell(script: &str) {
    printed_by(Command::new("bash").args(["-c", script]));
}

fn printed_by(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
}
