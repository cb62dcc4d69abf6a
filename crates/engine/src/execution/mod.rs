//! The one loop: a strategy's inputs are run and judged, and what fails is confirmed, shrunk and stored.
//!
//! Nothing here knows which kind of space, runner, oracle or strategy it has, and nothing prints.

mod blame;
mod failure_set;
mod finding;
mod job;
mod legality;
mod negative;
mod results;
mod rounded;
mod run;
mod save;
mod shrink;
mod single;
mod slowest;
mod tally;
#[cfg(test)]
pub mod tests;
mod trial;
mod worker;

pub use blame::{JUDGE_REPEATS, is_accepted, steady_answer};
pub use finding::{AgreeingSolvers, Extent, Finding};
pub use job::Job;
pub use negative::NegativeAnswers;
pub use results::{Exhausted, Results};
pub use rounded::LargeAnswers;
pub use run::Run;
pub use save::save_as_it_is;
pub use single::{CaseVerdict, judge_case};
pub use tally::{Band, Counts, Tally};
pub use trial::Trial;
