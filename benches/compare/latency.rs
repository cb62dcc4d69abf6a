//! The time from the command to the report of an easy bug, beside what the user would wait for anyway.

use std::time::Instant;

use crate::measure::median;
use crate::programs::{real_python, shell};

const SEEDS: u64 = 5;

pub fn run() {
    shell(&format!("cp -r '{}'/examples/{{longest-border,three-files}} .", env!("CARGO_MANIFEST_DIR")));
    let python = real_python();
    let dissent = format!("PYTHON={python} '{}'", env!("CARGO_BIN_EXE_dissent"));
    let start = || seconds(&format!("{python} -c pass"));
    let found = |command: String| seconds(&format!("{command} --no-replay; [ $? = 1 ]"));
    let cached = |seed| found(format!("cd longest-border; {dissent} solution.py --seed {seed}"));
    let uncached = |seed| {
        found(format!("cd three-files; DISSENT_CACHE=cache-{seed} {dissent} solution.cpp --seed {seed}"))
    };
    let compiling = || seconds("c++ -O2 three-files/solution.cpp");
    cached(0);
    println!("\n| From the command to the report | Interpreter starts |\n|---|--:|");
    println!("| Python, builds cached | {:.0} |", median_of(|seed| cached(seed) / start()));
    println!(
        "| C++, nothing cached, beyond one `c++ -O2` | {:.0} |",
        median_of(|seed| (uncached(seed) - compiling()) / start())
    );
}

fn median_of(figure: impl Fn(u64) -> f64) -> f64 {
    median((1..=SEEDS).map(figure).collect())
}

fn seconds(script: &str) -> f64 {
    let start = Instant::now();
    shell(script);
    start.elapsed().as_secs_f64()
}
