//! What libFuzzer prints as it goes.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};

use dissent_engine::work::Monitor;

/// The number of lines that are shown if a fuzzer fails without an artifact.
const KEPT_LINES: usize = 20;

/// Counts the runs that a log tells of, and returns its end.
pub fn follow(log: impl Read, monitor: &Monitor) -> String {
    let mut counted = 0;
    let mut last_lines = VecDeque::new();
    for line in BufReader::new(log).split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line).into_owned();
        if let Some(runs) = runs_so_far(&line).filter(|&runs| runs > counted) {
            monitor.advance(runs - counted);
            counted = runs;
        }
        if last_lines.len() == KEPT_LINES {
            last_lines.pop_front();
        }
        last_lines.push_back(line);
    }
    Vec::from(last_lines).join("\n")
}

fn runs_so_far(line: &str) -> Option<u64> {
    let rest = line.strip_prefix('#').or_else(|| line.strip_prefix("stat::number_of_executed_units:"))?;
    rest.split_whitespace().next()?.parse().ok()
}
