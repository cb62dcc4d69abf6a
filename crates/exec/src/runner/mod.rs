//! Programs as runners.

mod checked;
mod interactive;
mod process;

pub use interactive::{Interactor, Interactors};
pub use process::Process;
