//! Random cases. Each draws its own mix of sizes, value styles and shapes.
//!
//! Generator version 1, frozen: case ids rest on what it makes. A better one goes beside it.

mod graphs;
mod values;

use std::collections::HashSet;

use self::values::{Palette, Style, arrange, uniform};
use super::Case;
use super::stored::is_unambiguous;
use super::walk::{Misfit, Row, Source, walk};
use crate::space::Choices;
use crate::space::described::language::{
    Description, Edge, Id, Interval, MOST_VALUES, OneOf, Sort, Value, Word,
};
use crate::text::{Place, ReadError};

/// Attempts at the size asked for, before any other size will do.
const FAITHFUL_ATTEMPTS: usize = 40;
const MOST_ATTEMPTS: usize = 200;
/// The values that all the nested counts of a case may add up to.
const NESTED_VALUES: usize = 2_000_000;

/// A case of `size`, or of another size if the description has none such, or nothing if none turns up.
pub fn generate(description: &Description, choices: &mut Choices, size: usize) -> Option<Case> {
    search(description, choices, size, MOST_ATTEMPTS).ok()
}

/// Some legal case, as small as is easy to find, or the reason why there seems to be none.
pub fn witness(description: &Description) -> Result<Case, ReadError> {
    search(description, &mut Choices::seeded(0, 0), 1, 100 * MOST_ATTEMPTS).map_err(|misfit| {
        let (place, message) = misfit.explain();
        ReadError::at(
            place.unwrap_or(description.start),
            format_args!("no input that fits the description could be found: {message}"),
        )
    })
}

fn search(
    description: &Description,
    choices: &mut Choices,
    mut size: usize,
    attempts: usize,
) -> Result<Case, Misfit> {
    let (mut first_misfit, work) = (None, &mut 0);
    for attempt in 0..attempts {
        let is_faithful = attempt < FAITHFUL_ATTEMPTS;
        // Sizes grow away from the one asked for slowly, since a large attempt is dear.
        let widest = description.max_size().min(size.max(4).saturating_mul(1 << (attempt / 40).min(24)));
        let tried = if is_faithful {
            size
        } else {
            1 + (choices.below(widest) >> choices.below(widest.ilog2() as usize + 1))
        };
        let misfit = match walk(description, &mut Generator::new(description, choices, tried, attempt), work)
        {
            Ok(case) if is_unambiguous(description, &case) => return Ok(case),
            Ok(_) => Misfit::broken(
                description.variables.first().map_or(Place::START, |v| v.place),
                "a case is empty, or reads as the terminator",
            ),
            Err(misfit) => misfit,
        };
        if is_faithful && (matches!(misfit, Misfit::TooLarge) || attempt % 4 == 3 && *work > 10_000) {
            size = size.div_ceil(2);
        }
        first_misfit.get_or_insert(misfit);
        if *work > MOST_VALUES {
            break;
        }
    }
    Err(first_misfit.unwrap_or(Misfit::TooLarge))
}

struct Generator<'a, 'c> {
    description: &'a Description,
    choices: &'a mut Choices<'c>,
    size: usize,
    /// Whether counts, and whether other values, keep within `small`.
    is_small: [bool; 2],
    /// The count that is as large as it may be, so that the case has the size asked for.
    leader: Option<Id>,
    palette: Palette,
    columns: Vec<Column>,
}

/// A variable's style, and its values for the current pass through its repeat.
struct Column {
    style: Style,
    pass: usize,
    values: Vec<i128>,
    used: HashSet<i128>,
}

impl<'a, 'c> Generator<'a, 'c> {
    fn new(description: &'a Description, choices: &'a mut Choices<'c>, size: usize, attempt: usize) -> Self {
        let counts = description.all(Sort::Count);
        let small_size = counts.clone().filter_map(|id| description.variables[id].small).fold(8, i128::max);
        let is_small = match size as i128 <= small_size {
            _ if attempt >= FAITHFUL_ATTEMPTS => [false; 2],
            true => [!choices.one_in(8); 2],
            false => [false, choices.one_in(2)],
        };
        let able: Vec<Id> =
            counts.filter(|&id| description.variables[id].range.high >= size as i128).collect();
        let leader = able.get(choices.below(able.len())).copied().filter(|_| attempt < FAITHFUL_ATTEMPTS / 2);
        // Often all the variables share a style: an overflow needs everything huge at once.
        let mood = choices.one_in(2).then(|| Style::any(choices));
        let column = |_| {
            let style = mood.filter(|_| !choices.one_in(4)).unwrap_or_else(|| Style::any(choices));
            Column { style, pass: 0, values: Vec::new(), used: HashSet::new() }
        };
        let columns = description.variables.iter().map(column).collect();
        Self {
            description,
            choices,
            size,
            is_small,
            leader,
            palette: Palette::new(description.variables.len()),
            columns,
        }
    }

    /// The part of `range` that this case keeps to, which holds at least `needed` values if `range` does.
    fn narrowed(&self, id: Id, range: Interval, needed: usize, row: Row) -> Interval {
        let variable = &self.description.variables[id];
        let is_count = variable.sort == Sort::Count;
        let mut most = variable.small.filter(|_| self.is_small[usize::from(!is_count)]).unwrap_or(i128::MAX);
        if is_count {
            most = most.min(self.size.min(if row.pass == 0 {
                usize::MAX
            } else {
                8.max(NESTED_VALUES / row.breadth)
            }) as i128);
        }
        let narrow = Interval { low: range.nearest(-most), high: range.nearest(most) };
        if narrow.high - narrow.low >= needed as i128 - 1 { narrow } else { range }
    }

    fn count(&mut self, id: Id, range: Interval, row: Row) -> i128 {
        let range = self.narrowed(id, range, 1, row);
        let near =
            |choices: &mut Choices, end: i128, way: i128| range.nearest(end + way * choices.below(3) as i128);
        match self.choices.below(8) {
            _ if self.leader == Some(id) && row.position == 0 && !row.is_retry => range.high,
            0..=2 => range.high,
            3 => near(self.choices, range.high, -1),
            4 => near(self.choices, range.low, 1),
            5 => self.palette.value(self.choices, id, Style::AnyMagnitude, range),
            _ => uniform(self.choices, range),
        }
    }

    /// Whether this is the first visit to a variable in this pass.
    fn is_new_pass(&mut self, id: Id, row: Row) -> bool {
        let column = &mut self.columns[id];
        let is_new = std::mem::replace(&mut column.pass, row.pass) != row.pass;
        if is_new {
            column.values.clear();
            column.used.clear();
        }
        is_new
    }

    /// All of a variable's values for one pass.
    fn plan(&mut self, value: &Value, range: Interval, count: usize) -> Vec<i128> {
        // Distinct values are sorted ones from a narrower range, each raised by its rank.
        let spread = if value.distinct { (count as i128 - 1).min(range.high - range.low) } else { 0 };
        let (style, narrower) =
            (self.columns[value.id].style, Interval { high: range.high - spread, ..range });
        let mut values: Vec<i128> =
            (0..count).map(|_| self.palette.value(self.choices, value.id, style, narrower)).collect();
        if value.distinct || value.sorted {
            values.sort_unstable();
            values.iter_mut().zip(0..).for_each(|(value, rank)| *value += spread.min(rank));
        }
        if !value.sorted {
            if value.distinct {
                self.choices.shuffle(&mut values);
            }
            arrange(self.choices, &mut values, value.distinct);
        }
        values
    }

    /// One value whose range differs from row to row. A broken rule fails the attempt later.
    fn unplanned(&mut self, value: &Value, mut range: Interval, row: Row) -> i128 {
        let column = &mut self.columns[value.id];
        if let Some(&last) = column.values.last().filter(|_| value.sorted) {
            range.low = range.nearest(last + i128::from(value.distinct));
        }
        let style = if row.is_retry { Style::Mixed } else { column.style };
        let mut number = self.palette.value(self.choices, value.id, style, range);
        for _ in 0..if value.distinct { 30 } else { 0 } {
            if column.used.insert(number) {
                break;
            }
            number = uniform(self.choices, range);
        }
        if value.sorted {
            column.values = vec![number];
        }
        number
    }
}

impl Source for Generator<'_, '_> {
    const IS_RANDOM: bool = true;

    fn value(&mut self, value: &Value, range: Interval, row: Row) -> Result<i128, Misfit> {
        let (id, is_ruled) = (value.id, value.distinct || value.sorted);
        if self.description.variables[id].sort == Sort::Count && !is_ruled {
            return Ok(self.count(id, range, row));
        }
        let is_new_pass = self.is_new_pass(id, row);
        let is_planned = value.is_steady && row.pass > 0 && (is_ruled || !row.is_retry);
        if is_planned && !is_new_pass && row.position < self.columns[id].values.len() {
            return Ok(self.columns[id].values[row.position]);
        }
        let range =
            self.narrowed(id, range, if value.distinct && value.is_steady { row.count } else { 1 }, row);
        if !is_planned {
            return Ok(self.unplanned(value, range, row));
        }
        self.columns[id].values = self.plan(value, range, row.count);
        Ok(self.columns[id].values[row.position])
    }

    fn word(
        &mut self,
        word: &Word,
        length: Interval,
        row: Row,
        letters: &mut Vec<i128>,
    ) -> Result<(), Misfit> {
        let (start, length) = (letters.len(), self.count(word.length, length, row));
        let (style, range) =
            (self.columns[word.letters].style.for_letters(), self.description.variables[word.letters].range);
        letters.extend((0..length).map(|_| self.palette.letter(self.choices, word.letters, style, range)));
        arrange(self.choices, &mut letters[start..], false);
        Ok(())
    }

    fn edge(&mut self, edge: &Edge, vertices: Interval, row: Row) -> Result<[i128; 2], Misfit> {
        if self.is_new_pass(edge.id, row) {
            let n = (vertices.high - vertices.low + 1).min(u32::MAX.into()) as usize;
            let edges = graphs::edges(self.choices, edge, n, row.count);
            self.columns[edge.id].values =
                edges.as_flattened().iter().map(|&end| edge.first + end as i128).collect();
        }
        let ends = &self.columns[edge.id].values[2 * row.position..];
        Ok([ends[0], ends[1]])
    }

    fn branch(&mut self, one_of: &OneOf, row: Row) -> Result<usize, Misfit> {
        let count = one_of.branches.len();
        Ok(match self.columns[one_of.id].style {
            // All the updates and then all the queries, or the other way round.
            Style::Low(_) => row.position * count / row.count,
            Style::Ends => count - 1 - row.position * count / row.count,
            // Mostly one kind.
            Style::Ties(favourite) if !self.choices.one_in(4) => favourite % count,
            _ => self.choices.below(count),
        })
    }
}
