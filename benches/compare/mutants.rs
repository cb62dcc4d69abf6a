//! The time to find and shrink each mutant.

use std::collections::BTreeSet;

use dissent::{FatMouse, SquareDestroyer};
use dissent_problems::BuiltIn;
use serde_json::Value;

use crate::command::dissent;
use crate::measure::median;

const SEEDS: u64 = 20;

/// Two figures that say how small an input is, from its numbers.
type Measure = fn(&[i64]) -> (i64, i64);

pub fn run() {
    table::<FatMouse>("n, sum of cells", |input| (input[0], input[2..input.len() - 2].iter().sum()));
    table::<SquareDestroyer>("n, missing sticks", |input| (input[1], input[2]));
}

fn table<P: BuiltIn>(measured: &str, measure: Measure) {
    let problem = P::default().name().to_owned();
    let columns = "Found | Cases, median | Seconds, median | Seconds, worst | Shrink runs, median";
    println!("\n| `{problem}` | {columns} | Shrunk: {measured} |\n|---|--:|--:|--:|--:|--:|---|");
    for mutant in P::mutants() {
        let check = |seed| dissent(&format!("check {problem} {} --seed {seed} --time 5s", mutant.name));
        let found: Vec<Value> =
            (0..SEEDS).map(check).filter(|report| report["findings"][0].is_object()).collect();
        let name = mutant.name.trim_start_matches("mutant:");
        println!("| `{name}` | {} | {} |", found.len(), figures(&found, measure));
    }
}

fn figures(reports: &[Value], measure: Measure) -> String {
    let sizes: BTreeSet<_> = reports.iter().map(|report| measure(&shrunk_input(report))).collect();
    let (Some(least), Some(most)) = (sizes.first(), sizes.last()) else { return "| | | |".to_owned() };
    let shrunk = if least == most { format!("{least:?}") } else { format!("{least:?} to {most:?}") };
    let cases = median(column(reports, "/cases"));
    let runs = median(column(reports, "/findings/0/shrink_runs"));
    let usual = median(column(reports, "/seconds"));
    let worst = column(reports, "/seconds").into_iter().fold(0.0, f64::max);
    format!("{cases} | {usual:.3} | {worst:.3} | {runs} | {shrunk}")
}

fn column(reports: &[Value], field: &str) -> Vec<f64> {
    reports.iter().map(|report| report.pointer(field).unwrap().as_f64().unwrap()).collect()
}

fn shrunk_input(report: &Value) -> Vec<i64> {
    let input = report["findings"][0]["input"].as_str().unwrap();
    input.split_whitespace().map(|number| number.parse().unwrap()).collect()
}
