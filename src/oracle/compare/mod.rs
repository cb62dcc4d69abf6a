//! The ways to hold an output against the expected one.

#[cfg(feature = "programs")]
mod checker;
mod exact;
#[cfg(feature = "programs")]
mod kattis;
mod tokens;

#[cfg(feature = "programs")]
pub use checker::Checker;
pub use exact::exactly;
#[cfg(feature = "programs")]
pub use kattis::KattisDefault;
pub use tokens::Tokens;

use super::{Judge, Objection, Stop};
use crate::runner::Mode;

/// Says whether an output is as good as the expected one.
pub trait Comparer: Send + Sync {
    fn objection(&self, outputs: &Outputs, mode: Mode) -> Result<Objection, Stop>;

    fn can_speculate(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
pub struct Outputs<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    /// What vouches for `expected`.
    pub judge: Judge,
    pub actual: &'a str,
}
