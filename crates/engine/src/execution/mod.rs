//! The one loop: a strategy's inputs are run and judged, and what fails is confirmed, shrunk and stored.
//!
//! Nothing here knows which kind of space, runner, oracle or strategy it has, and nothing prints.

mod blame;
mod board;
mod finding;
mod job;
mod keep;
mod results;
mod run;
mod shrink;
mod single;
mod slowest;
mod tally;
#[cfg(test)]
pub mod tests;
mod trial;
mod worker;

pub use blame::{is_accepted, steady_answer};
pub use finding::{Extent, Finding, Side};
pub use job::Job;
pub use results::Results;
pub use run::Run;
pub use single::{Ruling, judge_case};
pub use tally::{Band, Counts, Tally};
pub use trial::Trial;
