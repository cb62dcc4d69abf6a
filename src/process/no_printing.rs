//! Without `fork`, what the functions print is left to the test runner.

use dissent_engine::space::Space;

use super::{Call, Functions};

pub fn is_likely<S: Space>(_: &Functions<S>) -> bool {
    false
}

pub fn prints(_: &Call, _: &dyn Fn()) -> bool {
    false
}

pub fn printed_by<T>(work: impl FnOnce() -> T) -> (T, String) {
    (work(), String::new())
}
