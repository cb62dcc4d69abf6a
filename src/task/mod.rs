//! What a job can be asked to do. Each task is a choice of strategies, and of what becomes of a failure.

mod check;
mod evidence;
mod exhaust;
#[cfg(feature = "programs")]
mod fuzz;
#[cfg(feature = "programs")]
mod hunt;
#[cfg(feature = "programs")]
mod kill;
#[cfg(feature = "programs")]
mod libfuzzer;
#[cfg(feature = "programs")]
mod prove;
#[cfg(feature = "programs")]
mod refresh;
mod replay;
#[cfg(feature = "programs")]
mod sample;
mod shrink;
#[cfg(feature = "programs")]
mod slowest;

pub use check::check;
pub use exhaust::exhaust;
#[cfg(feature = "programs")]
pub use fuzz::{Guidance, fuzz};
#[cfg(feature = "programs")]
pub use hunt::{Examples, hunt};
#[cfg(feature = "programs")]
pub use kill::kill;
#[cfg(feature = "programs")]
pub use libfuzzer::libfuzzer;
#[cfg(feature = "programs")]
pub use prove::{Forecast, prove};
#[cfg(feature = "programs")]
pub use refresh::{Action, Refreshed, refresh};
pub use replay::replay;
#[cfg(feature = "programs")]
pub use sample::Sample;
pub use shrink::shrink;
#[cfg(feature = "programs")]
pub use slowest::{Race, slowest};
