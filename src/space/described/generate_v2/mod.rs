//! Random cases. Each has a mood, and each of its variables a tactic.
//!
//! Generator version 2. Case ids rest on what it makes, and so on the order of its choices, except where it
//! draws on what the programs mention.

mod canvas;
mod generator;
mod graphs;
mod mood;
mod numbers;
mod strings;
mod tactics;

pub use mood::{Brief, keeps_values_small};
pub use tactics::hard::Hard;

use self::generator::Generator;
use super::Case;
use super::attempts::{self, Aim, Draw, MOST_ATTEMPTS};
use super::language::Description;
use super::walk::{Source, walk_counting};
use crate::space::Choices;
use crate::text::ReadError;

/// A case of `size`, or of another size if the description has none such, or nothing if none turns up.
pub fn generate(description: &Description, choices: &mut Choices, size: usize, brief: Brief) -> Option<Case> {
    attempts::search(description, choices, size, MOST_ATTEMPTS, draw(description, brief)).ok()
}

pub fn witness(description: &Description) -> Result<Case, ReadError> {
    attempts::witness(description, draw(description, Brief::default()))
}

/// One attempt at each of some small cases, whether or not its text would be read as that case.
pub fn samples(description: &Description, count: u64) -> impl Iterator<Item = Case> {
    (0..count).filter_map(|index| {
        let choices = &mut Choices::seeded(0, index);
        let aim = Aim { size: 1 + choices.below(4), insists: true, heeds_small: false };
        draw(description, Brief::grown(index % 2 == 0, choices))(choices, aim, &mut 0).ok()
    })
}

fn draw(description: &Description, brief: Brief) -> impl Draw {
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
