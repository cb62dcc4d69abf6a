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

/// Says whether an output is as good as the expected one.
pub trait Comparer: Send + Sync {
    fn objection(&self, outputs: &Outputs) -> Result<Objection, Stop>;

    fn can_propose(&self) -> bool {
        false
    }

    /// The same, by a fast path.
    fn propose_objection(&self, outputs: &Outputs) -> Result<Objection, Stop> {
        self.objection(outputs)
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
