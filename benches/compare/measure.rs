//! Timing the contenders.

use std::time::Instant;

/// Peers take turns this often, and each figure is the median.
const ROUNDS: usize = 5;

pub fn rate(cases: u64, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    cases as f64 / start.elapsed().as_secs_f64()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints each contender's rate, and its ratio to the first.
pub fn compare(title: &str, contenders: &[(&str, &dyn Fn() -> f64)]) {
    let rounds: Vec<Vec<f64>> =
        (0..ROUNDS).map(|_| contenders.iter().map(|(_, run)| run()).collect()).collect();
    println!("\n| {title} | A second | Ratio |\n|---|--:|--:|");
    for (at, (name, _)) in contenders.iter().enumerate() {
        let rate = median(rounds.iter().map(|round| round[at]).collect());
        let ratio = median(rounds.iter().map(|round| round[at] / round[0]).collect());
        println!("| {name} | {rate:.0} | {ratio:.2} |");
    }
}
