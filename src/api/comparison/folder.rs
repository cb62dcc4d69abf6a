//! The corpus that is named after a test.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::{env, thread};

use super::Source;

/// The hexadecimal digits that Cargo adds to the name of a test program.
const HASH_DIGITS: usize = 16;

thread_local! {
    /// The generators that this test has used so far.
    static GENERATORS: RefCell<Vec<Source>> = const { RefCell::new(Vec::new()) };
}

/// `corpus/PROGRAM/TEST`. A test's second generator gets `TEST-2`, since it cannot read the first one's entries.
pub fn named_after_the_test(generator: Source) -> PathBuf {
    let place = GENERATORS.with_borrow_mut(|known| {
        known.iter().position(|&other| other == generator).unwrap_or_else(|| {
            known.push(generator);
            known.len() - 1
        })
    });
    let suffix = if place == 0 { String::new() } else { format!("-{}", place + 1) };
    let test = test().replace("::", ".").replace(['/', '\\'], "_");
    Path::new("corpus").join(program()).join(test + &suffix)
}

/// The test runner names each thread after its test.
pub fn test() -> String {
    thread::current().name().unwrap_or("main").to_owned()
}

fn program() -> String {
    let path = PathBuf::from(env::args_os().next().unwrap_or_default());
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_hash = |text: &str| text.len() == HASH_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    name.rsplit_once('-').filter(|(_, end)| is_hash(end)).map_or(&*name, |(stem, _)| stem).to_owned()
}
