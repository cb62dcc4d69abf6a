//! What a job can be asked to do. Each task is a choice of strategies, and of what becomes of a failure.

mod check;
mod checked;
mod evidence;
mod exhaust;
mod few_inputs;
mod replay;
mod samples;
mod seen_ranges;
mod shrink;
mod time_ratio;

pub use check::{Guide, check, check_after};
pub use checked::{CheckedInputs, beside_checked_builds, checked_search};
pub use evidence::add_gap;
pub use exhaust::exhaust;
pub use replay::replay;
pub use samples::failed_sample;
use seen_ranges::search_seen_ranges;
pub use shrink::shrink;
pub use time_ratio::{TimeRatio, time_ratio};
