//! The ways to hold an output against the expected one.

#[cfg(feature = "programs")]
mod checker;
mod exact;
#[cfg(feature = "programs")]
mod tolerance;

#[cfg(feature = "programs")]
pub use checker::{Checker, CheckerStyle};
pub use exact::{SameTokens, exactly};
#[cfg(feature = "programs")]
pub use tolerance::Tolerance;

use super::{Judge, Objection, Stop};

/// Says whether an output is as good as the expected one.
pub trait Comparison: Sync {
    fn objection(&self, outputs: &Outputs) -> Result<Objection, Stop>;
}

pub struct Outputs<'a> {
    pub input: &'a str,
    pub expected: &'a str,
    /// What vouches for `expected`.
    pub judge: Judge,
    pub actual: &'a str,
}
