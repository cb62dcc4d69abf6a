//! The seed of a command.

use std::env;
use std::process::Command;
use std::sync::OnceLock;

use dissent_engine::strategy::fresh_seed;

/// Carries a drawn seed over, when a command starts itself again.
const RESTART_VARIABLE: &str = "DISSENT_RESTART_SEED";

static DRAWN: OnceLock<u64> = OnceLock::new();

pub fn asked_for_or_fresh(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| *DRAWN.get_or_init(|| inherited().unwrap_or_else(fresh_seed)))
}

/// Has a command that starts this one again draw the same seed.
pub fn hand_on(command: &mut Command) {
    command.envs(DRAWN.get().map(|seed| (RESTART_VARIABLE, seed.to_string())));
}

fn inherited() -> Option<u64> {
    env::var(RESTART_VARIABLE).ok()?.parse().ok()
}
