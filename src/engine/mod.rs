//! Search, shrinking and proof. Nothing here knows a problem by name, or prints.

pub mod finding;
mod minimize;
pub mod proof;
mod replay;
mod run;
mod search;
pub mod tally;
pub mod trial;

pub use run::{Outcome, Run};
pub use search::Plan;
