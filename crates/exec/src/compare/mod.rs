//! The ways to compare outputs that come from problem files and packages.

mod checker;
mod kattis;

pub use checker::Checker;
pub use kattis::KattisDefault;
