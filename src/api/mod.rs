//! The library's own types. With what `lib.rs` takes from other crates, this is all that is public.

pub mod advice;
mod comparison;
mod erased;
mod failure;
pub mod folder;
mod harness;
mod input;
mod model;
mod options;
pub mod out_of_reach;
mod settings;
#[cfg(feature = "arbitrary")]
mod signatures;
mod summary;

#[cfg(feature = "arbitrary")]
pub use comparison::compare;
pub use comparison::{Comparison, WithoutEq, compare_on};
pub use failure::{Failure, Found};
pub use harness::Harness;
pub use input::Input;
pub use model::{Model, model};
pub use out_of_reach::out_of_reach;
pub use settings::Settings;
#[cfg(feature = "arbitrary")]
pub use signatures::{Printed, call, printed};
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
