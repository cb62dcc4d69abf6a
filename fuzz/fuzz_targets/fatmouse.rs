//! The solvers against the reference and the certificate.
#![no_main]

use std::sync::LazyLock;

use dissent::{CheeseGrid, FatMouse, Harness};

static HARNESS: LazyLock<Harness<FatMouse>> = LazyLock::new(dissent_fuzz::harness);

libfuzzer_sys::fuzz_target!(|grid: CheeseGrid| dissent_fuzz::judge(&HARNESS, &grid));

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, _seed: u32| {
    dissent_fuzz::mutate_rationing_large_cases::<FatMouse>(bytes, length, most, 8)
});
