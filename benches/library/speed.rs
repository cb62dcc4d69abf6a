//! A cheap function that is right: how many cases a second are judged.

use std::hint::black_box;
use std::time::Instant;

use crate::measure::{compare, rate};
use crate::peers;

const CASES: u64 = 200_000;

pub fn run() {
    let all_cores = std::thread::available_parallelism().unwrap().get();
    compare(
        "Sums of a `Vec<i32>`",
        &[
            ("quickcheck", &|| {
                rate(CASES, || {
                    quickcheck::QuickCheck::new()
                        .tests(CASES)
                        .max_tests(CASES)
                        .quickcheck(agree as fn(_) -> _)
                })
            }),
            ("`compare`, as it comes", &|| by_default(all_cores)),
            ("`compare`, one job", &|| by_default(1)),
            ("proptest", &|| {
                let inputs = proptest::arbitrary::any::<Vec<i32>>();
                rate(CASES, || {
                    assert!(
                        peers::proptest(1, Some(CASES), inputs, |list| forward(list) == backward(list))
                            .is_none()
                    )
                })
            }),
        ],
    );
}

fn by_default(jobs: usize) -> f64 {
    let start = Instant::now();
    let summary =
        dissent::compare(|list: &Vec<i32>| forward(list), |list| backward(list)).jobs(jobs).check().unwrap();
    summary.judged as f64 / start.elapsed().as_secs_f64()
}

fn agree(list: Vec<i32>) -> bool {
    forward(&list) == backward(&list)
}

fn forward(list: &[i32]) -> i64 {
    black_box(list).iter().map(|&number| i64::from(number)).sum()
}

fn backward(list: &[i32]) -> i64 {
    black_box(list).iter().rev().map(|&number| i64::from(number)).sum()
}
