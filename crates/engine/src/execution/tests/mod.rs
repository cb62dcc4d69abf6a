//! The engine's rules, on a made-up problem whose right answer to a number is that number.

mod blame;

mod failures;
mod order;
mod speculation;
mod splitting;
mod test_job;
mod verdict;
mod wholes;

pub use crate::fakes::Fake;
pub use test_job::TestJob;
