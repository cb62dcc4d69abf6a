//! A comparison as a fuzz target. `DISSENT_SOLVER` can give its solver a bug that no panic reports.
#![no_main]

use std::hint::black_box;
use std::sync::LazyLock;

static HAS_BUG: LazyLock<bool> =
    LazyLock::new(|| std::env::var("DISSENT_SOLVER").is_ok_and(|name| name == "mutant:overflow"));

fn total(numbers: &[u8]) -> u32 {
    let Some((&first, rest)) = numbers.split_first() else { return 0 };
    let is_stuck = *HAS_BUG && first > 40 && !rest.is_empty();
    black_box(total(if is_stuck { numbers } else { rest })) + u32::from(first)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    dissent::compare(
        |numbers: &Vec<u8>| total(numbers),
        |numbers| numbers.iter().map(|&n| u32::from(n)).sum(),
    )
    .fuzz(bytes);
});
