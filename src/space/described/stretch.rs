//! Cases whose counts and summed numbers are just as large as is asked, for the files at the limits.

use super::language::{Description, Edge, Id, Interval, OneOf, Sort, Value, Word};
use super::walk::{Misfit, Row, Source, walk};
use super::write::is_unambiguous;
use super::{Case, generate_v1};
use crate::space::{Choices, Pitch, Stretch};

/// After the first, each count may fall a little short, so that a `require` has a chance.
const ATTEMPTS: usize = 6;

/// The most that each of them can be.
pub fn dimensions(description: &Description) -> Vec<usize> {
    let most = |id: Id| {
        let variable = &description.variables[id];
        let bound = if variable.sort == Sort::Count { description.max_size() } else { usize::MAX / 2 };
        variable.range.high.clamp(1, bound as i128) as usize
    };
    bounding(description).into_iter().map(most).collect()
}

/// The variables that decide how much a file can hold: counts, and then the other numbers that are summed.
fn bounding(description: &Description) -> Vec<Id> {
    let is_summed = |id: &Id| description.sums.iter().any(|(summed, _)| summed.names().contains(id));
    description.all(Sort::Count).chain(description.all(Sort::Number).filter(is_summed)).collect()
}

pub fn stretched(description: &Description, choices: &mut Choices, stretch: Stretch) -> Option<Case> {
    for attempt in 0..ATTEMPTS {
        let mut sizes = vec![None; description.variables.len()];
        for (id, &size) in bounding(description).into_iter().zip(stretch.sizes) {
            sizes[id] = Some(size as i128 - choices.below(attempt + 1) as i128);
        }
        let pitch = if attempt > 0 && stretch.pitch == Pitch::Highest { Pitch::Mixed } else { stretch.pitch };
        let largest = stretch.sizes.iter().copied().max().unwrap_or(1);
        let random = generate_v1::source(description, choices, largest);
        match walk(description, &mut Stretched { description, sizes, pitch, random }) {
            Ok(case) if is_unambiguous(description, &case) => return Some(case),
            Err(Misfit::TooLarge) => return None,
            _ => {}
        }
    }
    None
}

/// It narrows each range, and leaves the rest to chance.
struct Stretched<'a, R> {
    description: &'a Description,
    /// For each variable that is a dimension.
    sizes: Vec<Option<i128>>,
    pitch: Pitch,
    random: R,
}

impl<R> Stretched<'_, R> {
    /// Such elements are only kept down, and not made all the same.
    fn is_summed_element(&self, id: Id, row: Row) -> bool {
        self.description.variables[id].sort == Sort::Number
            && row.is_in_a_repeat()
            && self.pitch != Pitch::Highest
    }

    fn within_small(&self, id: Id, range: Interval) -> Interval {
        match self.description.variables[id].small {
            Some(most) if self.pitch == Pitch::Small => range.around(0, most),
            _ => range,
        }
    }
}

impl<R: Source> Source for Stretched<'_, R> {
    const IS_RANDOM: bool = true;
    const MAY_FILL_A_FILE: bool = false;

    fn value(&mut self, value: &Value, range: Interval, row: Row) -> Result<i128, Misfit> {
        let range = self.within_small(value.id, range);
        let is_free = !value.has_rule() && !row.is_retry;
        match self.sizes[value.id] {
            Some(size) if self.is_summed_element(value.id, row) => {
                self.random.value(value, range.around(0, size), row)
            }
            Some(size) if is_free => Ok(range.nearest(size)),
            None if is_free && self.pitch == Pitch::Highest => Ok(range.high),
            _ => self.random.value(value, range, row),
        }
    }

    fn word(
        &mut self,
        word: &Word,
        length: Interval,
        row: Row,
        letters: &mut Vec<i128>,
    ) -> Result<(), Misfit> {
        let lengths = self.within_small(word.length, length);
        let length = self.sizes[word.length].map_or(lengths, |size| lengths.around(size, 0));
        self.random.word(word, length, row, letters)
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, row: Row) -> Result<[i128; 2], Misfit> {
        self.random.edge(edge, vertices, row)
    }

    fn branch(&mut self, one_of: &OneOf, row: Row) -> Result<usize, Misfit> {
        self.random.branch(one_of, row)
    }
}
