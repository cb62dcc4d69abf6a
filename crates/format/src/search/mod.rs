//! The strategies that need a description of the input.

mod enumerated;
mod guided;
mod seed_corpus;
mod slowest;

pub use enumerated::{Enumerated, ProofStages, RequestedBounds, TooLarge};
pub use guided::{Coverage, Feedback, Gap, Guided};
pub use seed_corpus::{SeedCorpus, save_slowest};
pub use slowest::PatternSearch;
