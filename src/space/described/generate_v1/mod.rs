//! Random cases. Each draws its own mix of sizes, value styles and shapes.
//!
//! Generator version 1, frozen: case ids rest on what it makes, and so on the order of its choices.

mod generator;
pub mod graphs;
mod values;

pub use values::uniform;

use self::generator::Generator;
use super::Case;
use super::attempts::{self, Attempt, Budget};
use super::language::{Description, MOST_VALUES};
use super::walk::walk_counting;
use crate::space::Choices;
use crate::text::ReadError;

/// A case of `size`, or of another size if the description has none such, or else always the same one.
pub fn generate(description: &Description, choices: &mut Choices, size: usize) -> Result<Case, ReadError> {
    attempts::search(description, choices, size, Budget::of_work(MOST_VALUES), draw(description))
        .or_else(|_| witness(description))
}

pub fn witness(description: &Description) -> Result<Case, ReadError> {
    attempts::witness(description, MOST_VALUES, draw(description))
}

fn draw(description: &Description) -> impl Attempt {
    |choices: &mut Choices, aim, work: &mut usize| {
        walk_counting(description, &mut Generator::new(description, choices, aim), work)
    }
}
