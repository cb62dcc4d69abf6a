//! The engine's rules, on a made-up problem whose right answer to a number is that number.

mod blame;
mod fakes;
mod lab;
mod order;
mod proposals;
mod splitting;
mod verdict;

pub use fakes::Fake;
pub use lab::Lab;
