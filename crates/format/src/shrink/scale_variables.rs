//! The pass for a number that sets the scale of a case without counting anything, like the side of a board of which
//! some cells are listed. What fails on one board says little about a smaller one, so those are drawn afresh.

use dissent_engine::space::{CaseIndex, Choices, Shrinker};

use super::Passes;
use crate::language::{Description, Id, Sort};
use crate::{Case, generate};

/// A number with a wider range is a quantity like any other.
const WIDEST: i128 = 1_000;
const DRAWS: u64 = 4_000;
/// A smaller scale is worth at most this many more values.
const MORE_VALUES: usize = 24;
const LARGEST_SIZE: usize = 64;

/// The single numbers that bound a count.
pub fn scale_variables(description: &Description) -> impl Iterator<Item = Id> {
    description.all(Sort::Number).filter(|&id| {
        let variable = &description.variables[id];
        let bounds_a_count =
            description.all(Sort::Count).any(|count| description.variables[count].bounded_by.contains(&id));
        bounds_a_count && variable.within.is_empty() && variable.range.width() <= WIDEST
    })
}

impl Passes<'_> {
    pub(super) fn draw_on_a_smaller_scale(&self, shrinker: &mut Shrinker<Case>) {
        let description = self.description;
        let scale = |case: &Case| {
            scale_variables(description).flat_map(|id| case.columns()[id].clone()).collect::<Vec<_>>()
        };
        let start = scale(shrinker.best());
        let largest = description.max_size().min(LARGEST_SIZE);
        if scale_variables(description).zip(&start).all(|(id, &value)| value == self.target(id)) {
            return;
        }
        let most_values = shrinker.best().value_count() + MORE_VALUES;
        for index in 0..DRAWS {
            let choices = &mut Choices::seeded(0, index);
            let size = CaseIndex::between(0, index, 1, largest).size;
            let mut draw = || generate::generate(description, choices, size, Default::default());
            if shrinker.is_spent()
                || shrinker
                    .offer(|_| draw().filter(|case| scale(case) < start && case.value_count() <= most_values))
            {
                return;
            }
        }
    }
}
