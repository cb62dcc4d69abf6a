//! The strategies that need a description of the input.

mod enumerated;
mod guided;
mod outcome_queue;
mod rounds;
mod seed_corpus;
mod slowest;
mod variations;

pub use enumerated::{Enumerated, ProofStages, RequestedBounds, TooLarge};
pub use guided::{Coverage, Guided, LineRange};
pub use seed_corpus::{SeedCorpus, save_slowest};
pub use slowest::{PatternSearch, PatternTimes, SlowestInput};
pub use variations::Variations;
