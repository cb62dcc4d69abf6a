//! What a call of the library comes to, and the words for it.

pub mod advice;
mod failure;
mod summary;

pub use failure::{Failure, Found};
pub use summary::Summary;

use std::io::{self, Write};

/// What a call of the library comes to.
pub type Outcome = Result<Summary, Failure>;

/// Prints past the test runner, which would show a passing test's output to nobody.
pub fn tell(message: &str) {
    _ = io::stderr().write_all(notice(message).as_bytes());
}

pub fn notice(message: &str) -> String {
    format!("dissent: {}\n", dissent_engine::text::printable(message))
}
