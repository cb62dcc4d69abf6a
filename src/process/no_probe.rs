//! Without `fork`, nothing is known of the user's functions before a search.

use dissent_engine::space::Space;

use super::{Behaviour, Call, Functions};

pub fn on_some_cases<S: Space>(_: &Functions<S>) -> Behaviour {
    Behaviour::default()
}

pub fn behaviour_of(_: &Call, _: &dyn Fn()) -> Behaviour {
    Behaviour::default()
}
