//! What a command can ask of a job. The tasks here combine strategies from several crates.

mod examples;
mod guided;
mod kill;
mod libfuzzer;
mod refresh;
mod sample;
mod slowest;

pub use dissent_engine::task::{check_after, replay, shrink};
pub use dissent_proof::prove;
pub use examples::{Examples, check_with_examples};
pub use guided::{Guidance, GuidedCheck, TracedCopy};
pub use kill::kill;
pub use libfuzzer::libfuzzer;
pub use refresh::{Action, Refreshed, refresh};
pub use sample::Sample;
pub use slowest::{SlowestSearch, slowest};
