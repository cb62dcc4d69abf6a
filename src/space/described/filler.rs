//! The case that makes up a file which needs more cases than it is given, where a sum forbids copies.

use super::language::Description;
use super::{Case, generate_v2, shrink};

/// As light as one turns up, since it takes room from the cases beside it. Nothing, if no file needs one.
pub fn find(description: &Description, witness: Option<&Case>) -> Option<Case> {
    if *description.limits.cases.start() < 2 || description.sums.is_empty() {
        return None;
    }
    let witness = witness.cloned().or_else(|| generate_v2::witness(description).ok())?;
    let is_no_heavier =
        |case: &Case| case.loads().iter().zip(witness.loads()).all(|(&own, other)| own <= other);
    Some(shrink::plainest(description, &witness).filter(is_no_heavier).unwrap_or(witness))
}
