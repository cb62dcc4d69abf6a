//! The one loop: a strategy's inputs are run and judged, and what fails is confirmed, shrunk and stored.
//!
//! Nothing here knows which kind of space, runner, oracle or strategy it has, and nothing prints.

mod blame;
mod board;
mod finding;
mod job;
mod results;
mod run;
mod shrink;
mod tally;
mod tasks;
#[cfg(test)]
mod tests;
mod trial;
mod worker;

pub use finding::{Extent, Finding};
pub use job::Job;
pub use results::Results;
pub use tally::{Band, Counts, Tally};
pub use tasks::{Ruling, judge_case};
