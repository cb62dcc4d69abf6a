//! Whether the validators stop short of the statement's limits, which then no test and no search can reach.

use dissent_engine::space::{CaseIndex, Choices, Scaling, Space, ValueProfile, write_all};
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_exec::Validator;
use dissent_format::Case;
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
    let is_accepted = |cases: &[Case]| validator.admit(&write_all(space, cases)).is_ok();
    let rejects_a_largest = |seed| {
        let case = space.scaled(&mut Choices::seeded(seed, 0), &space.dimensions(), ValueProfile::Highest);
        case.ok().flatten().is_some_and(|case| !is_accepted(&[case]))
    };
    // The first cases of a search have small values too.
    let accepts_a_small = |index| {
        let mut cases = Vec::new();
        space.generate_at(CaseIndex::new(index, SMALL_SIZE), 0, &mut cases).is_ok() && is_accepted(&cases)
    };
    let is_too_strict = (0..TRIES).all(rejects_a_largest) && (0..TRIES).all(accepts_a_small);
    let message = format!(
        "{names} rejects the largest inputs that {} allows, so those were not tried; fix the validator or the statement",
        file.display()
    );
    is_too_strict.then(|| Doubt::new(DoubtKind::Legality, message))
}
