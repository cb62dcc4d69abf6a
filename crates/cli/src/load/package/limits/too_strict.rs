//! Whether the validators stop short of the statement's limits, which then no test and no search can reach.

use dissent_engine::space::{Choices, Scaling, ValueProfile, write_all};
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_exec::Validator;
use dissent_infer::GUESS_MARK;

use super::StatedInputs;

const TRIES: u64 = 3;
const SMALL_SIZE: usize = 4;

/// Validators that reject small inputs too have a rule that was not read, which says nothing about their limits.
pub fn doubt(stated: &StatedInputs, validator: &Validator, names: &str) -> Option<Doubt> {
    let StatedInputs { file, text, unread, space } = stated;
    if !unread.is_empty() || text.contains(GUESS_MARK) {
        return None;
    }
    let limits = space.dimensions();
    let small = Vec::from_iter(limits.iter().map(|&limit| limit.min(SMALL_SIZE)));
    let is_accepted = |sizes: &[usize], values, seed| {
        let case = space.scaled(&mut Choices::seeded(seed, 0), sizes, values).ok()??;
        Some(validator.admit(&write_all(space, &[case])).is_ok())
    };
    let is_too_strict = (0..TRIES)
        .all(|seed| is_accepted(&limits, ValueProfile::Highest, seed) == Some(false))
        && (0..TRIES).all(|seed| is_accepted(&small, ValueProfile::Small, seed) == Some(true));
    let message = format!(
        "{names} rejects the largest inputs that {} allows, so those were not tried; fix the validator or the statement",
        file.display()
    );
    is_too_strict.then(|| Doubt::new(DoubtKind::Legality, message))
}
