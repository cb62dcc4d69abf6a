//! Random cases. Each draws its own mix of sizes, value styles and shapes.
//!
//! Generator version 1, frozen: case ids rest on what it makes, and so on the order of its choices. A
//! better one goes beside it.

mod generator;
mod graphs;
mod values;

use self::generator::{Aim, Generator};
use super::Case;
use super::language::{Description, MOST_VALUES};
use super::walk::{Misfit, Source, walk_counting};
use super::write::is_unambiguous;
use crate::space::Choices;
use crate::text::{Place, ReadError};

/// Attempts at the size asked for, before any other size will do. The first half insist on it.
const FAITHFUL_ATTEMPTS: usize = 40;
const MOST_ATTEMPTS: usize = 200;
/// Only one case has to be found in all, so that is worth far more.
const WITNESS_ATTEMPTS: usize = 100 * MOST_ATTEMPTS;
/// Sizes grow away from the one asked for slowly, since a large attempt is dear.
const ATTEMPTS_PER_DOUBLING: usize = 40;
/// Once failed attempts have taken this many steps, the size is halved after every few.
const MUCH_WORK: usize = 10_000;
const ATTEMPTS_PER_HALVING: usize = 4;

/// A case of `size`, or of another size if the description has none such, or nothing if none turns up.
pub fn generate(description: &Description, choices: &mut Choices, size: usize) -> Option<Case> {
    search(description, choices, size, MOST_ATTEMPTS).ok()
}

/// Some legal case, as small as is easy to find, or the reason why there seems to be none.
pub fn witness(description: &Description) -> Result<Case, ReadError> {
    search(description, &mut Choices::seeded(0, 0), 1, WITNESS_ATTEMPTS).map_err(|misfit| {
        let (place, message) = misfit.explain();
        let message = format!("no input that fits the description could be found: {message}");
        ReadError::at(place.unwrap_or(description.start), message)
    })
}

/// Random values for one case, with no count above `size`.
pub fn source<'a>(description: &'a Description, choices: &'a mut Choices<'_>, size: usize) -> impl Source {
    Generator::new(description, choices, Aim { size, insists: false, heeds_small: false })
}

fn search(
    description: &Description,
    choices: &mut Choices,
    mut size: usize,
    attempts: usize,
) -> Result<Case, Misfit> {
    let (mut first_misfit, mut work) = (None, 0);
    for attempt in 0..attempts {
        let is_faithful = attempt < FAITHFUL_ATTEMPTS;
        let aim = Aim {
            size: if is_faithful { size } else { other_size(description, choices, size, attempt) },
            heeds_small: is_faithful,
            insists: attempt < FAITHFUL_ATTEMPTS / 2,
        };
        let misfit = match one_attempt(description, choices, aim, &mut work) {
            Ok(case) => return Ok(case),
            Err(misfit) => misfit,
        };
        let is_too_dear = work > MUCH_WORK && (attempt + 1).is_multiple_of(ATTEMPTS_PER_HALVING);
        if is_faithful && (matches!(misfit, Misfit::TooLarge) || is_too_dear) {
            size = size.div_ceil(2);
        }
        first_misfit.get_or_insert(misfit);
        if work > MOST_VALUES {
            break;
        }
    }
    Err(first_misfit.unwrap_or(Misfit::TooLarge))
}

fn one_attempt(
    description: &Description,
    choices: &mut Choices,
    aim: Aim,
    work: &mut usize,
) -> Result<Case, Misfit> {
    let case = walk_counting(description, &mut Generator::new(description, choices, aim), work)?;
    if is_unambiguous(description, &case) {
        return Ok(case);
    }
    let place = description.variables.first().map_or(Place::START, |variable| variable.place);
    Err(Misfit::broken(place, "a case is empty, or reads as the terminator"))
}

/// Small ones are the likeliest.
fn other_size(description: &Description, choices: &mut Choices, asked_for: usize, attempt: usize) -> usize {
    let doublings = (attempt / ATTEMPTS_PER_DOUBLING).min(24);
    let widest = description.max_size().min(asked_for.max(4).saturating_mul(1 << doublings));
    let drawn = choices.below(widest);
    let halvings = choices.below(widest.ilog2() as usize + 1);
    1 + (drawn >> halvings)
}
