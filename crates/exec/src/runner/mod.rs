//! Programs as runners.

mod interactive;
mod process;

pub use interactive::{Interactive, Interactor};
pub use process::Process;
