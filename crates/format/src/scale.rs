//! Cases whose counts and summed numbers are just as large as is asked, for the files at the limits.

use dissent_engine::space::{Attempt, Capacity, Choices, ValueProfile, largest};
use dissent_engine::work::interrupted;

use super::ambiguity::legal_case;
use super::fit::Fit;
use super::generate;
use super::language::{Description, Edge, Id, Interval, Known, OneOf, Repeat, Sort, Value, Word};
use super::shapes::Pattern;
use super::walk::{At, Room, Row, Source, WalkError};
use crate::{Case, Described};

/// After the first attempt, each count may fall a little short, so that a `require` has a chance.
const ATTEMPTS: usize = 6;

/// The most that each dimension can be.
pub fn dimensions(description: &Description) -> Vec<usize> {
    let most = |id: Id| {
        let variable = &description.variables[id];
        let bound = if variable.sort == Sort::Count { description.max_size() } else { usize::MAX / 2 };
        variable.range.high.clamp(1, bound as i128) as usize
    };
    bounding(description).into_iter().map(most).collect()
}

/// The variables that decide how much a file can hold: counts, and then the other numbers that are summed.
pub fn bounding(description: &Description) -> Vec<Id> {
    let is_summed = |id: &Id| description.sums.iter().any(|(summed, _)| summed.names().contains(id));
    description.all(Sort::Count).chain(description.all(Sort::Number).filter(is_summed)).collect()
}

pub fn scaled(
    description: &Description,
    choices: &mut Choices,
    sizes: &[usize],
    profile: ValueProfile,
) -> Option<Case> {
    let sizes: Vec<(Id, usize)> = bounding(description).into_iter().zip(sizes.iter().copied()).collect();
    let pattern = match profile {
        ValueProfile::Hard(shape) => Pattern::hardest(description).into_iter().nth(shape),
        _ => None,
    };
    with_sizes(description, choices, &sizes, profile, pattern.as_ref())
}

impl Pattern {
    /// The pattern's largest case that fits in a file, with the limit of the largest count brought down to `size`.
    pub fn up_to(&self, space: &Described, size: usize) -> Option<Case> {
        let description = space.description();
        let (ids, ceilings): (Vec<Id>, Vec<usize>) = self.sizes(description, size).into_iter().unzip();
        let choices = &mut Choices::seeded(self.seed, 0);
        let room = Capacity::leaving_room(space);
        let found = largest(&ceilings, None, &mut |sizes| {
            let sizes: Vec<(Id, usize)> = ids.iter().copied().zip(sizes.iter().copied()).collect();
            let case = with_sizes(description, choices, &sizes, ValueProfile::Mixed, Some(self));
            Ok(Attempt::of(case, |case| room.has_share(&case.loads(), 1)))
        });
        Some(found.ok()??.case)
    }
}

fn with_sizes(
    description: &Description,
    choices: &mut Choices,
    asked_for: &[(Id, usize)],
    profile: ValueProfile,
    pattern: Option<&Pattern>,
) -> Option<Case> {
    let largest = asked_for.iter().map(|&(_, size)| size).fold(1, usize::max);
    // Each attempt at a large case may take a second.
    for attempt in (0..ATTEMPTS).take_while(|_| !interrupted()) {
        let mut sizes = vec![None; description.variables.len()];
        for &(id, size) in asked_for {
            sizes[id] = Some(size as i128 - choices.below(attempt + 1) as i128);
        }
        let profile =
            if attempt > 0 && profile == ValueProfile::Highest { ValueProfile::Mixed } else { profile };
        let random = generate::source(description, choices, largest, pattern);
        match legal_case(description, &mut Scaled { description, sizes, profile, random }) {
            Ok(case) => return Some(case),
            Err(WalkError::TooLarge) => return None,
            _ => {}
        }
    }
    None
}

/// A source that narrows each range, and leaves the rest to chance.
struct Scaled<'a, R> {
    description: &'a Description,
    /// The size of each variable that is a dimension.
    sizes: Vec<Option<i128>>,
    profile: ValueProfile,
    random: R,
}

impl<R> Scaled<'_, R> {
    /// Whether a value is an element of a sum. Such elements are only kept down, and not made all the same.
    fn is_summed_element(&self, id: Id, row: Row) -> bool {
        self.description.variables[id].sort == Sort::Number
            && row.is_in_a_repeat()
            && self.profile != ValueProfile::Highest
    }

    fn within_small(&self, id: Id, range: Interval) -> Interval {
        match self.description.variables[id].small {
            Some(most) if self.profile == ValueProfile::Small => range.around(0, most),
            _ => range,
        }
    }
}

impl<R: Source> Source for Scaled<'_, R> {
    const IS_RANDOM: bool = true;
    const ROOM: Room = Room::Whole;

    fn value(&mut self, value: &Value, range: Interval, at: At) -> Result<i128, WalkError> {
        let range = self.within_small(value.id, range);
        let is_free = !self.description.variables[value.id].is_ruled && !at.row.is_retry();
        let fit = Fit::of_value(self.description, value, range, at.known);
        match self.sizes[value.id] {
            Some(size) if self.is_summed_element(value.id, at.row) => {
                self.random.value(value, range.around(0, size), at)
            }
            // Counts that are too large together have to fail, so that they are lowered together.
            Some(size) if is_free && !at.row.is_in_a_repeat() => {
                Ok(fit.filtered_near(size).unwrap_or(range.low))
            }
            Some(size) if is_free => Ok(fit.nearest(size).unwrap_or(range.low)),
            None if is_free && self.profile == ValueProfile::Highest => {
                Ok(fit.nearest(range.high).unwrap_or(range.high))
            }
            _ => self.random.value(value, range, at),
        }
    }

    fn word(
        &mut self,
        word: &Word,
        lengths: Interval,
        at: At,
        letters: &mut Vec<i128>,
    ) -> Result<(), WalkError> {
        let lengths = self.within_small(word.length, lengths);
        let fit = Fit::of_length(self.description, word, lengths, at.known);
        let length = self.sizes[word.length].and_then(|size| fit.nearest(size));
        let length =
            length.map(|length| Interval::only(word.roomy_length(length, lengths, at.known) as i128));
        self.random.word(word, length.unwrap_or(lengths), at, letters)
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, at: At) -> Result<[i128; 2], WalkError> {
        self.random.edge(edge, vertices, at)
    }

    fn branch(&mut self, one_of: &OneOf, at: At) -> Result<usize, WalkError> {
        self.random.branch(one_of, at)
    }

    fn begin(&mut self, repeat: &Repeat, rows: usize, known: &Known) -> Result<(), WalkError> {
        self.random.begin(repeat, rows, known)
    }
}
