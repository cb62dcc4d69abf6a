//! Random cases. Each has a mood, and each of its variables a tactic.
//!
//! Generator version 2. Case ids rest on what it makes, and so on the order of its choices, except where it
//! draws on what the programs mention.

mod canvas;
mod generator;
mod graphs;
mod mood;
mod numbers;
mod pass;
mod spacing;
mod strings;
mod tactics;

pub use mood::{Brief, keeps_values_small};
pub use tactics::hard::Hard;

use self::generator::Generator;
use super::Case;
use super::ambiguity::unambiguous;
use super::attempts::{self, Aim, Attempt, Budget};
use super::language::Description;
use super::walk::{Misfit, Source, walk_counting};
use crate::space::Choices;
use crate::text::ReadError;

/// Each step may hide a search, so failures get far fewer of them than a case may have.
const WORK_FOR_SMALL_CASES: usize = 200_000;
/// Above this, a size is large.
const SMALL: usize = 8;
/// Attempts at one large size, unless they take this many steps.
const ATTEMPTS_AT_A_SIZE: usize = 4;
const MUCH_WORK: usize = 100_000;

/// A case of `size`, or of nearly the largest size below it that the description has, or of any other, or
/// nothing if none turns up.
pub fn generate(
    description: &Description,
    choices: &mut Choices,
    mut size: usize,
    brief: Brief,
) -> Option<Case> {
    let draw = draw(description, brief);
    while size > SMALL {
        let (aim, mut work) = (Aim { size, insists: true, heeds_small: true }, 0);
        for _ in 0..ATTEMPTS_AT_A_SIZE {
            match draw(choices, aim, &mut work).and_then(|case| unambiguous(description, case)) {
                Ok(case) => return Some(case),
                Err(Misfit::TooLarge) => work = usize::MAX,
                Err(_) => {}
            }
            if work > MUCH_WORK * ATTEMPTS_AT_A_SIZE {
                break;
            }
        }
        size -= size / if work > MUCH_WORK { 2 } else { 4 };
    }
    attempts::search(description, choices, size, Budget::of_work(WORK_FOR_SMALL_CASES), draw).ok()
}

pub fn witness(description: &Description) -> Result<Case, ReadError> {
    attempts::witness(description, WORK_FOR_SMALL_CASES, draw(description, Brief::default()))
}

/// One attempt at each of some small cases, whether or not its text would be read as that case.
pub fn samples(description: &Description, count: u64) -> impl Iterator<Item = Case> {
    (0..count).filter_map(|index| {
        let choices = &mut Choices::seeded(0, index);
        let aim = Aim { size: 1 + choices.below(4), insists: true, heeds_small: false };
        draw(description, Brief::grown(index % 2 == 0, choices))(choices, aim, &mut 0).ok()
    })
}

fn draw(description: &Description, brief: Brief) -> impl Attempt {
    move |choices: &mut Choices, aim, work: &mut usize| {
        walk_counting(description, &mut Generator::new(description, choices, aim, brief), work)
    }
}

/// Random values for one case, with no count above `size`.
pub fn source<'a>(
    description: &'a Description,
    choices: &'a mut Choices<'_>,
    size: usize,
    hard: Option<Hard>,
) -> impl Source {
    let aim = Aim { size, insists: false, heeds_small: false };
    Generator::new(description, choices, aim, Brief { hard, ..Brief::default() })
}
