//! What a command can ask of a job. The tasks here combine strategies from several crates.

mod fuzz;
mod hunt;
mod kill;
mod libfuzzer;
mod refresh;
mod sample;
mod slowest;

pub use dissent_engine::task::{check, replay, shrink};
pub use dissent_proof::prove;
pub use fuzz::{Guidance, fuzz};
pub use hunt::{Examples, hunt};
pub use kill::kill;
pub use libfuzzer::libfuzzer;
pub use refresh::{Action, Refreshed, refresh};
pub use sample::Sample;
pub use slowest::{Race, slowest};
