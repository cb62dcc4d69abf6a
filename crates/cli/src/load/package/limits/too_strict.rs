//! Whether the validators stop short of the statement's limits, which then no test and no search can reach.

use dissent_engine::space::{CaseIndex, Choices, Scaling, Space, ValueProfile, write_all};
use dissent_engine::verdict::{Doubt, DoubtKind};
use dissent_engine::work::FatalError;
use dissent_exec::Validator;
use dissent_format::Case;
use dissent_infer::GUESS_MARK;

use super::{StatedInputs, is_accepted};

const TRIES: u64 = 3;
const SMALL_SIZE: usize = 4;

/// Validators that reject small inputs too have a rule that was not read, which says nothing about their limits.
pub fn doubt(stated: &StatedInputs, validator: &Validator, names: &str) -> Result<Option<Doubt>, FatalError> {
    let StatedInputs { file, text, unread, space } = stated;
    if !unread.is_empty() || text.contains(GUESS_MARK) {
        return Ok(None);
    }
    let accepts = |cases: &[Case]| is_accepted(validator, &write_all(space, cases));
    for attempt in 0..TRIES {
        let choices = &mut Choices::seeded(attempt, 0);
        let Some(largest) = space.scaled(choices, &space.dimensions(), ValueProfile::Highest)? else {
            return Ok(None);
        };
        // The first cases of a search have small values too.
        let mut small = Vec::new();
        space.generate_at(CaseIndex::new(attempt, SMALL_SIZE), 0, &mut small)?;
        if accepts(&[largest])? || !accepts(&small)? {
            return Ok(None);
        }
    }
    let message = format!(
        "{names} rejects the largest inputs that {} allows, so those were not tried; fix the validator or the statement",
        file.display()
    );
    Ok(Some(Doubt::new(DoubtKind::Legality, message)))
}
