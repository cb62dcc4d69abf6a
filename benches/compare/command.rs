//! Running the command.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

pub fn dissent(arguments: &str) -> Value {
    let output = Command::new(env!("CARGO_BIN_EXE_dissent"))
        .args(arguments.split_whitespace())
        .args(["--no-replay", "--json"])
        .output()
        .unwrap();
    assert_ne!(output.status.code(), Some(2), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Judged cases a second, over the whole process.
pub fn harness_rate(arguments: &str) -> f64 {
    let start = Instant::now();
    let report = dissent(&format!("check {arguments} --size 5 --seed 1"));
    assert_eq!(report["findings"], serde_json::json!([]));
    report["cases"].as_f64().unwrap() / start.elapsed().as_secs_f64()
}
