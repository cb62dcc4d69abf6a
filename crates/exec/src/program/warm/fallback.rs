//! The fallback level that a program has come down to, and why.

use std::sync::Mutex;

use dissent_engine::runner::{FallbackLevel, WarmStatus};
use dissent_engine::work::locked;

use super::Recipe;

pub struct Fallback(Mutex<FallbackState>);

struct FallbackState {
    warm_status: WarmStatus,
    /// Whether anybody has wanted a warm run.
    was_asked: bool,
}

impl Fallback {
    pub fn new(recipe: &Result<Recipe, String>) -> Self {
        let (level, reason) = match recipe {
            Ok(Recipe { needs_forks: None, .. }) => (FallbackLevel::SameProcess, None),
            Ok(Recipe { needs_forks: Some(reason), .. }) => (FallbackLevel::Fork, Some((*reason).to_owned())),
            Err(reason) => (FallbackLevel::Fresh, Some(reason.clone())),
        };
        Self(Mutex::new(FallbackState {
            warm_status: WarmStatus { level, reason, warm_runs: 0, has_differed: false },
            was_asked: false,
        }))
    }

    /// The current level. Asking for it is what gives the program a warm status to report.
    pub fn level(&self) -> FallbackLevel {
        let mut state = locked(&self.0);
        state.was_asked = true;
        state.warm_status.level
    }

    /// Falls back from a level, unless another thread has done so already.
    pub fn fall_back(&self, from: FallbackLevel, can_fork: bool, reason: &str) {
        let warm_status = &mut locked(&self.0).warm_status;
        if warm_status.level == from && from != FallbackLevel::Fresh {
            warm_status.level = if from == FallbackLevel::SameProcess && can_fork {
                FallbackLevel::Fork
            } else {
                FallbackLevel::Fresh
            };
            warm_status.reason = Some(reason.to_owned());
        }
    }

    /// Ends warm runs for good. Returns whether this is the first difference.
    pub fn note_difference(&self) -> bool {
        let warm_status = &mut locked(&self.0).warm_status;
        warm_status.level = FallbackLevel::Fresh;
        warm_status.reason =
            Some("it answered otherwise in a new process, so those runs do not count".to_owned());
        !std::mem::replace(&mut warm_status.has_differed, true)
    }

    pub fn count(&self, warm_runs: usize) {
        locked(&self.0).warm_status.warm_runs += warm_runs as u64;
    }

    pub fn warm_status(&self) -> Option<WarmStatus> {
        let state = locked(&self.0);
        let mut warm_status = state.was_asked.then(|| state.warm_status.clone())?;
        if warm_status.warm_runs == 0 && warm_status.level != FallbackLevel::Fresh {
            warm_status.level = FallbackLevel::Fresh;
            warm_status.reason = Some("it had too few runs".to_owned());
        }
        Some(warm_status)
    }
}
