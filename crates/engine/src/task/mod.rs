//! What a job can be asked to do. Each task is a choice of strategies, and of what becomes of a failure.

mod check;
mod evidence;
mod exhaust;
mod replay;
mod shrink;

pub use check::{check, check_after};
pub use evidence::Evidence;
pub use exhaust::exhaust;
pub use replay::replay;
pub use shrink::shrink;
