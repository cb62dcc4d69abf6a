//! A problem of your own: the largest sum of a non-empty run of numbers.

use dissent::{Choices, Comparison, Problem, ReadError, Reader, Shrinker, compare_on, out_of_reach};

/// The fast solver.
pub fn kadane(numbers: &[i64]) -> i64 {
    let runs = numbers.iter().scan(0, |ending_here: &mut i64, number| {
        *ending_here = number + (*ending_here).max(0);
        Some(*ending_here)
    });
    runs.max().unwrap_or(0)
}

/// Sums every run, which is out of reach beyond 100 numbers.
fn every_run(numbers: &[i64]) -> Option<i64> {
    let lengths = (numbers.len() <= 100).then_some(1..=numbers.len())?;
    lengths.flat_map(|length| numbers.windows(length)).map(|run| run.iter().sum()).max()
}

const MOST: i64 = 1_000_000_000;

/// All that a test or a fuzz target needs.
pub fn comparison() -> Comparison<'static, Vec<i64>, i64> {
    let numbers = |choices: &mut Choices| choices.list(1..=1_000, |choices| choices.range(-MOST..=MOST));
    compare_on(
        numbers,
        |numbers| kadane(numbers),
        |numbers| every_run(numbers).unwrap_or_else(|| out_of_reach()),
    )
    .corpus(concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/comparison"))
}

/// The same as a problem, whose inputs are files in a judge's format.
pub struct SubarraySum;

impl Problem for SubarraySum {
    type Case = Vec<i64>;
    type Answer = i64;

    fn name(&self) -> &str {
        "subarray-sum"
    }

    fn max_size(&self) -> usize {
        100_000
    }

    fn size(&self, numbers: &Vec<i64>) -> usize {
        numbers.len()
    }

    fn generate(&self, choices: &mut Choices, size: usize) -> Vec<i64> {
        let most = choices.pick(&[3, 100, MOST]);
        (0..size).map(|_| choices.edgy(-most..=most)).collect()
    }

    fn shrink(&self, shrinker: &mut Shrinker<Vec<i64>>) {
        shrinker.list(|numbers| numbers);
        shrinker.integers(|numbers| numbers, 0);
    }

    fn read(&self, reader: &mut Reader) -> Result<Vec<i64>, ReadError> {
        let n = reader.integer("n", 1..=self.max_size())?;
        (0..n).map(|_| reader.integer("a number", -MOST..=MOST)).collect()
    }

    fn write(&self, numbers: &Vec<i64>, text: &mut String) {
        let line: Vec<String> = numbers.iter().map(i64::to_string).collect();
        *text += &format!("{}\n{}\n", numbers.len(), line.join(" "));
    }

    fn reference(&self, numbers: &Vec<i64>) -> Option<i64> {
        every_run(numbers)
    }
}
