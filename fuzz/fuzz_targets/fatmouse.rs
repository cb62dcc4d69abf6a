//! The solvers against the reference and the certificate.
#![no_main]

use std::sync::LazyLock;

use dissent::{CheeseGrid, FatMouse, Harness};

static HARNESS: LazyLock<Harness<FatMouse>> = LazyLock::new(dissent_fuzz::harness);

libfuzzer_sys::fuzz_target!(|grid: CheeseGrid| dissent_fuzz::judge(&HARNESS, &grid));
