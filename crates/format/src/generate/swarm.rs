//! The swarm parameters of a case: how large its counts and values may be, and what they have in common.

use dissent_engine::space::{Choices, scramble};

use crate::dictionary::Dictionary;
use crate::generate::attempts::{Aim, Smallness};
use crate::language::{Description, Id, Interval, MOST_VALUES, Sort};
use crate::shapes::Pattern;
use crate::walk::Row;

/// All values are small in the cases before this one.
const FIRST_WIDE: u64 = 32;
/// From this case on, values may be anything.
const GROWN: u64 = 160;
/// How far small values may be from the simplest.
const SMALL_REACHES: [i128; 14] = [1, 2, 2, 3, 3, 4, 5, 6, 8, 10, 12, 20, 40, 100];
/// From this size on, some cases have a hard shape.
const LARGE: usize = 32;

/// What is asked of a case, beyond its size.
#[derive(Clone, Copy, Default)]
pub struct CaseRequest<'a> {
    /// No number is farther from the simplest of its range.
    pub reach: Option<i128>,
    pub dictionary: Option<&'a Dictionary>,
    pub pattern: Option<&'a Pattern>,
}

pub fn keeps_values_small(index: u64) -> bool {
    index < FIRST_WIDE || scramble(index) % 5 < 2
}

impl CaseRequest<'_> {
    /// The request for case number `index` of a search. At first everything is small, and values grow as the counts do.
    pub fn for_case(index: u64, choices: &mut Choices) -> Self {
        let reach = match index {
            ..FIRST_WIDE => Some(3 + i128::from(index / 2)),
            ..GROWN if !keeps_values_small(index) => Some(32 << ((index - FIRST_WIDE) / 2)),
            _ => return Self::grown(keeps_values_small(index), choices),
        };
        Self { reach, ..Self::default() }
    }

    pub fn grown(is_small: bool, choices: &mut Choices) -> Self {
        let reach = match is_small {
            true => Some(choices.pick(&SMALL_REACHES)),
            false => choices.one_in(4).then(|| 128 << choices.below(12)),
        };
        Self { reach, ..Self::default() }
    }
}

pub struct SwarmParameters {
    size: usize,
    small: Smallness,
    /// The count that is as large as it may be, so that the case has the size asked for.
    pub leader: Option<Id>,
    reach: Option<i128>,
    /// The numbers that are held to the size as counts are.
    small_bounds: Vec<Id>,
    /// The hard shapes that take the place of the tactics.
    pub pattern: Option<Pattern>,
    /// Whether arrays and strings tend to be made from earlier ones.
    pub copies: bool,
}

impl SwarmParameters {
    pub fn new(description: &Description, choices: &mut Choices, aim: Aim, request: CaseRequest) -> Self {
        let leads = request.dictionary.is_none() || choices.one_in(2);
        // Among 100,000 vertices a few edges never meet, so the number of vertices has to be small with them.
        let mut small_bounds = Vec::from_iter(possible_small_bounds(description));
        if !small_bounds.is_empty() && (request.pattern.is_some() || !aim.is_exact || choices.one_in(3)) {
            small_bounds.clear();
        }
        Self {
            size: aim.size,
            small_bounds,
            small: aim.smallness(description, choices),
            leader: aim.leader(description, choices).filter(|_| leads),
            // Attempts that fail may well do so for their small values.
            reach: request.reach.filter(|_| aim.is_exact),
            pattern: request.pattern.cloned().or_else(|| {
                (aim.size > LARGE && choices.one_in(5)).then(|| Pattern::any_hard(description, choices))
            }),
            copies: choices.one_in(3),
        }
    }

    pub fn has_small_values(&self) -> bool {
        self.reach.is_some_and(|reach| reach <= SMALL_REACHES[SMALL_REACHES.len() - 1])
    }

    /// The part of `range` that this case keeps to, which holds at least `needed` values if `range` does.
    pub fn narrowed(
        &self,
        description: &Description,
        id: Id,
        range: Interval,
        needed: usize,
        row: Row,
    ) -> Interval {
        let variable = &description.variables[id];
        let roomy =
            |narrow: Interval, wide: Interval| if narrow.width() >= needed as i128 { narrow } else { wide };
        let allowed = roomy(range.around(0, self.small.most(variable, self.size, row)), range);
        let allowed = match self.small_bounds.contains(&id) {
            true => roomy(allowed.around(allowed.nearest(0), self.size as i128), allowed),
            false => allowed,
        };
        // A position is as small as its count makes it.
        let is_free = variable.sort == Sort::Number && variable.root.is_none();
        match self.reach.filter(|_| is_free) {
            Some(reach) => {
                let reach = reach
                    .max(needed as i128 + needed as i128 / 2 - 1)
                    .saturating_mul(10i128.pow(variable.digits));
                allowed.around(allowed.nearest(0), reach.min(Interval::WIDEST.high))
            }
            None => allowed,
        }
    }
}

/// The single numbers that bound repeated values and are small enough to be counts, such as a number of vertices.
fn possible_small_bounds(description: &Description) -> impl Iterator<Item = Id> {
    let variables = &description.variables;
    description.all(Sort::Number).filter(|&id| {
        let variable = &variables[id];
        description.max_size() > 1
            && variable.within.is_empty()
            && variable.root.is_none()
            && variable.range.high <= MOST_VALUES as i128
            && variables.iter().any(|other| !other.within.is_empty() && other.bounded_by.contains(&id))
    })
}
