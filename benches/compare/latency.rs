//! The time from the command to the report of an easy bug, beside what the user would wait for anyway.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::measure::median;
use crate::programs::real_python;

const SEEDS: u64 = 9;
const IN_PYTHON: [&str; 4] = [
    "examples/longest-border",
    "benches/compare/easy-bugs/distinct",
    "benches/compare/easy-bugs/largest-sum",
    "benches/compare/easy-bugs/rising",
];

pub fn run() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let python = &real_python();
    let start = || seconds(Command::new(python).args(["-c", "pass"]), 0);
    let found = |solution: &Path, seed: u64, cache: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dissent"));
        command.arg(solution).args(["--no-replay", "--corpus", ".", "--seed", &seed.to_string()]);
        seconds(command.env("PYTHON", python).env("DISSENT_CACHE", cache), 1)
    };
    println!("\n| From the command to the report | Interpreter starts |\n|---|--:|");
    for folder in IN_PYTHON {
        let solution = &root.join(folder).join("solution.py");
        // This fills the cache.
        found(solution, 0, "cache");
        println!("| `{folder}` | {:.1} |", median_of(|seed| found(solution, seed, "cache") / start()));
    }
    let solution = &root.join("examples/three-files/solution.cpp");
    let compiling = || seconds(Command::new("c++").arg("-O2").arg(solution), 0);
    let uncached = |seed| (found(solution, seed, &format!("cache-{seed}")) - compiling()) / start();
    println!("| C++, nothing cached, beyond one `c++ -O2` | {:.1} |", median_of(uncached));
}

fn median_of(figure: impl Fn(u64) -> f64) -> f64 {
    median((1..=SEEDS).map(figure).collect())
}

fn seconds(command: &mut Command, status: i32) -> f64 {
    let start = Instant::now();
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
    start.elapsed().as_secs_f64()
}
