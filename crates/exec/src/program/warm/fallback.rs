//! The fallback level that a program has come down to, and why.

use std::sync::Mutex;

use dissent_engine::runner::{FallbackLevel, Route};
use dissent_engine::work::locked;

use super::Recipe;

pub struct Fallback(Mutex<FallbackState>);

struct FallbackState {
    route: Route,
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
            route: Route { level, reason, warm_runs: 0, has_differed: false },
            was_asked: false,
        }))
    }

    /// The current level. Asking for it is what gives the program a route to report.
    pub fn level(&self) -> FallbackLevel {
        let mut position = locked(&self.0);
        position.was_asked = true;
        position.route.level
    }

    /// Falls back from a level, unless another thread has done so already.
    pub fn fall_back(&self, from: FallbackLevel, can_fork: bool, reason: &str) {
        let route = &mut locked(&self.0).route;
        if route.level == from {
            route.level = if from == FallbackLevel::SameProcess && can_fork {
                FallbackLevel::Fork
            } else {
                FallbackLevel::Fresh
            };
            route.reason = Some(reason.to_owned());
        }
    }

    pub fn note_difference(&self) {
        locked(&self.0).route.has_differed = true;
    }

    pub fn count(&self, warm_runs: usize) {
        locked(&self.0).route.warm_runs += warm_runs as u64;
    }

    pub fn route(&self) -> Option<Route> {
        let position = locked(&self.0);
        let mut route = position.was_asked.then(|| position.route.clone())?;
        if route.warm_runs == 0 && route.level != FallbackLevel::Fresh {
            route.level = FallbackLevel::Fresh;
            if !route.has_differed {
                route.reason = Some("it had too few runs".to_owned());
            }
        }
        Some(route)
    }
}
