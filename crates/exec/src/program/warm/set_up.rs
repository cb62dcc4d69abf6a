//! Tells from a native program's files whether all of its runs may go on from one set-up.

use std::fs;

use object::{Object, ObjectSymbol};

use crate::program::build::Built;

/// The processor's own random numbers cannot be trapped, so a shared set-up would draw them only once.
const PROCESSOR_SEEDS: [&str; 3] = ["random_device", "rdrand", "rdseed"];
/// A fork's CPU time starts from zero, so a program that reads it would not see the time of a shared set-up.
const CPU_CLOCKS: [&str; 2] = ["getrusage", "CPUTIME_ID"];
/// These functions read the CPU time too. Their names are common words, so only an import counts.
const IMPORTED_CPU_CLOCKS: [&str; 2] = ["clock", "times"];

pub fn may_share_set_up(built: &Built) -> bool {
    let is_harmless = |bytes: Vec<u8>| !names_a_seed_or_a_clock(&bytes) && !imports_a_clock(&bytes);
    let is_code_harmless = match built.object() {
        Some(object) => fs::read(object).is_ok_and(is_harmless),
        // Rust's executable holds its standard library, whose names say nothing of the program.
        None => fs::read(&built.command[0]).is_ok_and(|bytes| !imports_a_clock(&bytes)),
    };
    is_code_harmless && fs::read(&built.source).is_ok_and(is_harmless)
}

fn names_a_seed_or_a_clock(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    PROCESSOR_SEEDS.iter().chain(&CPU_CLOCKS).any(|name| text.contains(name))
}

fn imports_a_clock(bytes: &[u8]) -> bool {
    object::File::parse(bytes).is_ok_and(|file| {
        let mut imports = file.symbols().chain(file.dynamic_symbols()).filter(ObjectSymbol::is_undefined);
        imports.any(|symbol| symbol.name().is_ok_and(|name| IMPORTED_CPU_CLOCKS.contains(&name)))
    })
}
