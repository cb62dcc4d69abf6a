//! Which numbers a value may be, given all that came before it and all that is required later.

mod estimate;

use self::estimate::{Estimator, Focus};
use super::language::{Description, Filter, Id, Interval, Known, Value, Word};

/// Bisecting 64 bits takes twice as many guesses. A search that needs far more than that is given up.
const MOST_GUESSES: usize = 600;
/// The rounds that the filters and the guides get to agree on a number.
const MOST_TURNS: usize = 200;

pub struct Fit<'a> {
    estimator: Estimator<'a>,
    filters: &'a [std::sync::Arc<dyn Filter>],
    pub range: Interval,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Last,
}

impl<'a> Fit<'a> {
    pub fn of_value(
        description: &'a Description,
        value: &'a Value,
        range: Interval,
        known: &'a Known,
    ) -> Self {
        let later = if value.is_steady { range } else { description.variables[value.id].range };
        Self {
            estimator: Estimator { description, known, id: value.id, later },
            filters: &value.filters,
            range,
        }
    }

    pub fn of_length(description: &'a Description, word: &Word, range: Interval, known: &'a Known) -> Self {
        Self::of_variable(description, word.length, range, known)
    }

    pub fn of_variable(description: &'a Description, id: Id, range: Interval, known: &'a Known) -> Self {
        let later = description.variables[id].range;
        Self { estimator: Estimator { description, known, id, later }, filters: &[], range }
    }

    /// Whether every number of the range will do.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.filters.is_empty() && self.estimator.guides().is_empty()
    }

    pub fn allows(&self, number: i128) -> bool {
        let only = Interval::only(number);
        self.range.contains(number)
            && self.filters.iter().all(|filter| filter.first(only, self.estimator.known).is_some())
            && self.leaves_all_possible(number)
    }

    /// Whether all that is required can still come true after `number`.
    pub fn leaves_all_possible(&self, number: i128) -> bool {
        self.estimator.is_possible(Focus::Value(Interval::only(number)))
    }

    /// The least number that is allowed from `number` on.
    pub fn from(&self, number: i128) -> Option<i128> {
        self.end(End::First, Interval { low: number.max(self.range.low), ..self.range }, true)
    }

    pub fn up_to(&self, number: i128) -> Option<i128> {
        self.end(End::Last, Interval { high: number.min(self.range.high), ..self.range }, true)
    }

    /// The next number that is allowed toward zero, or else away from it.
    pub fn nearest(&self, number: i128) -> Option<i128> {
        match number < 0 {
            _ if self.is_free() => Some(self.range.nearest(number)),
            _ if self.allows(number) => Some(number),
            true => self.from(number).or_else(|| self.up_to(number)),
            false => self.up_to(number).or_else(|| self.from(number)),
        }
    }

    /// The nearest number that the filters alone allow.
    pub fn filtered_near(&self, number: i128) -> Option<i128> {
        let number = self.range.nearest(number);
        let below = self.filtered(Interval { high: number, ..self.range }, false);
        below.or_else(|| self.filtered(Interval { low: number, ..self.range }, true))
    }

    /// The first or the last number that the filters allow.
    pub fn filtered(&self, within: Interval, is_upward: bool) -> Option<i128> {
        self.end(if is_upward { End::First } else { End::Last }, within, false)
    }

    /// The interval from the least number that is allowed to the greatest.
    pub fn hull(&self) -> Option<Interval> {
        Some(Interval { low: self.from(self.range.low)?, high: self.up_to(self.range.high)? })
    }

    /// For each sum of this variable's values that is bound, the list and what it may come to.
    pub fn totals(&self) -> impl Iterator<Item = (usize, Interval)> {
        self.estimator.sums().into_iter().filter_map(|(list, within)| {
            let end = |end| {
                let mut guesses = MOST_GUESSES;
                bisect(end, within, &mut guesses, &|total| {
                    self.estimator.is_possible(Focus::Total(list, total))
                })
            };
            Some((list, Interval { low: end(End::First)?, high: end(End::Last)? }))
                .filter(|&(_, total)| total != within)
        })
    }

    /// One end of the allowed numbers. The filters and the guides move it inward in turn, until none does.
    fn end(&self, end: End, mut within: Interval, is_guided: bool) -> Option<i128> {
        let known = self.estimator.known;
        let mut guesses = MOST_GUESSES;
        let is_guided = is_guided && !self.estimator.guides().is_empty();
        let judges = self.filters.len() + usize::from(is_guided);
        let mut agreed = 0;
        for turn in 0..MOST_TURNS {
            let outermost = if end == End::First { within.low } else { within.high };
            if agreed == judges {
                return (!within.is_empty()).then_some(outermost);
            }
            let found = match self.filters.get(turn % judges) {
                Some(filter) if end == End::First => filter.first(within, known),
                Some(filter) => filter.last(within, known),
                None => {
                    bisect(end, within, &mut guesses, &|part| self.estimator.is_possible(Focus::Value(part)))
                }
            }?;
            agreed = if found == outermost { agreed + 1 } else { 1 };
            *(if end == End::First { &mut within.low } else { &mut within.high }) = found;
        }
        None
    }
}

/// The outermost number that `is_possible`, which also rules out whole intervals.
fn bisect(
    end: End,
    within: Interval,
    guesses: &mut usize,
    is_possible: &impl Fn(Interval) -> bool,
) -> Option<i128> {
    let outermost = if end == End::First { within.low } else { within.high };
    if !within.is_empty() && is_possible(Interval::only(outermost)) {
        return Some(outermost);
    }
    let mut left = vec![within];
    while let Some(part) = left.pop() {
        *guesses = guesses.checked_sub(1)?;
        if part.is_empty() || !is_possible(part) {
            continue;
        }
        if part.low == part.high {
            return Some(part.low);
        }
        let middle = part.low + (part.high - part.low) / 2;
        let lower = Interval { high: middle, ..part };
        let upper = Interval { low: middle + 1, ..part };
        left.extend(if end == End::First { [upper, lower] } else { [lower, upper] });
    }
    None
}
