//! The engine's rules, on a made-up problem whose right answer to a number is that number.

mod blame;

mod faults;
mod lab;
mod order;
mod proposals;
mod splitting;
mod verdict;
mod wholes;

pub use crate::fakes::Fake;
pub use lab::Lab;
