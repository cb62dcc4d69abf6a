//! The library's own types. With what `lib.rs` takes from other crates, this is all that is public.

pub mod advice;
mod comparison;
mod failure;
mod function_pair;
mod harness;
mod restart;
mod settings;
mod summary;

#[cfg(feature = "arbitrary")]
pub use comparison::compare;
pub use comparison::{Comparison, compare_on, out_of_reach};
pub use failure::Failure;
pub use harness::Harness;
pub use summary::Summary;

use std::io::{self, Write};

/// Prints past the test runner, which would show a passing test's output to nobody.
fn tell(message: &str) {
    _ = io::stderr().write_all(notice(message).as_bytes());
}

fn notice(message: &str) -> String {
    format!("dissent: {}\n", dissent_engine::text::printable(message))
}
