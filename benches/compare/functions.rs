//! Solvers in Rust: the harness beside a bare loop and quickcheck.

use std::hint::black_box;

use dissent::{CheeseGrid, Choices, FatMouse, Problem};
use dissent_engine::space::CaseIndex;
use dissent_problems::fatmouse::memo_dfs;

use crate::command::harness_rate;
use crate::measure::{compare, rate};

const CASES: u64 = 400_000;

pub fn run() {
    let with_jobs = |jobs| move || harness_rate(&format!("fatmouse --cases {CASES} --jobs {jobs}"));
    compare(
        "In process",
        &[
            ("`check`, one job", &with_jobs(1)),
            ("`check`, two jobs", &with_jobs(2)),
            ("A bare loop", &bare_loop),
            ("quickcheck", &quickcheck),
        ],
    );
}

fn bare_loop() -> f64 {
    rate(CASES, || {
        for index in 0..CASES {
            let grid =
                FatMouse.generate(&mut Choices::seeded(1, index), CaseIndex::scheduled(1, index, 5).size);
            assert!(solvers_are_right(black_box(grid)));
        }
    })
}

fn quickcheck() -> f64 {
    let runner = quickcheck::QuickCheck::new().rng(quickcheck::Gen::from_size_and_seed(5, 1));
    rate(CASES, || runner.tests(CASES).max_tests(CASES).quickcheck(solvers_are_right as fn(_) -> _))
}

fn solvers_are_right(grid: CheeseGrid) -> bool {
    let expected = FatMouse.reference(&grid).or_else(|| FatMouse.certified(&grid));
    Some(memo_dfs::vector(&grid)) == expected && Some(memo_dfs::portable(&grid)) == expected
}
