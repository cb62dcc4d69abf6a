//! The seed of a command.

use std::env;

use crate::strategy::fresh_seed;

/// Carries a drawn seed over, when a command starts itself again.
pub const RESTART_VARIABLE: &str = "DISSENT_RESTART_SEED";

pub fn asked_for_or_fresh(seed: Option<u64>) -> u64 {
    seed.or_else(inherited).unwrap_or_else(fresh_seed)
}

fn inherited() -> Option<u64> {
    env::var(RESTART_VARIABLE).ok()?.parse().ok()
}
