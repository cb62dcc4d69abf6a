//! The library's own types. With what `lib.rs` takes from the folders below, this is all that is public.

mod failure;
mod harness;

pub use failure::Failure;
pub use harness::{Harness, Summary};
