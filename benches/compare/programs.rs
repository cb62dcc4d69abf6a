//! A C++ program: the harness beside a shell loop.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::command::{dissent, harness_rate};
use crate::measure::{compare, rate};

const SHELL_CASES: u64 = 300;
const ONE_CASE: &str =
    "reference = 'solution.cpp'\ninput = '''\nn: 1..100, k: 1..100\nrepeat n\n  cheese[n]: 0..100\n'''";

pub fn run() {
    build("tests/programs/fatmouse.cpp", "solution");
    build("benches/compare/generator.cpp", "generator");
    fs::write("one-case.toml", ONE_CASE).unwrap();
    // This fills the cache, so that no round includes a build.
    dissent("check one-case.toml solution.cpp --cases 1");
    let many = || harness_rate("fatmouse solution.cpp --time 3s --jobs 1");
    let one = || harness_rate("one-case.toml solution.cpp --time 2s --jobs 1");
    compare(
        "A C++ program, one job",
        &[
            ("A shell loop", &shell_loop),
            ("`check`, many cases to an input", &many),
            ("`check`, one case to an input", &one),
        ],
    );
}

fn build(source: &str, name: &str) {
    let copy = format!("{name}.cpp");
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(source), &copy).unwrap();
    assert!(Command::new("c++").args(["-O2", &copy, "-o", name]).status().unwrap().success());
}

fn shell_loop() -> f64 {
    let body = "./generator $i > in; ./solution < in > out; ./solution < in > ans; diff out ans || exit 1";
    let script = format!("for ((i = 1; i <= {SHELL_CASES}; i++)); do {body}; done");
    rate(SHELL_CASES, || assert!(Command::new("bash").args(["-c", &script]).status().unwrap().success()))
}
