//! How much shrinking one failure gets.

use std::time::Duration;

use crate::runner::{FailureKind, Runner};
use crate::space::Space;

/// These limits bound the moves on an input that has to stay large.
pub const MOST_RUNS: u64 = 50_000;
pub const MOST_TIME: Duration = Duration::from_secs(30);
/// Every step on a time-out costs the whole time limit, so it gets only this many of them.
const TIMEOUT_STEPS: u32 = 5;
/// A time-out gets this many steps if they fit in `MOST_TIME`.
const MORE_TIMEOUT_STEPS: u32 = 12;
/// With a shorter limit, this time is enough for some hundred steps.
pub const TIME_WITH_SHORTER_LIMITS: Duration = Duration::from_secs(6);
/// The steps that are left where shorter limits have been tried, and have not helped.
const STEPS_AFTER_SHORTER_LIMITS: u32 = 3;
/// Even with a tiny time limit, the candidates that pass need some time.
const LEAST_TIME: Duration = Duration::from_secs(3);

pub fn time_for<S: Space>(runner: &dyn Runner<S>, kind: FailureKind) -> Duration {
    let has_shorter_limits = !runner.shorter_limits().is_empty();
    match runner.time_limit().filter(|_| kind == FailureKind::Timeout) {
        Some(limit) if has_shorter_limits => limit.saturating_mul(STEPS_AFTER_SHORTER_LIMITS).max(LEAST_TIME),
        Some(limit) => {
            let generous = limit.saturating_mul(MORE_TIMEOUT_STEPS).clamp(LEAST_TIME, MOST_TIME);
            generous.max(limit.saturating_mul(TIMEOUT_STEPS))
        }
        _ => MOST_TIME,
    }
}
