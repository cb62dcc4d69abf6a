//! The fallback level that a program has come down to, and why.

use std::sync::Mutex;

use dissent_engine::runner::{Route, Step};
use dissent_engine::work::locked;

use super::Recipe;

pub struct Ladder(Mutex<Position>);

struct Position {
    route: Route,
    /// Whether anybody has wanted a warm run.
    was_asked: bool,
}

impl Ladder {
    pub fn new(recipe: &Result<Recipe, String>) -> Self {
        let (step, reason) = match recipe {
            Ok(Recipe { needs_forks: None, .. }) => (Step::SameProcess, None),
            Ok(Recipe { needs_forks: Some(reason), .. }) => (Step::Fork, Some((*reason).to_owned())),
            Err(reason) => (Step::Fresh, Some(reason.clone())),
        };
        Self(Mutex::new(Position {
            route: Route { step, reason, warm_runs: 0, has_differed: false },
            was_asked: false,
        }))
    }

    /// The current level. Asking for it is what gives the program a route to report.
    pub fn step(&self) -> Step {
        let mut position = locked(&self.0);
        position.was_asked = true;
        position.route.step
    }

    /// Falls back from a level, unless another thread has done so already.
    pub fn step_down(&self, from: Step, can_fork: bool, reason: &str) {
        let route = &mut locked(&self.0).route;
        if route.step == from {
            route.step = if from == Step::SameProcess && can_fork { Step::Fork } else { Step::Fresh };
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
        if route.warm_runs == 0 && route.step != Step::Fresh {
            route.step = Step::Fresh;
            if !route.has_differed {
                route.reason = Some("it had too few runs".to_owned());
            }
        }
        Some(route)
    }
}
