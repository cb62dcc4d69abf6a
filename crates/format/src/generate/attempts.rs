//! Drawing cases until one is legal, and what each attempt aims at.

use dissent_engine::space::Choices;
use dissent_engine::text::ReadError;

use super::NO_INPUT;
use crate::Case;
use crate::ambiguity::unambiguous;
use crate::language::{Description, Id, Sort, Variable};
use crate::walk::{Row, WalkError};

/// The number of attempts at the size asked for, before any other size will do. The first half insist on it.
const ATTEMPTS_AT_THE_SIZE: usize = 40;
const MOST_ATTEMPTS: usize = 200;
/// Only one witness has to be found in all, so it is worth far more attempts.
const WITNESS_ATTEMPTS: usize = 100 * MOST_ATTEMPTS;
/// Sizes grow away from the one asked for slowly, since a large attempt is slow.
const ATTEMPTS_PER_DOUBLING: usize = 40;
/// Once failed attempts have taken this many steps, the size is halved after every few.
const MUCH_WORK: usize = 10_000;
const ATTEMPTS_PER_HALVING: usize = 4;
/// The values that all the nested counts of a case may add up to.
const NESTED_VALUES: usize = 2_000_000;
/// A count this low is small for any purpose.
const SURELY_SMALL: usize = 8;

/// One attempt, which adds the steps that it takes to its last argument.
pub trait Attempt: Fn(&mut Choices, Aim, &mut usize) -> Result<Case, WalkError> {}

impl<F: Fn(&mut Choices, Aim, &mut usize) -> Result<Case, WalkError>> Attempt for F {}

#[derive(Clone, Copy)]
pub struct Allowance {
    attempts: usize,
    /// The work that is allowed, in steps.
    work: usize,
}

impl Allowance {
    pub fn of_work(work: usize) -> Self {
        Self { attempts: MOST_ATTEMPTS, work }
    }
}

#[derive(Clone, Copy)]
pub struct Aim {
    /// No count is larger.
    pub size: usize,
    /// Whether one count is made as large as that.
    pub is_exact: bool,
    /// Whether the attempt aims at a case that the reference can handle.
    pub keeps_within_small: bool,
}

/// Which parts of a case keep within the limits of `small`.
#[derive(Default)]
pub struct Smallness {
    counts: bool,
    values: bool,
}

impl Aim {
    /// A small case is mostly small throughout. A large one has small values half of the time.
    pub fn smallness(self, description: &Description, choices: &mut Choices) -> Smallness {
        let small_counts = description.all(Sort::Count).filter_map(|id| description.variables[id].small);
        if !self.keeps_within_small {
            Smallness::default()
        } else if self.size as i128 <= small_counts.fold(SURELY_SMALL as i128, i128::max) {
            let is_small = !choices.one_in(8);
            Smallness { counts: is_small, values: is_small }
        } else {
            Smallness { counts: false, values: choices.one_in(2) }
        }
    }

    /// Picks one of the counts that can reach the size.
    pub fn leader(self, description: &Description, choices: &mut Choices) -> Option<Id> {
        let can_reach = |&id: &Id| description.variables[id].range.high >= self.size as i128;
        let able: Vec<Id> = description.all(Sort::Count).filter(can_reach).collect();
        able.get(choices.below(able.len())).copied().filter(|_| self.is_exact)
    }
}

impl Smallness {
    /// How far from zero a value may be in a case of `size`.
    pub fn most(&self, variable: &Variable, size: usize, row: Row) -> i128 {
        let small_if = |applies: bool| variable.small.filter(|_| applies).unwrap_or(i128::MAX);
        if variable.sort != Sort::Count {
            return small_if(self.values);
        }
        let share = if row.is_in_a_repeat() { (NESTED_VALUES / row.breadth).max(SURELY_SMALL) } else { size };
        small_if(self.counts).min(size.min(share) as i128)
    }
}

/// Some legal case, as small as is easy to find, or the reason why there seems to be none.
pub fn witness(description: &Description, most_work: usize, draw: impl Attempt) -> Result<Case, ReadError> {
    search(
        description,
        &mut Choices::seeded(0, 0),
        1,
        Allowance { attempts: WITNESS_ATTEMPTS, work: most_work },
        draw,
    )
    .map_err(|walk_error| {
        let (place, message) = walk_error.explain();
        let message = format!("{NO_INPUT}: {message}");
        ReadError::at(place.unwrap_or(description.start), message)
    })
}

pub fn search(
    description: &Description,
    choices: &mut Choices,
    mut size: usize,
    budget: Allowance,
    draw: impl Attempt,
) -> Result<Case, WalkError> {
    let mut first_error = None;
    let mut work = 0;
    for attempt in 0..budget.attempts {
        let keeps_the_size = attempt < ATTEMPTS_AT_THE_SIZE;
        let aim = Aim {
            size: if keeps_the_size { size } else { other_size(description, choices, size, attempt) },
            keeps_within_small: keeps_the_size,
            is_exact: attempt < ATTEMPTS_AT_THE_SIZE / 2,
        };
        let walk_error = match draw(choices, aim, &mut work).and_then(|case| unambiguous(description, case)) {
            Ok(case) => return Ok(case),
            Err(walk_error) => walk_error,
        };
        let is_too_slow = work > MUCH_WORK && (attempt + 1).is_multiple_of(ATTEMPTS_PER_HALVING);
        if keeps_the_size && (matches!(walk_error, WalkError::TooLarge) || is_too_slow) {
            size = size.div_ceil(2);
        }
        first_error.get_or_insert(walk_error);
        if work > budget.work {
            break;
        }
    }
    Err(first_error.unwrap_or(WalkError::TooLarge))
}

/// Another size to try. Small ones are the likeliest.
fn other_size(description: &Description, choices: &mut Choices, asked_for: usize, attempt: usize) -> usize {
    let doublings = (attempt / ATTEMPTS_PER_DOUBLING).min(24);
    let widest = description.max_size().min(asked_for.max(4).saturating_mul(1 << doublings));
    let drawn = choices.below(widest);
    let halvings = choices.below(widest.ilog2() as usize + 1);
    1 + (drawn >> halvings)
}
