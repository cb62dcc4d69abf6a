//! Cases that share a run.

use std::time::Duration;

use super::Origin;
use crate::space::Space;
use crate::work::Deadline;

/// Cases that are run together only to save time. A batch is never empty.
pub struct Batch<S: Space> {
    pub cases: Vec<S::Case>,
    /// The number of each case.
    pub numbers: Vec<u64>,
    pub origin: Origin,
    pub pacing: Pacing,
}

/// What the engine needs to know of a strategy's time, in order to split a batch.
#[derive(Clone, Copy, Default)]
pub struct Pacing {
    pub deadline: Deadline,
    /// What it costs to start all that judging takes: solvers, reference and checker.
    pub startup: Duration,
}

impl<S: Space> Batch<S> {
    pub fn single(case: S::Case, number: u64, origin: Origin, deadline: Deadline) -> Self {
        Self {
            cases: vec![case],
            numbers: vec![number],
            origin,
            pacing: Pacing { deadline, ..Pacing::default() },
        }
    }

    pub fn is_single(&self) -> bool {
        self.cases.len() == 1
    }

    /// The number of the batch's earliest case.
    pub fn number(&self) -> u64 {
        self.numbers.iter().copied().min().unwrap_or(u64::MAX)
    }

    /// Up to `count` parts, in the order of the cases' numbers.
    pub fn parts(&self, count: usize) -> Vec<Self> {
        let mut positions: Vec<usize> = (0..self.cases.len()).collect();
        positions.sort_by_key(|&at| self.numbers[at]);
        positions.chunks(positions.len().div_ceil(count)).map(|part| self.select(part)).collect()
    }

    /// The cases that pass `test` and the others, if there are some of each.
    pub fn divided(&self, test: impl Fn(&S::Case) -> bool) -> Option<[Self; 2]> {
        let first = test(&self.cases[0]);
        if self.cases.iter().all(|case| test(case) == first) {
            return None;
        }
        let (yes, no): (Vec<usize>, Vec<usize>) =
            (0..self.cases.len()).partition(|&at| test(&self.cases[at]));
        Some([self.select(&yes), self.select(&no)])
    }

    fn select(&self, positions: &[usize]) -> Self {
        Self {
            cases: positions.iter().map(|&at| self.cases[at].clone()).collect(),
            numbers: positions.iter().map(|&at| self.numbers[at]).collect(),
            origin: self.origin.select(positions),
            pacing: self.pacing,
        }
    }
}
