//! A cheap function that is right: how many list elements a second are judged.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Instant;

use crate::measure::compare;
use crate::peers;

const CASES: u64 = 500_000;

thread_local! {
    /// The elements that a peer has had judged.
    static ELEMENTS: Cell<usize> = const { Cell::new(0) };
}

pub fn run() {
    let all_cores = std::thread::available_parallelism().unwrap().get();
    let quickcheck = || {
        quickcheck::QuickCheck::new()
            .tests(CASES)
            .max_tests(CASES)
            .quickcheck((|list: Vec<i32>| agree(&list)) as fn(_) -> _)
    };
    let proptest = || {
        let inputs = proptest::arbitrary::any::<Vec<i32>>();
        assert!(peers::proptest(1, Some(CASES / 5), inputs, |list| agree(list)).is_none());
    };
    compare(
        "Elements in sums of a `Vec<i32>`",
        &[
            ("quickcheck", &|| rate_of_a_peer(quickcheck)),
            ("`compare`, as it comes", &|| by_default(all_cores)),
            ("`compare`, one job", &|| by_default(1)),
            ("proptest", &|| rate_of_a_peer(proptest)),
        ],
    );
    print!("\n{}", dissent::compare(forward, backward).jobs(1).check().unwrap());
}

fn by_default(jobs: usize) -> f64 {
    let start = Instant::now();
    let summary = dissent::compare(forward, backward).jobs(jobs).check().unwrap();
    summary.elements as f64 / start.elapsed().as_secs_f64()
}

fn rate_of_a_peer(search: impl Fn()) -> f64 {
    let start = Instant::now();
    search();
    ELEMENTS.take() as f64 / start.elapsed().as_secs_f64()
}

fn agree(list: &[i32]) -> bool {
    ELEMENTS.set(ELEMENTS.get() + list.len());
    forward(list) == backward(list)
}

fn forward(list: &[i32]) -> i64 {
    black_box(list).iter().map(|&number| i64::from(number)).sum()
}

fn backward(list: &[i32]) -> i64 {
    black_box(list).iter().rev().map(|&number| i64::from(number)).sum()
}
