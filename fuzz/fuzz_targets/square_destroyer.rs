//! The solvers against the reference and the certificate.
#![no_main]

use std::sync::LazyLock;

use dissent::{Harness, SquareDestroyer, StickGrid};

static HARNESS: LazyLock<Harness<SquareDestroyer>> = LazyLock::new(dissent_fuzz::harness);

libfuzzer_sys::fuzz_target!(|grid: StickGrid| dissent_fuzz::judge(&HARNESS, &grid));

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, _seed: u32| {
    dissent_fuzz::mutate_rationing_large_cases::<SquareDestroyer>(bytes, length, most, 3)
});
