//! The solvers against the reference and the certificate.
#![no_main]

use std::sync::LazyLock;

use dissent::{Harness, SquareDestroyer, StickGrid};

static HARNESSES: LazyLock<Vec<Harness<SquareDestroyer>>> = LazyLock::new(dissent_fuzz::harnesses);

libfuzzer_sys::fuzz_target!(|grid: StickGrid| dissent_fuzz::judge(&HARNESSES, &grid));
