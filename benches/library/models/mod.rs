//! The same model of a map, written for each of three tools. Each has `insert`, `get`, and `remove` of a key that is there.

mod with_dissent;
mod with_hegel;
mod with_proptest;

const MODELS: [(&str, fn(), &str); 3] = [
    ("dissent", with_dissent::test, include_str!("with_dissent.rs")),
    ("Hegel", with_hegel::test, include_str!("with_hegel.rs")),
    ("proptest-state-machine", with_proptest::test, include_str!("with_proptest.rs")),
];

/// Runs each, and counts its lines that are neither empty nor imports.
pub fn run() {
    println!("\n| Tool | Lines |\n|---|--:|");
    for (tool, test, source) in MODELS {
        test();
        let lines = source.lines().filter(|line| !line.is_empty() && !line.starts_with("use ")).count();
        println!("| {tool} | {lines} |");
    }
}
